//! Turns a profile into a class, levels and drops. Nothing here does I/O.

mod features;
mod levels;
mod settings;
mod shard;
#[cfg(test)]
pub mod tests;
mod variant;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use features::Features;
pub use levels::{level, prefix_len};
pub use settings::{
    AssetSettings, CodeSettings, ConstantValue, Counting, DeviceSettings, PageSettings, Settings,
};
pub use shard::Shard;
use variant::with_taken;
pub use variant::{Reason, Variant, overridden};

use crate::load::{Axis, BudgetOn, DropId, Profile, Project, Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    /// `None` until firmware has been measured, where that gives the ends of the axis.
    pub memory: Option<u8>,
    pub speed: u8,
    /// `None` until packages have been measured.
    pub size: Option<u8>,
}

/// What is known of a device's build before anything is measured.
#[derive(Clone, Debug)]
pub struct Plan {
    pub levels: Levels,
    /// The most game that the device can get, or the first guess at that if it is `measured`.
    pub variant: Variant,
    /// The smallest class that the fit may fall to.
    pub lowest_class: usize,
    /// The drops on the size axis, in order. One that the profile keeps is `None`: it counts
    /// when a level is turned into a number of drops, but is never made.
    pub ladder: Vec<Option<DropId>>,
    pub budget: Option<u64>,
    /// The drops on the memory axis that its level leaves and the profile does not keep, in order.
    pub memory_ladder: Vec<DropId>,
    pub memory: Option<u64>,
    /// The drops that take others with them, and those others.
    pub takes: BTreeMap<DropId, BTreeSet<DropId>>,
    /// Each drop that changes nothing beside a later one, with that one.
    pub overridden: Vec<(DropId, DropId)>,
    /// Whether a bare package that misses its budget narrowly is compressed again, harder.
    pub may_squeeze: bool,
    pub measured: Option<Measured>,
}

/// What the fit needs for a device whose levels are only first guesses.
#[derive(Clone, Debug)]
pub struct Measured {
    /// The drops that are made whatever is measured.
    pub floor: BTreeMap<DropId, Reason>,
    /// The drops that the profile does not keep, in order, with their axes.
    pub ladder: Vec<(DropId, Vec<Axis>)>,
    /// `None` if speed is not counted.
    pub min_fps: Option<u64>,
    /// The axes whose drops the plan's own ladder has.
    pub searched: Vec<Axis>,
}

impl Plan {
    pub fn new(project: &Project, profile: &Profile) -> Self {
        let pinned = |axis| profile.levels.get(&axis).copied();
        let level_of = |axis, value: Option<f64>, range: Range| {
            pinned(axis).unwrap_or_else(|| value.map_or(0, |value| level(value, range)))
        };
        let measures_memory =
            profile.package.is_image() && profile.memory.is_some() && !project.sets_memory_range;
        let levels = Levels {
            memory: match measures_memory {
                true => pinned(Axis::Memory),
                false => {
                    Some(level_of(Axis::Memory, profile.memory.map(|it| it as f64), project.memory))
                }
            },
            speed: level_of(Axis::Speed, profile.perf, project.speed),
            size: pinned(Axis::Size).or(profile.budget.is_none().then_some(0)),
        };

        let ladder = |axis| {
            let ids = 0..project.drops.len();
            ids.filter(move |&id| project.drops[id].axes.contains(&axis))
        };
        let lost = |axis, level| ladder(axis).take(prefix_len(level, ladder(axis).count()));
        let unsupported = (0..project.drops.len())
            .filter(|&id| project.drops[id].unless.is_some_and(|needed| !profile.has(needed)));

        let drops_at = |[memory, speed, size]: [u8; 3]| {
            let mut drops = BTreeMap::new();
            let mut make = |reason, ids: &mut dyn Iterator<Item = DropId>| {
                let ids = ids.filter(|id| !profile.keep.contains(id));
                for id in ids.flat_map(|id| with_taken(&project.drops[id].takes, id)) {
                    drops.entry(id).or_insert(reason);
                }
            };
            make(Reason::Profile, &mut profile.drop.iter().copied());
            make(Reason::Capability, &mut unsupported.clone());
            make(Reason::Memory, &mut lost(Axis::Memory, memory));
            make(Reason::Speed, &mut lost(Axis::Speed, speed));
            make(Reason::Size, &mut lost(Axis::Size, size));
            drops
        };
        let guesses = [
            (Axis::Memory, levels.memory.unwrap_or(0)),
            (Axis::Speed, levels.speed),
            (Axis::Size, levels.size.unwrap_or(0)),
        ];
        let measured = profile.measures(Axis::Memory).then(|| Measured {
            floor: drops_at(guesses.map(|(axis, level)| match profile.measures(axis) {
                true => pinned(axis).unwrap_or(0),
                false => level,
            })),
            ladder: (0..project.drops.len())
                .filter(|id| !profile.keep.contains(id))
                .map(|id| (id, Vec::from_iter(project.drops[id].axes.iter().copied())))
                .collect(),
            min_fps: profile.counted_perf().map(|_| profile.min_fps),
            searched: Vec::new(),
        });

        let class = profile.first_class(project);
        let may_fall = profile.scales_by_screen(project);
        Self {
            levels,
            variant: Variant::new(class, drops_at(guesses.map(|(_, level)| level))),
            lowest_class: if may_fall { 0 } else { class },
            ladder: ladder(Axis::Size)
                .map(|id| (!profile.keep.contains(&id)).then_some(id))
                .collect(),
            budget: profile.budget,
            memory_ladder: ladder(Axis::Memory)
                .skip(lost(Axis::Memory, levels.memory.unwrap_or(0)).count())
                .filter(|id| !profile.keep.contains(id))
                .collect(),
            memory: profile.memory,
            takes: project
                .drops
                .iter()
                .map(|it| it.takes.clone())
                .enumerate()
                .filter(|(_, takes)| !takes.is_empty())
                .collect(),
            overridden: overridden(project).collect(),
            may_squeeze: !profile.shrink
                && profile.platform.uses_engine()
                && profile.budget_on == BudgetOn::Package,
            measured,
        }
    }

