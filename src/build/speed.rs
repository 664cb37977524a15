//! How fast a variant is on its device.

use std::borrow::Cow;
use std::sync::Arc;

use super::measurer::Measurer;
use crate::diagnostic::Result;
use crate::fit::{Speed, SpeedEstimate};
use crate::load::Profile;
use crate::plan::Variant;
use crate::platform::{PackageFormat, Platform, Target};
use crate::play::count::{self, Frames, Processor, Work};
use crate::store::Digest;
use crate::timings;

/// Beside an eighth of its own work, a drop may change that of other code by one part in so many.
const OTHER_WORK_SHARE: u64 = 200;

impl Measurer<'_> {
    /// `None` unless the device's speed is counted.
    pub fn speed(&self, profile: &Profile, variant: &Variant) -> Result<Option<Speed>> {
        let Some(perf) = profile.counted_perf() else { return Ok(None) };
        let frames = self.frames(profile, variant)?;
        Ok(Some(speed(frames.0[frames.slow_one()], perf, profile.min_fps)))
    }

    pub(super) fn frames(&self, profile: &Profile, variant: &Variant) -> Result<Arc<Frames>> {
        let processor = if profile.midlet().is_some() { Processor::Jvm } else { Processor::Wasm };
        let variant = Variant { squeezed: false, ..variant.clone() };
        let contents = self.contents(&interpretable(profile), &variant)?;
        let key = Digest::of_our_work(("frames", &contents, self.recordings_digest));
        let count = || {
            let _span = self.console.timed(timings::Work::Count, &profile.id);
            let files = match processor {
                Processor::Jvm => self.packager.unpacked(&contents)?,
                Processor::Wasm => self.packager.without_page(&contents)?,
            };
            count::frames(processor, &files, &self.recordings)
        };
        self.frames.get(key, || self.packager.cache.record_or(key, count).map(Arc::new))
    }
}

/// Frame by frame, each of the `changes` from one reference build to another is taken to change the
/// `measured` variant's work by as much.
pub(super) fn estimate(
    profile: &Profile,
    measured: &Frames,
    changes: &[[Arc<Frames>; 2]],
) -> Option<SpeedEstimate> {
    let (perf, mut frames) = (profile.counted_perf()?, measured.clone());
    let mut doubts = vec![0; frames.0.len()];
    for [from, to] in changes {
        if [from, to].iter().any(|it| it.0.len() != doubts.len()) {
            return None;
        }
        for (place, Work { step, picture }) in frames.0.iter_mut().enumerate() {
            let (from, to) = (from.0[place], to.0[place]);
            *step = (*step + to.step).saturating_sub(from.step);
            *picture = (*picture + to.picture).saturating_sub(from.picture);
            doubts[place] += from.total().abs_diff(to.total()) / 8 + *picture / OTHER_WORK_SHARE;
        }
    }
    let place = frames.slow_one();
    let (work, doubt) = (frames.0[place], doubts[place]);
    let fps = |picture| Work { picture, ..work }.fps(count::rate(perf));
    let fps = (fps(work.picture + doubt), fps(work.picture.saturating_sub(doubt)));
    Some(SpeedEstimate { likely: speed(work, perf, profile.min_fps), fps })
}

fn speed(work: Work, perf: f64, min_fps: u64) -> Speed {
    let rate = count::rate(perf);
    Speed { work: work.total(), work_limit: work.limit(rate, min_fps), fps: work.fps(rate) }
}

/// The same device, with code that an interpreter runs: a core is counted as wasm.
pub(super) fn interpretable(profile: &Profile) -> Cow<'_, Profile> {
    if profile.rust_target().is_wasm() {
        return Cow::Borrowed(profile);
    }
    Cow::Owned(Profile {
        platform: Platform::Web,
        target: Target::Configured,
        package: PackageFormat::Zip,
        shrink: false,
        wasm_opt: false,
        post: Vec::new(),
        files: Default::default(),
        ..profile.clone()
    })
}
