//! How fast a variant is on its device.

use std::borrow::Cow;
use std::sync::Arc;

use super::measurer::Measurer;
use crate::diagnostic::Result;
use crate::fit::{Speed, SpeedEstimate};
use crate::load::{DropId, Profile};
use crate::plan::Variant;
use crate::platform::{PackageFormat, Platform, Target};
use crate::play::count::{self, Frames, Processor, Work};
use crate::store::Digest;

/// Beside an eighth of its own work, a drop may change that of other code by one part in so many.
const OTHER_WORK_SHARE: u64 = 200;

impl Measurer<'_> {
    /// `None` unless the device's speed is counted.
    pub fn speed(&self, profile: &Profile, variant: &Variant) -> Result<Option<Speed>> {
        let frames = profile.counted_perf().map(|_| self.frames(profile, variant)).transpose()?;
        Ok(frames.and_then(|it| speed(it.0[it.slow_one()], profile)))
    }

    /// Frame by frame, each drop by which `variant` differs from the `measured` one is taken to save
    /// the work that it saves in the reference build, which makes the drops in `base`.
    pub(super) fn estimate_speed(
        &self,
        profile: &Profile,
        base: &[DropId],
        [measured, variant]: [&Variant; 2],
    ) -> Option<SpeedEstimate> {
        let mut frames = Frames::clone(&*self.frames(profile, measured).ok()?);
        let mut doubts = vec![0; frames.0.len()];
        for id in measured.differences(variant) {
            let [with, without] = self.references(variant.class, base, id);
            let (from, to) =
                if variant.drops.contains_key(&id) { (with, without) } else { (without, with) };
            let (from, to) = (self.frames(profile, &from).ok()?, self.frames(profile, &to).ok()?);
            if [&from, &to].iter().any(|it| it.0.len() != doubts.len()) {
                return None;
            }
            for (place, Work { step, picture }) in frames.0.iter_mut().enumerate() {
                let (from, to) = (from.0[place], to.0[place]);
                *step = (*step + to.step).saturating_sub(from.step);
                *picture = (*picture + to.picture).saturating_sub(from.picture);
                doubts[place] +=
                    from.total().abs_diff(to.total()) / 8 + *picture / OTHER_WORK_SHARE;
            }
        }
        let place = frames.slow_one();
        let (work, doubt) = (frames.0[place], doubts[place]);
        let fps = |picture| Some(speed(Work { picture, ..work }, profile)?.fps);
        let fps = (fps(work.picture + doubt)?, fps(work.picture.saturating_sub(doubt))?);
        Some(SpeedEstimate { likely: speed(work, profile)?, fps })
    }

    pub(super) fn frames(&self, profile: &Profile, variant: &Variant) -> Result<Arc<Frames>> {
        let processor = if profile.midlet().is_some() { Processor::Jvm } else { Processor::Wasm };
        let variant = Variant { squeezed: false, ..variant.clone() };
        let contents = self.contents(&interpretable(profile), &variant)?;
        let key = Digest::of_our_work(("frames", &contents, &self.recordings));
        let count = || {
            let files = match processor {
                Processor::Jvm => self.packager.unpacked(&contents)?,
                Processor::Wasm => self.packager.without_page(&contents)?,
            };
            count::frames(processor, &files, &self.recordings)
        };
        self.frames.get(key, || self.packager.cache.record_or(key, count).map(Arc::new))
    }
}

fn speed(work: Work, profile: &Profile) -> Option<Speed> {
    let rate = count::rate(profile.counted_perf()?);
    let work_limit = work.limit(rate, profile.min_fps);
    Some(Speed { work: work.total(), work_limit, fps: work.fps(rate) })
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
