//! The fit with estimates, right and wrong, on ladders whose sizes interact.

use std::collections::BTreeSet;

use super::*;

const BASE: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Free,
    Kept,
    Dropped,
}

#[derive(Clone, Debug)]
struct Game {
    /// Each drop's bytes of code in the reference build, and what the profile says of it.
    drops: Vec<(u64, Role)>,
    seed: u32,
}

impl Game {
    fn plan(&self, budget: u64) -> Plan {
        let ids = || self.drops.iter().map(|(_, role)| *role).enumerate();
        let mut plan = Plan { lowest_class: 2, ..plan(0, budget) };
        plan.ladder = ids().map(|(id, role)| (role != Role::Kept).then_some(id)).collect();
        plan.variant.drops =
            ids().filter(|it| it.1 == Role::Dropped).map(|it| (it.0, Reason::Profile)).collect();
        plan
    }

    /// Every set of drops is off the sum of its costs by an amount of its own, so that a drop's
    /// saving depends on all the others, and can be negative. It stays within the margin.
    fn size(&self, made: &BTreeSet<usize>) -> u64 {
        let kept = self.drops.iter().enumerate().filter(|(id, _)| !made.contains(id));
        let noise = u64::from(crate::store::Digest::of((self.seed, made)).0[0]) * margin(0) / 255;
        BASE + kept.map(|(_, (cost, _))| cost).sum::<u64>() + noise
    }

    /// `error` is added to every estimate.
    fn fit(&self, budget: u64, error: i64) -> (Fit, Vec<Step>) {
        let measure = |variant: &Variant| Cost { size: self.size(&made(variant)), memory: None };
        let estimate = |measured: &Variant, variant: &Variant| {
            let mut estimate =
                Estimate { bytes: measure(measured).size.saturating_add_signed(error), margin: 0 };
            for id in measured.differences(variant) {
                let (cost, sign) =
                    (self.drops[id].0, if variant.drops.contains_key(&id) { -1 } else { 1 });
                estimate.bytes = estimate.bytes.saturating_add_signed(sign * cost as i64);
                estimate.margin += margin(cost);
            }
            Some(estimate)
        };
        let Ok(result) = fit(
            &self.plan(budget),
            &Functions(|it: &_| Ok(measure(it)), estimate, vec![Some(margin(0)); self.drops.len()]),
        );
        result
    }

    fn bare_fits(&self, budget: u64) -> bool {
        self.size(&made(&self.plan(budget).after(2, self.drops.len()))) <= budget
    }

    /// Every set of drops that respects the profile, and fits.
    fn all_that_fit(&self, budget: u64) -> BTreeSet<BTreeSet<usize>> {
        let ids = 0..self.drops.len();
        let sets = (0..1_u32 << ids.len())
            .map(|bits| BTreeSet::from_iter(ids.clone().filter(|id| bits >> id & 1 == 1)));
        let is_allowed = |made: &BTreeSet<_>| {
            ids.clone().all(|id| {
                self.drops[id].1 != if made.contains(&id) { Role::Kept } else { Role::Dropped }
            })
        };
        sets.filter(|made| is_allowed(made) && self.size(made) <= budget).collect()
    }
}

/// A game, and a budget from a little under its smallest size to a little over its largest.
fn games() -> impl Strategy<Value = (Game, u64)> {
    let role = prop_oneof![6 => Just(Role::Free), 1 => Just(Role::Kept), 1 => Just(Role::Dropped)];
    let drops = prop::collection::vec((prop_oneof![0..200_u64, 0..3000_u64], role), 0..9);
    (drops, any::<u32>(), 0..110_u64).prop_map(|(drops, seed, percent)| {
        let budget = BASE + (drops.iter().map(|it| it.0).sum::<u64>() + margin(0)) * percent / 100;
        (Game { drops, seed }, budget)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..seeded() })]

    #[test]
    fn the_result_fits_respects_the_profile_and_has_no_drop_to_spare((game, budget) in games()) {
        let ((fit, steps), fitting) = (game.fit(budget, 0), game.all_that_fit(budget));
        let result = made(&fit.variant);
        prop_assert_eq!(fit.fits(), fitting.contains(&result));
        if fit.fits() {
            let was_measured = |step: &Step| step.variant == fit.variant && matches!(step.answer, Answer::Measured(_));
            prop_assert!(steps.iter().any(was_measured));
            prop_assert!(result.iter().all(|id| !fitting.contains(&(&result - &[*id].into()))));
        } else {
            // Only the interaction can bring a richer package under the budget that the bare one misses.
            prop_assert!(game.all_that_fit(budget - margin(0)).is_empty());
        }
    }

    #[test]
    fn estimates_within_the_margin_change_no_result((game, budget) in games()) {
        let measured = by_measuring(&game.plan(budget), |it| Cost { size: game.size(&made(it)), memory: None });
        if game.bare_fits(budget) {
            prop_assert_eq!(game.fit(budget, 0).0.variant, measured.variant);
        }
    }

    #[test]
    fn estimates_that_are_far_out_never_ship_too_large_a_package((game, budget) in games(), error in -5000..5000_i64) {
        let (fit, _) = game.fit(budget, error);
        prop_assert!(fit.fits() || !game.bare_fits(budget));
        prop_assert_eq!(fit.fits(), game.all_that_fit(budget).contains(&made(&fit.variant)));
    }
}
