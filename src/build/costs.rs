//! What each drop saves on a device, found by building the game with it and without it.

use std::ops::Sub;

use super::builder::Builder;
use crate::diagnostic::{Error, Result};
use crate::load::{BudgetOn, DropId, Profile};
use crate::package::{Memory, PartKind};
use crate::plan::Variant;
use crate::threads::map_on_threads;

/// Turning off a feature that gates nothing still moves the code's size by a few bytes.
pub const NOISE: i64 = 32;

#[derive(Clone, Copy)]
pub struct Bytes {
    pub code: i64,
    pub assets: i64,
    /// `None` where it cannot be known.
    pub memory: Option<i64>,
    /// The instructions of a frame, where speed is counted.
    pub work: Option<i64>,
}

impl Bytes {
    fn is_nothing(self) -> bool {
        self.code + self.assets <= NOISE
            && self.memory.unwrap_or(0) <= 0
            && self.work.unwrap_or(0) <= NOISE
    }
}

impl Sub for Bytes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let less = |ours: Option<i64>, theirs: Option<i64>| Some(ours? - theirs?);
        Self {
            code: self.code - other.code,
            assets: self.assets - other.assets,
            memory: less(self.memory, other.memory),
            work: less(self.work, other.work),
        }
    }
}

pub enum Saving {
    Alone(Bytes),
    /// It is the drop of a stand-in, which only the drops above it bring into play.
    AfterTheOthers(Bytes),
    Nothing(Bytes),
    /// The profile always makes it.
    AlwaysMade,
    Failed(Error),
}

impl Builder<'_> {
    /// The whole game in `class`, with only the drops that it always makes, and each drop's saving.
    pub fn costs(&self, profile: &Profile, class: usize) -> Result<(Bytes, Vec<Saving>)> {
        self.require_target(profile)?;
        let project = self.project();
        let without = |drops: &[DropId]| {
            let asked = profile.drop.iter().chain(drops).copied();
            Variant::without(project, class, asked.chain(profile.required_drops(&project.drops)))
        };
        let saved = |id, others: &[DropId]| -> Result<Bytes> {
            let after = without(&[others, &[id]].concat());
            Ok(self.bytes(profile, &without(others))? - self.bytes(profile, &after)?)
        };
        let whole = without(&[]);
        let ids = Vec::from_iter(0..project.drops.len());
        let saving = |id| -> Result<Saving> {
            if whole.drops.contains_key(&id) {
                return Ok(Saving::AlwaysMade);
            }
            let alone = saved(id, &[])?;
            if !alone.is_nothing() {
                return Ok(Saving::Alone(alone));
            }
            let later = saved(id, &ids[..id])?;
            Ok(if later.is_nothing() {
                Saving::Nothing(alone)
            } else {
                Saving::AfterTheOthers(later)
            })
        };
        let bytes = self.bytes(profile, &whole)?;
        Ok((
            bytes,
            map_on_threads(&ids, self.jobs, |&id| saving(id).unwrap_or_else(Saving::Failed)),
        ))
    }

    fn bytes(&self, profile: &Profile, variant: &Variant) -> Result<Bytes> {
        let measure = self.measurer.measure(profile, variant)?;
        let mut code = self.measurer.code_bytes(profile, variant)?;
        if profile.embeds() && profile.budget_on == BudgetOn::Package {
            code =
                code.saturating_sub(self.measurer.parts(profile, variant)?.total(PartKind::Asset));
        }
        Ok(Bytes {
            code: code.cast_signed(),
            assets: measure.size(profile.budget_on).saturating_sub(code).cast_signed(),
            memory: measure.memory.as_ref().map(Memory::bytes).map(u64::cast_signed),
            work: self.measurer.speed(profile, variant)?.map(|it| it.work.cast_signed()),
        })
    }
}
