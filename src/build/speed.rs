//! How fast a variant is on its device.

use std::borrow::Cow;

use super::measurer::Measurer;
use crate::diagnostic::Result;
use crate::fit::Speed;
use crate::load::Profile;
use crate::plan::Variant;
use crate::platform::{PackageFormat, Platform, Target};
use crate::play::count::{self, Processor};
use crate::store::Digest;

impl Measurer<'_> {
    /// `None` unless the device's speed is counted.
    pub fn speed(&self, profile: &Profile, variant: &Variant) -> Result<Option<Speed>> {
        let Some(perf) = profile.counted_perf() else { return Ok(None) };
        let processor = if profile.midlet().is_some() { Processor::Jvm } else { Processor::Wasm };
        let variant = Variant { squeezed: false, ..variant.clone() };
        let contents = self.contents(&interpretable(profile), &variant)?;
        let key = Digest::of_our_work(("work", &contents, &self.recordings));
        let count = || {
            let files = match processor {
                Processor::Jvm => self.packager.unpacked(&contents)?,
                Processor::Wasm => self.packager.without_page(&contents)?,
            };
            count::work(processor, &files, &self.recordings)
        };
        let work = self.works.get(key, || self.packager.cache.record_or(key, count))?;
        Ok(Some(Speed { work: work.total(), fps: work.fps(processor.rate(perf)) }))
    }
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
