//! All that `explain` says of one device, as data.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::device::Device;
use super::tuning::StepSaving;
use crate::diagnostic::Result;
use crate::fit::{Cost, Fit, Measurements, Step, Unbuilt};
use crate::load::{DropId, Profile};
use crate::plan::{Features, Plan, Settings, Variant};

pub struct Explanation {
    pub plan: Plan,
    pub fit: Fit,
    pub steps: Vec<Step>,
    /// The Cargo features that the full game has and the result lacks.
    pub features_off: BTreeSet<String>,
    /// What made its code smaller, before anything was dropped.
    pub savings: Vec<StepSaving>,
    /// What the budget applies to, of the result.
    pub size: u64,
    /// The most valued drop that was made for size, and the cost of the result without that drop.
    pub next: Option<(DropId, Result<Cost, Unbuilt>)>,
}

impl Builder<'_> {
    pub fn explain(&self, profile: &Profile) -> Result<Explanation> {
        self.require_target(profile)?;
        let (project, manifest) = (self.project(), self.measurer.packager.manifest);
        let plan = Plan::new(project, profile);
        let (fit, steps) = self.fit(profile, &plan)?;
        let variant = &fit.variant;

        let on = |it| Features::of(&Settings::of(project, profile, it).code, project, manifest).on;
        let features_off = &on(&Variant::without(project, 0, None)) - &on(variant);
        let size = self.measurer.measure(profile, variant)?.size(profile.budget_on);
        // On a measured device, each drop has its own figures.
        let undone = variant.drops.keys().filter(|_| plan.measured.is_none());
        let mut undone = undone.filter_map(|&id| Some((id, plan.undone(variant, id)?)));
        let device = Device::new(&self.measurer, profile, &plan, self.jobs);
        let next = match undone.next_back().filter(|_| fit.fits()) {
            Some((id, richer)) => Some((id, device.measure(&richer)?)),
            None => None,
        };
        let savings = self.measurer.savings(profile, variant)?;
        Ok(Explanation { plan, fit, steps, features_off, savings, size, next })
    }
}
