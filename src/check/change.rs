//! One device beside its baseline.
//!
//! The fit hides growth by dropping more, and turns a saving into features. The package that it
//! chose therefore says nothing of growth: the baseline's own variant is built again for that.

use std::collections::HashSet;

use super::baseline::{Baseline, Entry};
use super::running::Running;
use super::shift::Shift;
use crate::build::Builder;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{BudgetOn, Growth, Profile, Project};
use crate::package::{Part, PartKind, Parts};
use crate::plan::{Variant, overridden};
use crate::text::signed;

pub struct Change<'a> {
    pub profile: &'a Profile,
    pub shift: Option<Shift>,
    /// The size of the baseline's variant, then and now.
    pub sizes: [u64; 2],
    /// The same for what else the baseline has of it, where that has changed.
    pub running: Vec<Running>,
    parts_before: Option<&'a Parts>,
    parts_now: Parts,
}

impl<'a> Change<'a> {
    /// For a device whose fit ended with the variant `now`.
    pub fn measure(
        builder: &Builder,
        (profile, now): (&'a Profile, &Variant),
        (baseline, entry): (&'a Baseline, &Entry),
    ) -> Result<Self> {
        let before = variant_of(entry, builder.project())?;
        let (measure, parts_now) =
            builder.measurer.weigh(profile, &before).map_err(|mut error| {
                let note = "this is the baseline's variant, which is built to measure growth";
                error.diagnostics = error.diagnostics.into_iter().map(|it| it.note(note)).collect();
                error
            })?;
        let sizes = match profile.budget_on {
            _ if profile.package.is_image() => [entry.unpacked, measure.unpacked],
            BudgetOn::Unpacked => [entry.unpacked, measure.unpacked],
            // A baseline from before the budget was on what is served has only the package's size.
            BudgetOn::Package | BudgetOn::Gzip | BudgetOn::Brotli => {
                entry.served.zip(measure.served).unwrap_or((entry.bytes, measure.bytes)).into()
            }
        };
        let shift = Shift::between(&before, now, &Vec::from_iter(overridden(builder.project())));
        let memory = entry.memory.zip(measure.memory.as_ref().filter(|_| profile.measured));
        let work = entry.work.zip(builder.measurer.speed(profile, &before)?);
        let running = [
            memory.map(|(before, now)| Running::Memory([before, now.bytes()])),
            work.map(|(before, now)| Running::Work([before, now.work])),
        ];
        let running = running.into_iter().flatten().filter(|it| it.has_changed()).collect();
        Ok(Self { profile, shift, sizes, running, parts_before: baseline.parts(entry), parts_now })
    }

    pub fn is_news(&self) -> bool {
        self.shift.is_some()
            || self.sizes[0] != self.sizes[1]
            || !self.running.is_empty()
            || self.has_lost_all_assets()
    }

    /// As `+1,024 (+1.6%)`.
    pub fn growth(&self) -> String {
        let [before, now] = self.sizes;
        let growth = now.cast_signed() - before.cast_signed();
        let sign = if growth > 0 { "+" } else { "" };
        format!("{sign}{} ({:+.1}%)", signed(growth), 100.0 * growth as f64 / before.max(1) as f64)
    }

    pub fn fails(&self, limit: Growth) -> bool {
        self.shift.is_some_and(Shift::is_loss)
            || self.has_outgrown(limit)
            || self.running.iter().any(|it| it.outgrown(limit).is_some())
            || self.has_lost_all_assets()
    }

    /// That is how a folder of assets looks that was moved or never checked out, and it must not
    /// pass for a saving.
    pub fn has_lost_all_assets(&self) -> bool {
        let [before, now] = self.asset_bytes();
        before > 0 && now == 0
    }

    /// Whether more than half of the assets' bytes went with files that the package no longer has.
    /// Files that were only renamed, or made smaller, don't count.
    pub fn has_lost_most_assets(&self) -> bool {
        let names = HashSet::<_>::from_iter(assets(&self.parts_now).map(|(name, _)| name));
        let gone =
            self.parts_before.into_iter().flat_map(assets).filter(|it| !names.contains(it.0));
        let [before, now] = self.asset_bytes();
        gone.map(|(_, bytes)| bytes).sum::<u64>().min(before.saturating_sub(now)) > before / 2
    }

    /// Then and now.
    fn asset_bytes(&self) -> [u64; 2] {
        [self.parts_before, Some(&self.parts_now)]
            .map(|it| it.map_or(0, |it| it.total(PartKind::Asset)))
    }

    pub fn has_outgrown(&self, limit: Growth) -> bool {
        let [before, now] = self.sizes;
        now.saturating_sub(before) > limit.allowance(before)
    }

    /// The few parts of the package that grew most, each with by how many bytes.
    pub fn grown(&self) -> Vec<Part> {
        let before = self.parts_before.filter(|_| self.sizes[1] > self.sizes[0]);
        before.map_or_else(Vec::new, |before| self.parts_now.beyond(before).largest())
    }
}

fn assets(parts: &Parts) -> impl Iterator<Item = (&str, u64)> {
    parts.iter().filter(|(kind, ..)| *kind == PartKind::Asset).map(|(_, name, bytes)| (name, bytes))
}

/// A drop that the project no longer has is not made, so what it took away counts as growth.
fn variant_of(entry: &Entry, project: &Project) -> Result<Variant> {
    let class = project.classes.iter().position(|it| it.name.eq_ignore_ascii_case(&entry.class));
    let class = class.ok_or_else(|| {
        let message =
            format!("the baseline has the class `{}`, and the project does not", entry.class);
        Error::failed(Diagnostic::error(message).help("run `dropfit check --update-baseline`"))
    })?;
    let was_made = |name: &str| entry.dropped.iter().any(|it| it.eq_ignore_ascii_case(name));
    let drops = (0..project.drops.len()).filter(|&id| was_made(&project.drops[id].name));
    Ok(Variant::without(project, class, drops))
}
