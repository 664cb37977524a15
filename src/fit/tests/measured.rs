//! The fit of a measured device, beside a search of every set of drops.

use super::*;
use crate::load::Axis;
use crate::plan::Measured;

const AXES: [Axis; 3] = [Axis::Size, Axis::Memory, Axis::Speed];
/// The bytes of the bare package, its memory, and the work of its frames.
const BARE: i64 = 10_000;
/// The instructions of a second.
const RATE: u64 = 1_000_000;

#[derive(Clone, Debug)]
struct Game {
    /// What each drop saves, on each of the [`AXES`]. It is on those on which that is not nothing.
    drops: Vec<[i64; 3]>,
    /// The first of a pair takes the second along.
    needs: Vec<(usize, usize)>,
    /// The budget, the memory and the frames a second.
    limits: [u64; 3],
    uses_estimates: bool,
}

impl Game {
    fn costs(&self, made: &BTreeSet<usize>) -> [u64; 3] {
        let kept = || self.drops.iter().enumerate().filter(|(id, _)| !made.contains(id));
        [0, 1, 2].map(|axis| (BARE + kept().map(|(_, it)| it[axis]).sum::<i64>()) as u64)
    }

    fn broken(&self, made: &BTreeSet<usize>) -> [bool; 3] {
        let ([size, memory, work], [budget, most_memory, min_fps]) =
            (self.costs(made), self.limits);
        [size > budget, memory > most_memory, RATE / work < min_fps]
    }

    fn fits(&self, made: &BTreeSet<usize>) -> bool {
        self.broken(made) == [false; 3]
    }

    fn plan(&self) -> Plan {
        let ids = || 0..self.drops.len();
        let axes = |id: usize| (0..3).filter(move |&it| self.drops[id][it] != 0).map(|it| AXES[it]);
        let takes = ids().map(|id| (id, &closed(&self.needs, [id].into()) - &[id].into()));
        Plan {
            // The guess, which must not matter.
            variant: Variant::new(2, ids().step_by(2).map(|id| (id, Reason::Speed)).collect()),
            lowest_class: 2,
            may_squeeze: false,
            memory: Some(self.limits[1]),
            takes: takes.collect(),
            measured: Some(Measured {
                floor: [].into(),
                ladder: ids().map(|id| (id, axes(id).collect())).collect(),
                min_fps: Some(self.limits[2]),
                searched: Vec::new(),
            }),
            ..plan(0, self.limits[0])
        }
    }

    fn fit(&self) -> Fit {
        let Ok((fit, _)) = fit(&self.plan(), self);
        fit
    }

    /// Whether a drop is on an axis whose limit the whole game breaks.
    fn may_go(&self, id: usize) -> bool {
        let broken = self.broken(&[].into());
        (0..3).any(|axis| broken[axis] && self.drops[id][axis] != 0)
    }

    fn best_of_all(&self) -> Option<BTreeSet<usize>> {
        let choices = (0..1_u32 << self.drops.len()).map(|bits| {
            let chosen = (0..self.drops.len()).filter(|&id| bits >> id & 1 == 1 && self.may_go(id));
            closed(&self.needs, chosen.collect())
        });
        choices.filter(|made| self.fits(made)).min_by_key(loss)
    }
}

impl Measurements for Game {
    type Error = Infallible;

    fn measure(&self, variant: &Variant) -> Result<Result<Cost, Unbuilt>, Infallible> {
        let [size, memory, _] = self.costs(&made(variant));
        let size = if variant.squeezed { size - size / 100 } else { size };
        Ok(Ok(Cost { size, memory: Some(memory) }))
    }

    fn speed(&self, variant: &Variant) -> Result<Speed, Infallible> {
        let [.., work] = self.costs(&made(variant));
        Ok(Speed { work, work_limit: RATE / self.limits[2], fps: RATE / work })
    }

    fn estimate(&self, _: &Variant, variant: &Variant) -> Result<Option<Estimate>, Infallible> {
        let [size, ..] = self.costs(&made(variant));
        Ok(self.uses_estimates.then_some(Estimate { bytes: size, margin: margin(0) }))
    }

    fn estimate_memory(&self, _: &Variant, of: &Variant) -> Result<Option<Estimate>, Infallible> {
        let [_, memory, _] = self.costs(&made(of));
        Ok(Some(Estimate { bytes: memory + 100, margin: margin(0) }))
    }

    fn estimate_speed(
        &self,
        _: &Variant,
        variant: &Variant,
    ) -> Result<Option<SpeedEstimate>, Infallible> {
        let real = self.speed(variant)?;
        let work = real.work - 100;
        let fps = (RATE / (work + 200), RATE / (work - 200));
        Ok(Some(SpeedEstimate { likely: Speed { work, fps: RATE / work, ..real }, fps }))
    }

    fn only_removes(&self, id: usize) -> bool {
        self.uses_estimates && self.drops[id].iter().all(|saved| *saved >= 0)
    }

    fn most_added(&self, _: &[usize]) -> Option<u64> {
        Some(0)
    }
}

