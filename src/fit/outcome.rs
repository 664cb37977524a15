//! What a fit found, and the steps by which it did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::measurements::{Estimate, Speed, Unbuilt};
use crate::load::{DropId, Range};
use crate::plan::{Plan, Variant};

#[derive(Debug)]
pub struct Fit {
    /// The variant to ship, or the one that came nearest if none fits.
    pub variant: Variant,
    /// The size level in that variant's class: pinned, or interpolated between measurements.
    pub level: u8,
    /// The sizes that it was interpolated between, if the full package was built and did not fit.
    pub sizes: Option<Range>,
    /// The memory level: the plan's, or else interpolated between measurements.
    pub memory_level: u8,
    /// Those measurements, if the full game was built and took too much.
    pub memories: Option<Range>,
    pub overrun: Option<Overrun>,
    /// The variant's, if it was counted.
    pub speed: Option<Speed>,
    /// For each of its drops that the fit tried to put back, what that came to.
    pub undone: BTreeMap<DropId, Step>,
}

impl Fit {
    /// With the levels that are known before anything is measured.
    pub(super) fn new(plan: &Plan, variant: Variant, overrun: Option<Overrun>) -> Self {
        let (level, memory_level) =
            (plan.levels.size.unwrap_or(0), plan.levels.memory.unwrap_or(0));
        Self {
            variant,
            level,
            sizes: None,
            memory_level,
            memories: None,
            overrun,
            speed: None,
            undone: BTreeMap::new(),
        }
    }

    pub fn fits(&self) -> bool {
        self.overrun.is_none()
    }
}

/// Each is looked at only once those after it hold, so a variant that is over in an earlier one
/// came nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Speed,
    Memory,
    Size,
}

/// A limit that is broken. Of two, the lesser is the nearer miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overrun {
    pub limit: Limit,
    /// In bytes, or in frames a second.
    pub excess: u64,
}

impl Overrun {
    /// Of a variant that has no package.
    pub(super) const UNBUILT: Self = Self { limit: Limit::Size, excess: u64::MAX };
}

/// One thing that the fit found out. They are kept in order, for `explain`.
#[derive(Clone, Debug)]
pub struct Step {
    pub question: Question,
    pub variant: Variant,
    pub answer: Answer,
    /// These two only on a device that is `measured`. They are estimates if the answer is one.
    pub memory: Option<u64>,
    pub speed: Option<Speed>,
    /// Whether the answer is for the package compressed harder, since it was a little too large.
    pub was_squeezed: bool,
}

impl Step {
    pub(super) fn new(question: Question, variant: Variant, answer: Answer) -> Self {
        Self { question, variant, answer, memory: None, speed: None, was_squeezed: false }
    }

    /// The first limit that its variant breaks for sure. Its answer must be a size.
    pub fn overrun(&self, plan: &Plan) -> Option<Overrun> {
        let Some((size, _)) = self.answer.bounds() else { return Some(Overrun::UNBUILT) };
        let beyond = |limit, more: Option<u64>, less: Option<u64>| {
            Some(Overrun { limit, excess: more?.checked_sub(less?).filter(|it| *it > 0)? })
        };
        beyond(Limit::Size, Some(size), plan.budget)
            .or(beyond(Limit::Memory, self.memory, plan.memory))
            .or(beyond(Limit::Speed, plan.min_fps(), self.speed.map(|it| it.fps)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Does it fit with no drop for size?
    Full,
    /// With all of them?
    Bare,
    /// With so many of the size ladder?
    Prefix(usize),
    /// With the drops up to this one, but for those that a later one needs?
    Sparing(DropId),
    /// With this drop undone?
    PutBack(DropId),
    /// Does the variant that estimates led to really fit?
    Proof,
    /// Does the bare package fit if it is compressed harder?
    Squeezed,
    /// Is it within the device's memory?
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Measured(u64),
    Estimated(Estimate),
    Unbuilt(Unbuilt),
}

impl Answer {
    /// The least and the most bytes that it allows.
    pub(super) fn bounds(self) -> Option<(u64, u64)> {
        match self {
            Self::Measured(size) => Some((size, size)),
            Self::Estimated(it) => Some(it.bounds()),
            Self::Unbuilt(_) => None,
        }
    }
}
