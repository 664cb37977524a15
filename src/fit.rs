//! The search for the most game that fits a budget. It knows packages only by their sizes.

use crate::load::Range;
use crate::plan::{Plan, Variant, level, prefix_len};

#[derive(Debug)]
pub struct Fit {
    /// The variant to ship, or the smallest one measured if none fits.
    pub variant: Variant,
    /// The size level in that variant's class: pinned, or interpolated between measurements.
    pub level: u8,
    pub fits: bool,
}

/// Fits a device. `measure` builds a variant and gives its size; it may be asked twice for one.
pub fn fit<E>(plan: &Plan, mut measure: impl FnMut(&Variant) -> Result<u64, E>) -> Result<Fit, E> {
    let budget = plan.budget.unwrap_or(u64::MAX);
    let last = plan.ladder.len();
    let mut smallest: Option<(u64, Fit)> = None;

    for class in (plan.lowest_class..=plan.variant.class).rev() {
        let mut size = |steps| measure(&plan.after(class, steps));
        let full = size(0)?;
        if full <= budget {
            let level = plan.levels.size.unwrap_or(0);
            return Ok(Fit { variant: plan.after(class, 0), level, fits: true });
        }

        let bare = size(last)?;
        let guess = level(budget as f64, Range { full: full as f64, bare: bare as f64 });
        let level = plan.levels.size.unwrap_or(guess);
        if bare <= budget {
            // Both walks end, since the last step fits and step 0 does not.
            let mut steps = prefix_len(guess, last);
            while size(steps)? > budget {
                steps += 1;
            }
            while size(steps - 1)? <= budget {
                steps -= 1;
            }
            return Ok(Fit { variant: plan.after(class, steps), level, fits: true });
        }

        let (bytes, steps) = if full < bare { (full, 0) } else { (bare, last) };
        if smallest.as_ref().is_none_or(|(least, _)| bytes < *least) {
            smallest = Some((bytes, Fit { variant: plan.after(class, steps), level, fits: false }));
        }
    }
    Ok(smallest.expect("a plan allows at least its own class").1)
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
        }
    }

    /// 1,000 bytes for each class from the first, plus what the drops that are not made cost.
    fn size(costs: &[i64], variant: &Variant) -> u64 {
        let kept = costs.iter().enumerate().filter(|(id, _)| !variant.drops.contains_key(id));
        (1000 * (variant.class as i64 + 1) + kept.map(|(_, cost)| cost).sum::<i64>()) as u64
    }

    fn run(plan: &Plan, costs: &[i64]) -> Fit {
        let Ok(fit) = fit(plan, |variant| Ok::<_, Infallible>(size(costs, variant)));
        fit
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
        assert_eq!((fit.fits, fit.variant.class, fit.variant.drops.len()), (true, 1, 0));
    }

    #[test]
    fn when_nothing_fits_the_result_is_the_smallest_allowed() {
        let fit = run(&plan(2, 999), &[100, 100]);
        assert_eq!((fit.fits, size(&[100, 100], &fit.variant)), (false, 1000));
        let pinned = run(&Plan { lowest_class: 2, ..plan(2, 999) }, &[100, 100]);
        assert_eq!((pinned.fits, pinned.variant.class), (false, 2));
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
            let Fit { variant, fits, .. } = run(&plan, &costs);
            prop_assert_eq!(fits, size(&costs, &variant) <= budget);
            if let Some(shorter) = variant.drops.len().checked_sub(1) {
                prop_assert!(size(&costs, &plan.after(variant.class, shorter)) > budget);
            }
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
