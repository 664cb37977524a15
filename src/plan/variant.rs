//! A version of the game: a class, and the drops that it makes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::load::{DropId, Project, Quality};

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

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::Profile => "profile",
            Self::Capability => "capability",
            Self::Memory => "memory",
            Self::Speed => "speed",
            Self::Size => "size",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// A position in [`Project::classes`].
    pub class: usize,
    pub drops: BTreeMap<DropId, Reason>,
    /// Whether far more time is spent on a slightly smaller zip.
    pub squeezed: bool,
}

impl Variant {
    pub fn new(class: usize, drops: BTreeMap<DropId, Reason>) -> Self {
        Self { class, drops, squeezed: false }
    }

    /// The variant that makes `drops`, and those that they take with them.
    pub fn without(
        project: &Project,
        class: usize,
        drops: impl IntoIterator<Item = DropId>,
    ) -> Self {
        let drops = drops.into_iter().flat_map(|id| with_taken(&project.drops[id].takes, id));
        let mut variant = Self::new(class, BTreeMap::new());
        variant.drops.extend(drops.map(|id| (id, Reason::Size)));
        variant
    }

    /// Whether it is the one that keeps the most valued of the drops in which the two differ.
    pub fn is_richer_than(&self, other: &Self) -> bool {
        self.drops.keys().rev().lt(other.drops.keys().rev())
    }

    /// The drops that only one of the two makes.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = DropId> {
        let only_ours = self.drops.keys().filter(|id| !other.drops.contains_key(id));
        only_ours.chain(other.drops.keys().filter(|id| !self.drops.contains_key(id))).copied()
    }
}

pub(super) fn with_taken<'a>(
    takes: impl IntoIterator<Item = &'a DropId>,
    id: DropId,
) -> impl Iterator<Item = DropId> {
    takes.into_iter().copied().chain([id])
}

/// Each drop that only lowers a quality, with each later one that lowers it as far in the same
/// files. Once `colors = 16` is in force, `colors = 256` changes nothing.
pub fn overridden(project: &Project) -> impl Iterator<Item = (DropId, DropId)> {
    let lowering =
        project.drops.iter().enumerate().filter(|(_, it)| it.quality != Quality::default());
    let only_lowering = lowering
        .clone()
        .filter(|(_, it)| !it.changes_code() && it.assets.is_empty() && it.stub.is_empty());
    only_lowering.flat_map(move |(id, drop)| {
        lowering.clone().filter_map(move |(by, later)| {
            let has_its_files = (later.only.as_ref())
                .is_none_or(|files| drop.only.as_ref().is_some_and(|it| it.is_subset(files)));
            let is_as_low = later.quality.lowest(drop.quality) == later.quality;
            (by > id && has_its_files && is_as_low).then_some((id, by))
        })
    })
}
