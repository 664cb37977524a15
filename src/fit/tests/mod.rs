//! The fit against made-up sizes.

mod brute_force;
mod estimates;
mod measured;

use std::collections::BTreeSet;
use std::convert::Infallible;

use proptest::prelude::*;

use super::*;
use crate::plan::tests::seeded;
use crate::plan::{Levels, Reason, Variant};

fn plan(drops: usize, budget: u64) -> Plan {
    Plan {
        levels: Levels { memory: Some(0), speed: 0, size: None },
        variant: Variant::new(2, [].into()),
        lowest_class: 0,
        ladder: (0..drops).map(Some).collect(),
        budget: Some(budget),
        memory_ladder: Vec::new(),
        memory: None,
        takes: [].into(),
        overridden: Vec::new(),
        may_squeeze: false,
        measured: None,
    }
}

/// 1,000 bytes for each class from the first, plus what the drops that are not made cost.
fn size(costs: &[i64], variant: &Variant) -> u64 {
    let kept = costs.iter().enumerate().filter(|(id, _)| !variant.drops.contains_key(id));
    (1000 * (variant.class as i64 + 1) + kept.map(|(_, cost)| cost).sum::<i64>()) as u64
}

fn made(variant: &Variant) -> BTreeSet<usize> {
    variant.drops.keys().copied().collect()
}

/// `made`, and all that it takes along. The first of a pair of `needs` takes the second.
fn closed(needs: &[(usize, usize)], mut made: BTreeSet<usize>) -> BTreeSet<usize> {
    while let Some((_, taken)) =
        needs.iter().find(|(by, taken)| made.contains(by) && !made.contains(taken))
    {
        made.insert(*taken);
    }
    made
}

/// Each drop weighs more than all before it together.
fn loss(made: &BTreeSet<usize>) -> u32 {
    made.iter().map(|id| 1 << id).sum()
}

/// Measures by the first, and estimates by the second. The third has, for each drop that only
/// removes, the most that it can add.
struct Functions<M, E>(M, E, Vec<Option<u64>>);

impl<M, E> Measurements for Functions<M, E>
where
    M: Fn(&Variant) -> Result<Cost, Unbuilt>,
    E: Fn(&Variant, &Variant) -> Option<Estimate>,
{
    type Error = Infallible;

    fn measure(&self, variant: &Variant) -> Result<Result<Cost, Unbuilt>, Infallible> {
        Ok(self.0(variant))
    }

    fn speed(&self, _: &Variant) -> Result<Speed, Infallible> {
        unreachable!("these devices are not measured")
    }

    fn estimate(
        &self,
        measured: &Variant,
        variant: &Variant,
    ) -> Result<Option<Estimate>, Infallible> {
        Ok(self.1(measured, variant))
    }

    fn only_removes(&self, id: usize) -> bool {
        self.2.get(id).is_some_and(Option::is_some)
    }

    fn most_added(&self, ids: &[usize]) -> Option<u64> {
        ids.iter().map(|&id| self.2[id]).sum()
    }
}

fn by_measuring(plan: &Plan, cost: impl Fn(&Variant) -> Cost) -> Fit {
    let Ok((fit, _)) =
        fit(plan, &Functions(|it: &_| Ok(cost(it)), |_: &_, _: &_| None, Vec::new()));
    fit
}

fn run(plan: &Plan, costs: &[i64]) -> Fit {
    by_measuring(plan, |variant| Cost { size: size(costs, variant), memory: None })
}

/// Three drops of 100 bytes each on the size axis. The last two are on the memory axis too.
fn with_memory(budget: u64, memory: u64) -> Plan {
    Plan { memory_ladder: vec![1, 2], memory: Some(memory), ..plan(3, budget) }
}

fn run_with_memory(plan: &Plan) -> Fit {
    by_measuring(plan, |it| Cost {
        size: size(&[100; 3], it),
        memory: Some(size(&[0, 50, 50], it)),
    })
}