#[test]
fn each_drop_is_made_for_the_limit_that_it_would_break() {
    let drops = vec![[100, 0, 0], [0, 0, 9000], [50, 700, 0], [100, 100, 100]];
    let game =
        Game { drops, needs: Vec::new(), limits: [10_150, 10_200, 60], uses_estimates: false };
    let fit = game.fit();
    assert_eq!(
        fit.variant.drops,
        [(0, Reason::Size), (1, Reason::Speed), (2, Reason::Memory)].into()
    );
    assert_eq!(fit.speed, Some(Speed { work: 10_100, work_limit: 16_666, fps: 99 }));
    assert_eq!((fit.undone[&1].speed.unwrap().fps, fit.undone[&2].memory), (52, Some(10_800)));

    let too_slow = Game { limits: [20_000, 20_000, 103], ..game }.fit();
    assert_eq!(too_slow.overrun, Some(Overrun { limit: Limit::Speed, excess: 3 }));
}

#[test]
fn a_package_is_compressed_harder_only_if_that_saves_a_drop() {
    for (budget, drops, squeezed) in [(10_400, 1, false), (10_250, 1, true), (10_150, 2, false)] {
        let game = Game {
            drops: vec![[2000, 0, 0], [300, 0, 0]],
            needs: Vec::new(),
            limits: [budget, 20_000, 1],
            uses_estimates: false,
        };
        let Ok((Fit { variant, overrun, .. }, _)) =
            fit(&Plan { may_squeeze: true, ..game.plan() }, &game);
        assert_eq!((variant.drops.len(), variant.squeezed, overrun), (drops, squeezed, None));
    }
}

/// Its estimates of one limit take every drop to save nothing.
struct Pessimist(Game, Limit);

impl Measurements for Pessimist {
    type Error = Infallible;

    fn measure(&self, variant: &Variant) -> Result<Result<Cost, Unbuilt>, Infallible> {
        self.0.measure(variant)
    }

    fn speed(&self, variant: &Variant) -> Result<Speed, Infallible> {
        self.0.speed(variant)
    }

    fn estimate(&self, from: &Variant, of: &Variant) -> Result<Option<Estimate>, Infallible> {
        self.0.estimate(from, of)
    }

    fn estimate_memory(
        &self,
        from: &Variant,
        of: &Variant,
    ) -> Result<Option<Estimate>, Infallible> {
        self.0.estimate_memory(from, if self.1 == Limit::Memory { from } else { of })
    }

    fn estimate_speed(
        &self,
        from: &Variant,
        of: &Variant,
    ) -> Result<Option<SpeedEstimate>, Infallible> {
        self.0.estimate_speed(from, if self.1 == Limit::Speed { from } else { of })
    }

    fn only_removes(&self, id: usize) -> bool {
        self.0.only_removes(id)
    }

    fn most_added(&self, ids: &[usize]) -> Option<u64> {
        self.0.most_added(ids)
    }
}

#[test]
fn wrong_estimates_of_memory_or_speed_cost_no_drop() {
    for (limit, limits) in
        [(Limit::Memory, [99_000, 31_000, 1]), (Limit::Speed, [99_000, 99_000, 32])]
    {
        let game = Game {
            drops: vec![[100, 5000, 5000]; 8],
            needs: Vec::new(),
            limits,
            uses_estimates: true,
        };
        let Ok((fit, _)) = fit(&game.plan(), &Pessimist(game.clone(), limit));
        assert_eq!(Some(made(&fit.variant)), game.best_of_all(), "{limit:?}");
    }
}

fn games(savings: std::ops::Range<i64>) -> impl Strategy<Value = Game> {
    (1..9_usize).prop_flat_map(move |count| {
        let saving = || prop_oneof![1 => Just(0), 2 => savings.clone()];
        let drops = prop::collection::vec([saving(), saving(), saving()], count);
        let needs = prop::collection::vec((0..count, 0..count), 0..=2);
        (drops, needs, [-5..130_i64, -5..130, -5..130], any::<bool>()).prop_map(
            |(drops, needs, percents, uses_estimates)| {
                let most = |axis: usize| drops.iter().map(|it| it[axis].max(0)).sum::<i64>();
                let [size, memory, work] =
                    [0, 1, 2].map(|it| (BARE + most(it) * percents[it] / 100) as u64);
                Game { drops, needs, limits: [size, memory, RATE / work], uses_estimates }
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn where_no_drop_adds_anything_the_result_is_the_best_of_all(game in games(0..3000)) {
        let fit = game.fit();
        prop_assert_eq!(fit.fits().then(|| made(&fit.variant)), game.best_of_all());
    }

    #[test]
    fn on_any_ladder_the_result_fits_and_no_drop_could_be_undone_alone(game in games(-1000..3000)) {
        let fit = game.fit();
        let made = made(&fit.variant);
        prop_assert_eq!(fit.fits(), game.fits(&made));
        for id in made.iter().filter(|_| fit.fits()) {
            let rest = made.iter().copied().filter(|it| it != id && game.may_go(*it));
            let rest = closed(&game.needs, rest.collect());
            prop_assert!(rest.contains(id) || !game.fits(&rest));
        }
    }
}
