//! What the fit can ask about one device's variants.

use crate::load::DropId;
use crate::plan::Variant;

pub trait Measurements {
    /// What stops the fit, such as a full disk.
    type Error;

    /// Builds a variant. It may be asked twice for one.
    fn measure(&self, variant: &Variant) -> Result<Result<Cost, Unbuilt>, Self::Error>;

    /// Plays a variant that builds, on a device whose speed is counted.
    fn speed(&self, variant: &Variant) -> Result<Speed, Self::Error>;

    /// The size that `variant` would have, judged from one that was `measured`, with no compile of
    /// its own. `None` if it cannot be told, or if measuring takes no compile either.
    fn estimate(
        &self,
        measured: &Variant,
        variant: &Variant,
    ) -> Result<Option<Estimate>, Self::Error>;

    /// The same for its memory. It is asked only where the size could be told.
    fn estimate_memory(&self, _: &Variant, _: &Variant) -> Result<Option<Estimate>, Self::Error> {
        Ok(None)
    }

    /// Likewise for its speed.
    fn estimate_speed(
        &self,
        _: &Variant,
        _: &Variant,
    ) -> Result<Option<SpeedEstimate>, Self::Error> {
        Ok(None)
    }

    /// Whether a drop only takes out files, or code that can be estimated. Any other may make a
    /// package much larger, as Ogg does to a short sound.
    fn only_removes(&self, id: DropId) -> bool;

    /// The most bytes that any of the drops `ids`, which only remove, can add together.
    fn most_added(&self, ids: &[DropId]) -> Option<u64>;
}

/// What a variant was measured to take, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub size: u64,
    /// `None` where it cannot be known, which passes any limit.
    pub memory: Option<u64>,
}

/// Of the slowest frame in twenty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    pub work: u64,
    /// The most with which it would reach the device's `min_fps`.
    pub work_limit: u64,
    pub fps: u64,
}

/// Why a variant has no package. The fit goes on without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbuilt {
    TooLargeToLink,
    /// The linker had no room for its static variables.
    OverflowsRam,
    DoesNotCompile,
}

/// A size or a memory that is taken to be right to within its margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub bytes: u64,
    pub margin: u64,
}

impl Estimate {
    /// The least and the most that it allows.
    pub(super) fn bounds(self) -> (u64, u64) {
        (self.bytes.saturating_sub(self.margin), self.bytes + self.margin)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SpeedEstimate {
    pub likely: Speed,
    /// The fewest and the most frames a second that it allows.
    pub fps: (u64, u64),
}

/// How far the bytes of a drop's code may be from those that it took in the reference build.
pub fn margin(code_bytes: u64) -> u64 {
    128 + code_bytes / 8
}