#[test]
fn too_much_memory_goes_down_its_ladder_and_then_down_a_class() {
    let outcome = |memory| {
        let Fit { variant, overrun, .. } = run_with_memory(&with_memory(9000, memory));
        assert_eq!(overrun, None);
        assert!(variant.drops.values().all(|reason| *reason == Reason::Memory));
        (variant.class, variant.drops.len())
    };
    assert_eq!(
        [3100, 3099, 3049, 2999, 1000].map(outcome),
        [(2, 0), (2, 1), (2, 2), (1, 0), (0, 2)]
    );
}

#[test]
fn a_drop_for_memory_gives_its_room_to_one_that_was_made_for_size() {
    let drops = |budget, memory| run_with_memory(&with_memory(budget, memory)).variant.drops;
    assert_eq!(drops(3200, 3100), [(0, Reason::Size)].into());
    assert_eq!(drops(3200, 3050), [(1, Reason::Memory)].into());
    assert_eq!(drops(3100, 3050), [(0, Reason::Size), (1, Reason::Size)].into());
}

#[test]
fn memory_is_a_reason_before_speed_but_after_the_profile() {
    let mut plan = with_memory(9000, 0);
    plan.variant.drops = [(1, Reason::Speed), (2, Reason::Profile)].into();
    assert_eq!(plan.leaner(2).variant.drops, [(1, Reason::Memory), (2, Reason::Profile)].into());
}

#[test]
fn memory_is_what_is_over_only_if_some_package_fits_the_budget() {
    let overrun = |budget| run_with_memory(&with_memory(budget, 990)).overrun;
    assert_eq!(overrun(1500), Some(Overrun { limit: Limit::Memory, excess: 10 }));
    assert_eq!(overrun(999), Some(Overrun { limit: Limit::Size, excess: 1 }));
}

#[test]
fn a_level_that_the_plan_lacks_is_interpolated_between_measured_memories() {
    let outcome = |memory| {
        let mut plan = with_memory(9000, memory);
        plan.levels.memory = None;
        let Fit { variant, memory_level, .. } = run_with_memory(&plan);
        (memory_level, variant.drops.len())
    };
    assert_eq!([3100, 3070, 3010].map(outcome), [(0, 0), (3, 1), (9, 2)]);
}

#[test]
fn ram_that_the_linker_lacks_is_freed_by_the_memory_ladder_or_else_by_any_drop() {
    let drops = |needed| {
        let measure = |it: &Variant| match it.drops.contains_key(&needed) {
            true => Ok(Cost { size: size(&[100; 3], it), memory: None }),
            false => Err(Unbuilt::OverflowsRam),
        };
        let device = Functions(measure, |_: &_, _: &_| None, Vec::new());
        let Ok((fit, _)) = fit(&Plan { memory: None, ..with_memory(9000, 0) }, &device);
        assert!(fit.fits());
        fit.variant.drops
    };
    assert_eq!(drops(1), [(1, Reason::Memory)].into());
    assert_eq!(drops(0)[&0], Reason::Size);
}

#[test]
fn memory_that_is_unknown_passes() {
    let fit = run(&with_memory(9000, 1), &[100; 3]);
    assert_eq!((fit.fits(), fit.variant.class, fit.variant.drops.len()), (true, 2, 0));
}

#[test]
fn the_level_is_interpolated_but_the_drops_are_measured() {
    let too_many = run(&plan(4, 3400), &[700, 100, 100, 100]);
    assert_eq!((too_many.level, too_many.variant.drops.len()), (6, 1));
    let too_few = run(&plan(4, 3690), &[100, 100, 100, 700]);
    assert_eq!(too_few.level, 3);
    assert_eq!(too_few.variant.drops, [(3, Reason::Size)].into());
}

#[test]
fn the_most_valued_drop_is_put_back_first() {
    let fit = run(&plan(3, 3150), &[100, 100, 700]);
    assert_eq!(Vec::from_iter(fit.variant.drops.into_keys()), [0, 2]);
}

#[test]
fn a_package_of_exactly_the_budget_fits() {
    assert_eq!(run(&plan(1, 3100), &[100]).variant.drops.len(), 0);
    assert_eq!(run(&plan(1, 3099), &[100]).variant.drops.len(), 1);
}

