//! Answers the fit's questions about one device.

use std::sync::{Arc, OnceLock};

use super::measurer::Measurer;
use super::speed;
use crate::compile::Failure;
use crate::diagnostic::{Error, Result};
use crate::fit::{Cost, Estimate, Measurements, Speed, SpeedEstimate, Unbuilt, margin};
use crate::load::{Axis, Drop, DropId, Profile, Quality};
use crate::package::Memory;
use crate::plan::{Plan, Variant};
use crate::play::count::Frames;
use crate::report::some_of;
use crate::store::Memo;
use crate::threads::map_on_threads;

/// With so few drops of features, compiling each candidate takes little more than estimating it.
const FEW_FEATURE_DROPS: usize = 8;
/// A library's code and its data are each mapped in whole pages, so any change may add one to both.
const TWO_PAGES: u64 = 8 << 10;

pub struct Device<'a> {
    measurer: &'a Measurer<'a>,
    profile: &'a Profile,
    drops: &'a [Drop],
    jobs: usize,
    has_estimates: bool,
    /// The drops that change the Cargo profile, and that the bare package makes. The reference build
    /// makes them too, since they change what all other code costs.
    profile_drops: Vec<DropId>,
    /// Those, and the drops without which the device's package would be refused.
    reference_drops: Vec<DropId>,
    /// It has few assets, and so is quick to package.
    bare: Variant,
    /// Each drop's, once an estimate has needed it.
    code_costs: Vec<OnceLock<Option<i64>>>,
    memory_costs: Memo<DropId, Option<i64>>,
    /// Of the reference build in a class, without a drop and with it.
    reference_frames: Memo<(usize, DropId), Option<[Arc<Frames>; 2]>>,
}

impl<'a> Device<'a> {
    pub fn new(measurer: &'a Measurer, profile: &'a Profile, plan: &Plan, jobs: usize) -> Self {
        let drops = &*measurer.packager.project.drops;
        let of_features = drops.iter().filter(|it| !it.features.is_empty() && is_for_size(it));
        // Embedded assets cannot be packaged with other code.
        let has_estimates = !profile.embeds() && of_features.count() > FEW_FEATURE_DROPS;
        let code_costs = vec![OnceLock::new(); drops.len()];
        let plan = plan.searching(&[Axis::Size]);
        let bare = plan.after(0, plan.ladder.len());
        let profile_drops = Vec::from_iter(changing_the_profile(drops, &bare));
        let reference_drops =
            profile_drops.iter().copied().chain(profile.required_drops(drops)).collect();
        Self {
            measurer,
            profile,
            drops,
            jobs,
            has_estimates,
            profile_drops,
            reference_drops,
            bare,
            code_costs,
            memory_costs: Memo::default(),
            reference_frames: Memo::default(),
        }
    }

    /// The drops of features that one of two variants makes, and the other does not.
    fn differing_features(&self, one: &Variant, other: &Variant) -> Vec<DropId> {
        one.differences(other).filter(|&id| !self.drops[id].features.is_empty()).collect()
    }

    /// A reference build says nothing of a drop whose features another one turns off as well.
    fn has_code_cost(&self, id: DropId, variants: [&Variant; 2]) -> bool {
        let drop = &self.drops[id];
        let mut others = variants.iter().flat_map(|it| it.drops.keys()).filter(|it| **it != id);
        drop.takes.is_empty() && !others.any(|&other| self.drops[other].shares_a_feature(drop))
    }

    /// Makes the reference builds that are still lacking all at once.
    fn code_costs(&self, ids: &[DropId]) -> Option<Vec<i64>> {
        let base = &self.reference_drops;
        let cost = |&id: &DropId| {
            *self.code_costs[id].get_or_init(|| self.measurer.code_cost(self.profile, base, id))
        };
        let lacking = ids.iter().copied().filter(|&id| self.code_costs[id].get().is_none());
        map_on_threads(&Vec::from_iter(lacking), self.jobs, cost);
        ids.iter().map(cost).collect()
    }
}

fn changing_the_profile(drops: &[Drop], variant: &Variant) -> impl Iterator<Item = DropId> {
    variant.drops.keys().copied().filter(|&id| !drops[id].cargo.is_empty())
}

/// Corrects the `bytes` that a `variant` takes with another's code, by the cost of each drop in which
/// the two differ. Each adds its margin of doubt, and `more_margin`.
fn with_own_code(
    bytes: u64,
    variant: &Variant,
    costs: impl IntoIterator<Item = (DropId, i64)>,
    more_margin: u64,
) -> Estimate {
    let mut estimate = Estimate { bytes, margin: 0 };
    for (id, cost) in costs {
        let change = if variant.drops.contains_key(&id) { -cost } else { cost };
        estimate.bytes = estimate.bytes.saturating_add_signed(change);
        estimate.margin += margin(cost.unsigned_abs()) + more_margin;
    }
    estimate
}

fn is_for_size(drop: &Drop) -> bool {
    drop.axes.contains(&Axis::Size)
}

