//! The search for the most game that fits a device. It knows packages only by what they cost.

use serde::{Deserialize, Serialize};

use crate::load::Range;
use crate::plan::{Plan, Variant, level, prefix_len};

/// What a variant was measured to take, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub size: u64,
    /// `None` where it cannot be known, which passes any limit.
    pub memory: Option<u64>,
}

/// Memory is looked at only once the size fits, so a variant that is over in it came nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Memory,
    Size,
}

/// A limit that is broken. Of two, the lesser is the nearer miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overrun {
    pub limit: Limit,
    pub excess: u64,
}

#[derive(Debug)]
pub struct Fit {
    /// The variant to ship, or the one that came nearest if none fits.
    pub variant: Variant,
    /// The size level in that variant's class: pinned, or interpolated between measurements.
    pub level: u8,
    pub overrun: Option<Overrun>,
}

impl Fit {
    pub fn fits(&self) -> bool {
        self.overrun.is_none()
    }
}

/// Fits a device. `measure` builds a variant and gives its cost; it may be asked twice for one.
pub fn fit<E>(plan: &Plan, mut measure: impl FnMut(&Variant) -> Result<Cost, E>) -> Result<Fit, E> {
    let mut misses = Vec::new();
    for class in (plan.lowest_class..=plan.variant.class).rev() {
        let fit = fit_class(plan, class, &mut measure)?;
        if fit.fits() {
            return Ok(fit);
        }
        misses.push(fit);
    }
    Ok(misses.into_iter().min_by_key(|it| it.overrun).expect("a plan allows its own class"))
}

/// Walks the memory ladder. Its drops may leave room in the budget, so each step fits the size anew.
fn fit_class<E>(
    plan: &Plan,
    class: usize,
    measure: &mut impl FnMut(&Variant) -> Result<Cost, E>,
) -> Result<Fit, E> {
    let mut attempt = |steps| {
        let mut fit = fit_size(&plan.leaner(steps), class, |it| Ok(measure(it)?.size))?;
        if let (None, Some(limit)) = (fit.overrun, plan.memory) {
            let memory = measure(&fit.variant)?.memory.filter(|memory| *memory > limit);
            fit.overrun = memory.map(|it| Overrun { limit: Limit::Memory, excess: it - limit });
        }
        Ok(fit)
    };
    let planned = attempt(0)?;
    if planned.overrun.is_none_or(|it| it.limit == Limit::Size) {
        return Ok(planned);
    }

    // The end of the ladder tells whether the steps before it are worth building.
    let last = plan.memory_ladder.len();
    let leanest = attempt(last)?;
    if !leanest.fits() {
        return Ok(std::cmp::min_by_key(leanest, planned, |it| it.overrun));
    }
    for steps in 1..last {
        let fit = attempt(steps)?;
        if fit.fits() {
            return Ok(fit);
        }
    }
    Ok(leanest)
}

