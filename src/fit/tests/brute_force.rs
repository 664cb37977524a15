//! The fit beside a search of every set of drops, on ladders with implied features, drops that add
//! bytes and variants that do not compile.

use std::collections::BTreeSet;

use super::*;

type Made = BTreeSet<usize>;

const BASE: i64 = 50_000;

#[derive(Clone, Debug)]
struct Game {
    /// What each drop saves, and whether it is on the size axis.
    drops: Vec<(i64, bool)>,
    /// The first of a pair takes the second along, whose feature needs its own.
    needs: Vec<(usize, usize)>,
    /// With both of a pair made, the game does not compile.
    conflicts: Vec<(usize, usize)>,
    budget: u64,
}

impl Game {
    fn closed(&self, made: Made) -> Made {
        closed(&self.needs, made)
    }

    fn ladder(&self) -> Vec<usize> {
        (0..self.drops.len()).filter(|&id| self.drops[id].1).collect()
    }

    fn size(&self, made: &Made) -> Result<u64, Unbuilt> {
        if self.conflicts.iter().any(|(a, b)| made.contains(a) && made.contains(b)) {
            return Err(Unbuilt::DoesNotCompile);
        }
        Ok((BASE - made.iter().map(|&id| self.drops[id].0).sum::<i64>()) as u64)
    }

    fn fits(&self, made: &Made) -> bool {
        self.size(made).is_ok_and(|size| size <= self.budget)
    }

    /// The drops of the fit's result, if it fits.
    fn fit(&self, uses_estimates: bool) -> Option<Made> {
        let takes = (0..self.drops.len()).map(|id| (id, &self.closed([id].into()) - &[id].into()));
        let plan = Plan {
            lowest_class: 2,
            ladder: self.ladder().into_iter().map(Some).collect(),
            takes: takes.collect(),
            ..plan(0, self.budget)
        };
        let measure = |it: &Variant| self.size(&made(it)).map(|size| Cost { size, memory: None });
        // An estimate cannot know that a variant does not compile.
        let compiling = Self { conflicts: Vec::new(), ..self.clone() };
        let estimate = |_: &Variant, it: &Variant| {
            let size = compiling.size(&made(it)).ok().filter(|_| uses_estimates)?;
            Some(Estimate { bytes: size, margin: margin(0) })
        };
        // Drops that add a little are known to add no more.
        let added = |&(saved, _): &(i64, _)| (uses_estimates && saved > -500).then_some(500);
        let Ok((fit, _)) =
            fit(&plan, &Functions(measure, estimate, self.drops.iter().map(added).collect()));
        fit.fits().then(|| made(&fit.variant))
    }

    fn best_of_all(&self) -> Option<Made> {
        let ladder = self.ladder();
        let choices = (0..1_u32 << ladder.len()).map(|bits| {
            let chosen = ladder.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
            self.closed(chosen.map(|(_, id)| *id).collect())
        });
        choices.filter(|made| self.fits(made)).min_by_key(loss)
    }

    fn shortest_prefix(&self) -> Option<Made> {
        let ladder = self.ladder();
        let prefix = |steps| self.closed(ladder[..steps].iter().copied().collect());
        (0..=ladder.len()).map(prefix).find(|made| self.fits(made))
    }
}

fn games(savings: std::ops::Range<i64>, conflicts: usize) -> impl Strategy<Value = Game> {
    (1..9_usize).prop_flat_map(move |count| {
        let drops = prop::collection::vec((savings.clone(), prop::bool::weighted(0.9)), count);
        let pairs = |most| prop::collection::vec((0..count, 0..count), 0..=most);
        (drops, pairs(4), pairs(conflicts), 0..110_i64).prop_map(
            |(drops, needs, conflicts, percent)| {
                let most = drops.iter().map(|it| it.0.max(0)).sum::<i64>();
                Game { drops, needs, conflicts, budget: (BASE - most * percent / 100) as u64 }
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn where_no_drop_adds_bytes_the_result_is_the_best_of_all(
        game in games(0..3000, 0),
        uses_estimates: bool,
    ) {
        prop_assert_eq!(game.fit(uses_estimates), game.best_of_all());
    }

    #[test]
    fn on_any_ladder_the_result_is_as_good_as_the_shortest_prefix_that_fits(
        game in games(-2000..3000, 2),
        uses_estimates: bool,
    ) {
        let result = game.fit(uses_estimates);
        if let Some(made) = &result {
            prop_assert!(game.fits(made) && game.closed(made.clone()) == *made);
        }
        if let Some(prefix) = game.shortest_prefix() {
            prop_assert!(result.is_some_and(|made| loss(&made) <= loss(&prefix)));
        }
    }
}