#[test]
fn a_lower_class_gets_its_features_back() {
    let fit = run(&plan(2, 2999), &[100, 100]);
    assert_eq!((fit.fits(), fit.variant.class, fit.variant.drops.len()), (true, 1, 0));
}

#[test]
fn when_nothing_fits_the_result_is_the_smallest_allowed() {
    let fit = run(&plan(2, 999), &[100, 100]);
    assert_eq!((fit.fits(), size(&[100, 100], &fit.variant)), (false, 1000));
    let pinned = run(&Plan { lowest_class: 2, ..plan(2, 999) }, &[100, 100]);
    assert_eq!((pinned.fits(), pinned.variant.class), (false, 2));
}

#[test]
fn a_kept_drop_is_passed_over_and_an_earlier_reason_stands() {
    let mut plan = Plan { ladder: vec![None, Some(1), Some(2)], ..plan(3, 3100) };
    plan.variant.drops.insert(1, Reason::Speed);
    let fit = run(&plan, &[100, 100, 100]);
    assert_eq!(fit.variant.drops, [(1, Reason::Speed), (2, Reason::Size)].into());
}

#[test]
fn a_drop_that_adds_bytes_is_left_out_if_that_is_the_only_way() {
    let fit = run(&Plan { lowest_class: 2, ..plan(3, 3000) }, &[100, -500, 100, 500]);
    assert_eq!(fit.overrun, None);
    assert_eq!(made(&fit.variant), [0, 2].into());
}

#[test]
fn the_last_step_is_to_squeeze_a_bare_package_that_misses_narrowly() {
    let squeezed = |budget| {
        let size = |it: &Variant| size(&[100], it) - if it.squeezed { 50 } else { 0 };
        let device = Functions(
            |it: &_| Ok(Cost { size: size(it), memory: None }),
            |_: &_, _: &_| None,
            Vec::new(),
        );
        let Ok((fit, steps)) =
            fit(&Plan { may_squeeze: true, lowest_class: 2, ..plan(1, budget) }, &device);
        assert_eq!(fit.variant.squeezed, steps.last().unwrap().question == Question::Squeezed);
        (fit.variant.squeezed, fit.overrun.map(|it| it.excess))
    };
    assert_eq!(
        [3000, 2950, 2949, 2900].map(squeezed),
        [(false, None), (true, None), (true, Some(1)), (false, Some(100))]
    );
}

#[test]
fn estimates_that_the_result_belies_are_given_up() {
    // 5,000 bytes go with either of the first two drops, so each seems to save them all.
    let size = |it: &Variant| {
        let has_both = !it.drops.contains_key(&0) && !it.drops.contains_key(&1);
        size(&[0, 0, 1000], it) + if has_both { 5000 } else { 0 }
    };
    let estimate = |measured: &Variant, it: &Variant| {
        let alone = |it: &Variant| super::tests::size(&[5000, 5000, 1000], it);
        Some(Estimate {
            bytes: (size(measured) + alone(it)).saturating_sub(alone(measured)),
            margin: 10,
        })
    };
    let device =
        Functions(|it: &_| Ok(Cost { size: size(it), memory: None }), estimate, Vec::new());
    let Ok((fit, _)) = fit(&plan(3, 3500), &device);
    assert_eq!(made(&fit.variant), [0, 2].into());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_result_that_fits_is_within_both_limits(budget in 900..3500_u64, memory in 900..3500_u64) {
        let Fit { variant, overrun, .. } = run_with_memory(&with_memory(budget, memory));
        let is_within = size(&[100; 3], &variant) <= budget && size(&[0, 50, 50], &variant) <= memory;
        prop_assert_eq!(overrun.is_none(), is_within);
        prop_assert_eq!(is_within, budget.min(memory) >= 1000);
    }

    #[test]
    fn a_tighter_budget_never_ends_higher_up_the_ladder(
        costs in prop::collection::vec(0..300_i64, 0..12),
        tight in 3000..5000_u64,
        extra in 0..1000_u64,
    ) {
        let steps = |budget| run(&plan(costs.len(), budget), &costs).variant.drops.into_keys().max();
        prop_assert!(steps(tight) >= steps(tight + extra));
    }
}