impl Measurements for Device<'_> {
    type Error = Error;

    fn measure(&self, variant: &Variant) -> Result<Result<Cost, Unbuilt>> {
        match self.measurer.measure(self.profile, variant) {
            Ok(measure) => Ok(Ok(Cost {
                size: measure.size(self.profile.budget_on),
                memory: measure.memory.as_ref().map(Memory::bytes),
            })),
            Err(error) => match Failure::of(&error) {
                _ if Failure::overflow(&error).is_some_and(|it| it.is_ram) => {
                    Ok(Err(Unbuilt::OverflowsRam))
                }
                Some(Failure::TooLargeToLink) => Ok(Err(Unbuilt::TooLargeToLink)),
                Some(Failure::DoesNotCompile) => Ok(Err(Unbuilt::DoesNotCompile)),
                None => Err(error),
            },
        }
    }

    fn speed(&self, variant: &Variant) -> Result<Speed> {
        let speed = self.measurer.speed(self.profile, variant).map_err(|mut error| {
            let drops = Vec::from_iter(variant.drops.keys().map(|&id| &*self.drops[id].name));
            let drops = if drops.is_empty() { "no drop".to_owned() } else { some_of(drops) };
            let note =
                format!("this was to count the speed of `{}`, with {drops}", self.profile.id);
            error.diagnostics = error.diagnostics.into_iter().map(|it| it.note(&note)).collect();
            error
        })?;
        Ok(speed.expect("the plan has a `min_fps` only where speed is counted"))
    }

    /// The assets' part is exact: they are packaged with the code of the `measured` variant.
    fn estimate(&self, measured: &Variant, variant: &Variant) -> Result<Option<Estimate>> {
        let ids = self.differing_features(measured, variant);
        let has_costs = || ids.iter().all(|&id| self.has_code_cost(id, [measured, variant]));
        let is_like_reference =
            |it| changing_the_profile(self.drops, it).eq(self.profile_drops.iter().copied());
        let can_tell = self.has_estimates && [measured, variant].into_iter().all(is_like_reference);
        if !can_tell || ids.is_empty() || !has_costs() {
            return Ok(None);
        }
        let Some(costs) = self.code_costs(&ids) else { return Ok(None) };
        let package = self.measurer.measure_with_code_of(self.profile, variant, measured)?;
        let size = package.size(self.profile.budget_on);
        Ok(Some(with_own_code(size, variant, ids.into_iter().zip(costs), 0)))
    }

    fn estimate_memory(&self, measured: &Variant, variant: &Variant) -> Result<Option<Estimate>> {
        let Self { measurer, profile, reference_drops, bare, .. } = self;
        let package = measurer.measure_with_code_of(profile, variant, measured)?;
        let Some(memory) = &package.memory else { return Ok(None) };
        let pages = if profile.midlet().is_some() { 0 } else { TWO_PAGES };
        let find = |id| measurer.memory_cost(profile, reference_drops, id, bare);
        let cost = |id| Some((id, self.memory_costs.get(id, || find(id))?));
        let costs: Option<Vec<_>> =
            self.differing_features(measured, variant).into_iter().map(cost).collect();
        Ok(costs.map(|costs| with_own_code(memory.bytes(), variant, costs, pages)))
    }

    fn estimate_speed(
        &self,
        measured: &Variant,
        variant: &Variant,
    ) -> Result<Option<SpeedEstimate>> {
        let Self { measurer, profile, reference_drops, .. } = self;
        let count = |id| {
            let references = measurer.references(variant.class, reference_drops, id);
            let [with, without] = references.map(|it| measurer.frames(profile, &it).ok());
            Some([with?, without?])
        };
        let change = |&id: &DropId| {
            let [with, without] = self.reference_frames.get((variant.class, id), || count(id))?;
            Some(if variant.drops.contains_key(&id) { [with, without] } else { [without, with] })
        };
        let ids = Vec::from_iter(measured.differences(variant));
        let changes: Option<Vec<_>> = map_on_threads(&ids, self.jobs, change).into_iter().collect();
        let frames = measurer.frames(profile, measured).ok();
        Ok(frames.zip(changes).and_then(|(it, changes)| speed::estimate(profile, &it, &changes)))
    }

    fn only_removes(&self, id: DropId) -> bool {
        let drop = &self.drops[id];
        let converts = !drop.stub.is_empty() || drop.quality != Quality::default();
        !converts
            && drop.cargo.is_empty()
            && !self.profile.embeds()
            && (drop.features.is_empty() || self.has_estimates)
    }

    /// Code can grow where a stand-in takes a feature's place. Fewer files only compress differently.
    fn most_added(&self, ids: &[DropId]) -> Option<u64> {
        let ids =
            Vec::from_iter(ids.iter().copied().filter(|&id| !self.drops[id].features.is_empty()));
        let added = |cost: i64| margin(cost.unsigned_abs()).saturating_add_signed(-cost);
        Some(margin(0) + self.code_costs(&ids)?.into_iter().map(added).sum::<u64>())
    }
}
