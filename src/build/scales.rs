//! Answers the fit's questions about one device, from the compiler and the packager.

use std::sync::Arc;

use super::{Builder, map_on_threads};
use crate::compile::is_overflow;
use crate::diagnostic::{Error, Result};
use crate::fit::{Cost, Estimate, Scales, margin};
use crate::load::{Axis, BudgetOn, DropId, Platform, Profile};
use crate::package::{Contents, Measure, Memory, Parts};
use crate::plan::{Plan, Variant};
use crate::store::Digest;

pub struct Device<'a> {
    pub builder: &'a Builder<'a>,
    pub profile: &'a Profile,
}

impl Scales for Device<'_> {
    type Error = Error;

    fn measure(&self, variant: &Variant) -> Result<Cost> {
        let (_, measure) = match self.builder.settle(self.profile, variant) {
            Err(error) if is_overflow(&error) => return Ok(Cost::UNLINKABLE),
            settled => settled?,
        };
        Ok(Cost { size: self.size(&measure), memory: measure.memory.as_ref().map(Memory::bytes) })
    }

    /// The assets' part is exact: they are packaged with the code of the `measured` variant.
    fn estimate(&self, measured: &Variant, variant: &Variant) -> Result<Option<Estimate>> {
        let Self { builder, profile } = *self;
        let drops = &builder.inputs.project.drops;
        let differences = Vec::from_iter(
            measured.differences(variant).filter(|&id| !drops[id].features.is_empty()),
        );
        // A reference cost says nothing of a drop whose features another one turns off as well.
        let is_entangled = |&id: &DropId| {
            let mut others =
                measured.drops.keys().chain(variant.drops.keys()).filter(|other| **other != id);
            !drops[id].takes.is_empty()
                || others.any(|&other| drops[other].shares_a_feature(&drops[id]))
        };
        // Embedded assets cannot be packaged with other code.
        if profile.embeds() || differences.is_empty() || differences.iter().any(is_entangled) {
            return Ok(None);
        }
        let Ok(artifact) = builder.artifact(profile, measured) else { return Ok(None) };
        let contents = builder.packager.describe(profile, variant, artifact)?;
        let mut estimate =
            Estimate { size: self.size(&*builder.measure_contents(&contents)?), margin: 0 };
        let costs = map_on_threads(&differences, builder.jobs, |&id| self.code_cost(id));
        for (id, cost) in differences.into_iter().zip(costs) {
            let Some(cost) = cost else { return Ok(None) };
            let change = if variant.drops.contains_key(&id) { -cost } else { cost };
            estimate.size = estimate.size.saturating_add_signed(change);
            estimate.margin += margin(cost.unsigned_abs());
        }
        Ok(Some(estimate))
    }
}

impl Device<'_> {
    /// What the budget applies to.
    pub fn size(&self, measure: &Measure) -> u64 {
        match self.profile.budget_on {
            BudgetOn::Package => measure.bytes,
            BudgetOn::Unpacked => measure.unpacked,
        }
    }

    /// What the variant's compiled file adds to its [`size`](Self::size).
    pub fn code_bytes(&self, variant: &Variant) -> Result<u64> {
        let artifact = self.builder.artifact(self.profile, variant)?;
        self.builder.packager.code_bytes(self.profile, &artifact)
    }

    /// The bytes of code that a drop saves in the reference build, which makes no other drop. It is
    /// measured once for all devices that are compiled alike. A drop that does not compile alone may
    /// still do so with others, so that gives `None` and no error.
    fn code_cost(&self, id: DropId) -> Option<i64> {
        let Self { builder, profile } = *self;
        let project = &builder.inputs.project;
        if !project.drops[id].axes.contains(&Axis::Size) {
            return None;
        }
        let [full, without] = [None, Some(id)].map(|id| Variant::without(project, 0, id));
        let key =
            Digest::of((builder.code_key(profile, &without), profile.package, profile.budget_on));
        builder.code_costs.get(key, || {
            self.code_bytes(&full).ok()?.checked_signed_diff(self.code_bytes(&without).ok()?)
        })
    }
}

impl Builder<'_> {
    /// A variant's package. A bare engine game that misses its budget narrowly is compressed again, harder.
    pub(super) fn settle(
        &self,
        profile: &Profile,
        variant: &Variant,
    ) -> Result<(Contents, Arc<Measure>)> {
        /// More than the stronger compression has been seen to save.
        const NARROW_PERCENT: u64 = 3;
        let mut contents =
            self.packager.describe(profile, variant, self.artifact(profile, variant)?)?;
        let measure = self.measure_contents(&contents)?;
        let budget = profile.budget.filter(|_| profile.budget_on == BudgetOn::Package);
        let excess = budget.map_or(0, |budget| measure.bytes.saturating_sub(budget));
        let is_bare = || {
            Plan::new(&self.inputs.project, profile)
                .ladder
                .iter()
                .flatten()
                .all(|id| variant.drops.contains_key(id))
        };
        contents.squeezed = profile.platform != Platform::Cargo
            && (1..=measure.bytes * NARROW_PERCENT / 100).contains(&excess)
            && is_bare();
        let measure = if contents.squeezed { self.measure_contents(&contents)? } else { measure };
        Ok((contents, measure))
    }

    fn measure_contents(&self, contents: &Contents) -> Result<Arc<Measure>> {
        let (key, cache) = (Digest::of_our_work(contents), self.packager.cache);
        self.measures.get(key, || {
            let assemble = || {
                let package = self.packager.assemble(contents)?;
                self.assembled.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                Ok(package.measure)
            };
            cache.record_or(key, assemble).map(Arc::new)
        })
    }

    /// A variant's package as it is whatever the budget, so that two of them can be compared.
    pub fn weigh(
        &self,
        profile: &Profile,
        variant: &Variant,
    ) -> Result<(Arc<Measure>, Arc<Parts>)> {
        let contents =
            self.packager.describe(profile, variant, self.artifact(profile, variant)?)?;
        Ok((self.measure_contents(&contents)?, self.parts(&contents)?))
    }

    /// Where the bytes of a package are.
    pub(super) fn parts(&self, contents: &Contents) -> Result<Arc<Parts>> {
        let key = Digest::of_our_work(("parts", contents));
        let find = || self.packager.parts(contents, self.measure_contents(contents)?.bytes);
        self.parts.get(key, || self.packager.cache.record_or(key, find).map(Arc::new))
    }
}