    pub fn min_fps(&self) -> Option<u64> {
        self.measured.as_ref()?.min_fps
    }

    /// If it is measured, the plan that guesses nothing, and whose one ladder has the drops of `axes`.
    pub fn searching(&self, axes: &[Axis]) -> Self {
        let Some(measured @ Measured { floor, ladder, .. }) = &self.measured else {
            return self.clone();
        };
        let ladder = ladder.iter().filter(|(_, own)| own.iter().any(|it| axes.contains(it)));
        Self {
            variant: Variant::new(self.variant.class, floor.clone()),
            ladder: ladder.map(|(id, _)| Some(*id)).collect(),
            memory_ladder: Vec::new(),
            measured: Some(Measured { searched: axes.to_vec(), ..measured.clone() }),
            ..self.clone()
        }
    }

    /// Whether it came of [`Self::searching`] this axis.
    pub fn searches(&self, axis: Axis) -> bool {
        self.measured.as_ref().is_some_and(|it| it.searched.contains(&axis))
    }

    /// The plan whose size ladder lacks the drop `id`.
    pub fn never_making(&self, id: DropId) -> Self {
        let ladder = self.ladder.iter().map(|step| step.filter(|it| *it != id)).collect();
        Self { ladder, ..self.clone() }
    }

    /// The plan that also loses the first `steps` drops of the memory ladder.
    pub fn leaner(&self, steps: usize) -> Self {
        let mut plan = self.clone();
        for id in plan.memory_ladder.drain(..steps).flat_map(|id| self.made_with(id)) {
            let reason = plan.variant.drops.entry(id).or_insert(Reason::Memory);
            *reason = Reason::Memory.min(*reason);
        }
        plan
    }

    /// The variant in `class` that also loses the first `steps` drops of the size ladder.
    pub fn after(&self, class: usize, steps: usize) -> Variant {
        self.making(class, self.ladder[..steps].iter().flatten().copied())
    }

    /// The drops that the fit may make for size, or take along, the least valued first.
    pub fn optional(&self) -> BTreeSet<DropId> {
        let drops = self.ladder.iter().flatten().flat_map(|&id| self.made_with(id));
        drops.filter(|id| !self.variant.drops.contains_key(id)).collect()
    }

    /// The variant in `class` that has each optional drop that `is_kept`, what those need, and no more.
    pub fn keeping(&self, class: usize, is_kept: impl Fn(DropId) -> bool) -> Variant {
        let stays = |id| !self.variant.drops.contains_key(&id) && is_kept(id);
        let ladder = self.ladder.iter().flatten().copied();
        self.making(class, ladder.filter(|&id| !self.made_with(id).any(stays)))
    }

    /// `variant` with the drop `id` undone, and any less valued ones that it needs. `None` unless
    /// the fit made it, or if a more valued drop that the fit made leaves nothing to undo.
    pub fn undone(&self, variant: &Variant, id: DropId) -> Option<Variant> {
        let is_made = |id| self.is_made_by_fit(variant, id);
        (is_made(id) && self.holder(variant, id).is_none())
            .then(|| self.keeping(variant.class, |it| it == id || !is_made(it)))
    }

    /// A more valued drop that the fit made in `variant`, and that takes `id` along or overrides it.
    pub fn holder(&self, variant: &Variant, id: DropId) -> Option<DropId> {
        let takers = self.takes.iter().filter(|(_, takes)| takes.contains(&id)).map(|(by, _)| *by);
        let overriders = self.overridden.iter().filter(|(it, _)| *it == id).map(|(_, by)| *by);
        takers.chain(overriders).find(|&by| by > id && self.is_made_by_fit(variant, by))
    }

    fn is_made_by_fit(&self, variant: &Variant, id: DropId) -> bool {
        variant.drops.contains_key(&id) && !self.variant.drops.contains_key(&id)
    }

    fn making(&self, class: usize, ids: impl Iterator<Item = DropId>) -> Variant {
        let mut drops = self.variant.drops.clone();
        for id in ids.flat_map(|id| self.made_with(id)) {
            drops.entry(id).or_insert(Reason::Size);
        }
        Variant::new(class, drops)
    }

    fn made_with(&self, id: DropId) -> impl Iterator<Item = DropId> {
        with_taken(self.takes.get(&id).into_iter().flatten(), id)
    }
}