/// Walks the size ladder, to a prefix that fits while the next shorter one does not.
fn fit_size<E>(
    plan: &Plan,
    class: usize,
    mut measure: impl FnMut(&Variant) -> Result<u64, E>,
) -> Result<Fit, E> {
    let (budget, last) = (plan.budget.unwrap_or(u64::MAX), plan.ladder.len());
    let mut size = |steps| measure(&plan.after(class, steps));
    let result = |steps, guess, overrun| {
        let level = plan.levels.size.unwrap_or(guess);
        Ok(Fit { variant: plan.after(class, steps), level, overrun })
    };

    let full = size(0)?;
    if full <= budget {
        return result(0, 0, None);
    }
    let bare = size(last)?;
    let guess = level(budget as f64, Range { full: full as f64, bare: bare as f64 });
    if bare > budget {
        let (bytes, steps) = if full < bare { (full, 0) } else { (bare, last) };
        return result(steps, guess, Some(Overrun { limit: Limit::Size, excess: bytes - budget }));
    }

    // Both walks end, since the last step fits and step 0 does not.
    let mut steps = prefix_len(guess, last);
    while size(steps)? > budget {
        steps += 1;
    }
    while size(steps - 1)? <= budget {
        steps -= 1;
    }
    result(steps, guess, None)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use proptest::prelude::*;

    use super::*;
    use crate::plan::tests::seeded;
    use crate::plan::{Levels, Reason};

    fn plan(drops: usize, budget: u64) -> Plan {
        Plan {
            levels: Levels { memory: 0, speed: 0, size: None },
            variant: Variant { class: 2, drops: [].into() },
            lowest_class: 0,
            ladder: (0..drops).map(Some).collect(),
            budget: Some(budget),
            memory_ladder: Vec::new(),
            memory: None,
        }
    }

    /// 1,000 bytes for each class from the first, plus what the drops that are not made cost.
    fn size(costs: &[i64], variant: &Variant) -> u64 {
        let kept = costs.iter().enumerate().filter(|(id, _)| !variant.drops.contains_key(id));
        (1000 * (variant.class as i64 + 1) + kept.map(|(_, cost)| cost).sum::<i64>()) as u64
    }

    fn run(plan: &Plan, costs: &[i64]) -> Fit {
        let cost = |variant: &_| Cost { size: size(costs, variant), memory: None };
        let Ok(fit) = fit(plan, |variant| Ok::<_, Infallible>(cost(variant)));
        fit
    }

    /// Three drops of 100 bytes each on the size axis. The last two are on the memory axis too.
    fn with_memory(budget: u64, memory: u64) -> Plan {
        Plan { memory_ladder: vec![1, 2], memory: Some(memory), ..plan(3, budget) }
    }

    fn run_with_memory(plan: &Plan) -> Fit {
        let cost =
            |it: &_| Cost { size: size(&[100; 3], it), memory: Some(size(&[0, 50, 50], it)) };
        let Ok(fit) = fit(plan, |variant| Ok::<_, Infallible>(cost(variant)));
        fit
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
        assert_eq!(
            plan.leaner(2).variant.drops,
            [(1, Reason::Memory), (2, Reason::Profile)].into()
        );
    }

    #[test]
    fn memory_is_what_is_over_only_if_some_package_fits_the_budget() {
        let overrun = |budget| run_with_memory(&with_memory(budget, 990)).overrun;
        assert_eq!(overrun(1500), Some(Overrun { limit: Limit::Memory, excess: 10 }));
        assert_eq!(overrun(999), Some(Overrun { limit: Limit::Size, excess: 1 }));
    }

    #[test]
    fn memory_that_is_unknown_passes() {
        let fit = run(&with_memory(9000, 1), &[100; 3]);
        assert_eq!((fit.fits(), fit.variant.class, fit.variant.drops.len()), (true, 2, 0));
    }

    #[test]
    fn the_guess_is_corrected_in_both_directions() {
        let too_many = run(&plan(4, 3400), &[700, 100, 100, 100]);
        assert_eq!((too_many.level, too_many.variant.drops.len()), (6, 1));
        let too_few = run(&plan(4, 3690), &[100, 100, 100, 700]);
        assert_eq!((too_few.level, too_few.variant.drops.len()), (3, 4));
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

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_result_fits_and_one_step_less_does_not(
            costs in prop::collection::vec(-30..300_i64, 0..12),
            budget in 900..5000_u64,
        ) {
            let plan = plan(costs.len(), budget);
            let Fit { variant, overrun, .. } = run(&plan, &costs);
            prop_assert_eq!(overrun.is_none(), size(&costs, &variant) <= budget);
            if let Some(shorter) = variant.drops.len().checked_sub(1) {
                prop_assert!(size(&costs, &plan.after(variant.class, shorter)) > budget);
            }
        }

        #[test]
        fn a_result_that_fits_is_within_both_limits(budget in 900..3500_u64, memory in 900..3500_u64) {
            let Fit { variant, overrun, .. } = run_with_memory(&with_memory(budget, memory));
            let is_within = size(&[100; 3], &variant) <= budget && size(&[0, 50, 50], &variant) <= memory;
            prop_assert_eq!(overrun.is_none(), is_within);
            prop_assert_eq!(is_within, budget.min(memory) >= 1000);
        }

        #[test]
        fn a_tighter_budget_never_takes_a_shorter_prefix(
            costs in prop::collection::vec(0..300_i64, 0..12),
            tight in 3000..5000_u64,
            extra in 0..1000_u64,
        ) {
            let steps = |budget| run(&plan(costs.len(), budget), &costs).variant.drops.len();
            prop_assert!(steps(tight) >= steps(tight + extra));
        }
    }
}
