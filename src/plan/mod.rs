//! Turns a profile into a class, levels and drops. Nothing here does I/O.

mod features;
mod levels;
mod shard;
#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use features::Features;
pub use levels::{level, prefix_len};
pub use shard::Shard;

use crate::load::{Axis, Class, DropId, Profile, Project, Range, Screen};

/// Why a drop was made. Where several reasons hold, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Profile,
    Capability,
    Memory,
    Speed,
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    pub memory: u8,
    pub speed: u8,
    /// `None` until packages have been measured.
    pub size: Option<u8>,
}

/// A version of the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// A position in [`Project::classes`].
    pub class: usize,
    pub drops: BTreeMap<DropId, Reason>,
}

impl Variant {
    /// The variant that makes `drops`, and those that they take with them.
    pub fn without(
        project: &Project,
        class: usize,
        drops: impl IntoIterator<Item = DropId>,
    ) -> Self {
        let drops = drops.into_iter().flat_map(|id| with_taken(&project.drops[id].takes, id));
        Self { class, drops: drops.map(|id| (id, Reason::Size)).collect() }
    }

    /// The drops that only one of the two makes.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = DropId> {
        let only_ours = self.drops.keys().filter(|id| !other.drops.contains_key(id));
        only_ours.chain(other.drops.keys().filter(|id| !self.drops.contains_key(id))).copied()
    }
}

/// What is known of a device's build before anything is measured.
#[derive(Clone, Debug)]
pub struct Plan {
    pub levels: Levels,
    /// The most game that the device can get.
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
}

impl Plan {
    pub fn new(project: &Project, profile: &Profile) -> Self {
        let pinned = |axis| profile.levels.get(&axis).copied();
        let level_of = |axis, value: Option<f64>, range: Range| {
            pinned(axis).unwrap_or_else(|| value.map_or(0, |value| level(value, range)))
        };
        let levels = Levels {
            memory: level_of(Axis::Memory, profile.memory.map(|it| it as f64), project.memory),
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

        let mut drops = BTreeMap::new();
        let mut make = |reason, ids: &mut dyn Iterator<Item = DropId>| {
            let ids = ids.filter(|id| !profile.keep.contains(id));
            for id in ids.flat_map(|id| with_taken(&project.drops[id].takes, id)) {
                drops.entry(id).or_insert(reason);
            }
        };
        make(Reason::Profile, &mut profile.drop.iter().copied());
        make(Reason::Capability, &mut { unsupported });
        make(Reason::Memory, &mut lost(Axis::Memory, levels.memory));
        make(Reason::Speed, &mut lost(Axis::Speed, levels.speed));
        make(Reason::Size, &mut lost(Axis::Size, levels.size.unwrap_or(0)));

        let class = profile.class.unwrap_or_else(|| class_for(profile.screen, &project.classes));
        let may_fall = profile.class.is_none() && project.art_side.is_some();
        Self {
            levels,
            variant: Variant { class, drops },
            lowest_class: if may_fall { 0 } else { class },
            ladder: ladder(Axis::Size)
                .map(|id| (!profile.keep.contains(&id)).then_some(id))
                .collect(),
            budget: profile.budget,
            memory_ladder: ladder(Axis::Memory)
                .skip(lost(Axis::Memory, levels.memory).count())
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
        }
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
        let mut drops = self.variant.drops.clone();
        for id in self.ladder[..steps].iter().flatten().flat_map(|&id| self.made_with(id)) {
            drops.entry(id).or_insert(Reason::Size);
        }
        Variant { class, drops }
    }

    /// `variant` with the drop `id` undone, if the fit made it and no other drop takes it along.
    pub fn undone(&self, variant: &Variant, id: DropId) -> Option<Variant> {
        let is_taken = self
            .takes
            .iter()
            .any(|(by, takes)| takes.contains(&id) && variant.drops.contains_key(by));
        let mut richer = variant.clone();
        let was_made = richer.drops.remove(&id).is_some() && !self.variant.drops.contains_key(&id);
        (was_made && !is_taken).then_some(richer)
    }

    fn made_with(&self, id: DropId) -> impl Iterator<Item = DropId> {
        with_taken(self.takes.get(&id).into_iter().flatten(), id)
    }
}

fn with_taken<'a>(
    takes: impl IntoIterator<Item = &'a DropId>,
    id: DropId,
) -> impl Iterator<Item = DropId> {
    takes.into_iter().copied().chain([id])
}

/// The largest class whose side fits on the screen, or else the smallest.
fn class_for(screen: Screen, classes: &[Class]) -> usize {
    classes.iter().rposition(|class| class.side <= screen.shorter_side()).unwrap_or(0)
}
