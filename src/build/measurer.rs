//! Builds and measures any variant for any device, and each distinct one only once in a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::code;
use super::tuning::{self, Choice, StepSaving, Tuning};
use crate::compile::{Artifact, Compiler, Failure, Origin, PASSES, WASM_OPT_FAILED};
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Result};
use crate::load::{DropId, Profile, Recording};
use crate::package::{Breakdown, Contents, File, Measure, Package, Packager, Parts};
use crate::plan::{CodeSettings, Settings, Variant};
use crate::play::count::Frames;
use crate::store::{Digest, Memo};
use crate::timings::Work;

pub struct Measurer<'a> {
    pub(super) compiler: Compiler<'a>,
    pub(super) packager: Packager<'a>,
    /// These three by [`CodeSettings`].
    tunings: Memo<Digest, Result<Arc<Tuning>>>,
    artifacts: Memo<Digest, Result<Artifact>>,
    code_bytes: Memo<Digest, Result<u64>>,
    /// These two by [`Contents`].
    measures: Memo<Digest, Result<Arc<Measure>>>,
    parts: Memo<Digest, Result<Arc<Breakdown>>>,
    /// By their names. Empty unless a device's speed is counted.
    pub(super) recordings: Vec<(String, Recording)>,
    pub(super) recordings_digest: Digest,
    /// By [`Contents`] and those.
    pub(super) frames: Memo<Digest, Result<Arc<Frames>>>,
    assembled: AtomicUsize,
    pub(super) console: &'a Console,
}

impl<'a> Measurer<'a> {
    pub(super) fn new(
        compiler: Compiler<'a>,
        packager: Packager<'a>,
        recordings: Vec<(String, Recording)>,
        console: &'a Console,
    ) -> Self {
        let (tunings, artifacts, code_bytes, measures, parts, frames, assembled) =
            Default::default();
        Self {
            compiler,
            packager,
            tunings,
            artifacts,
            code_bytes,
            measures,
            parts,
            recordings_digest: Digest::of(&recordings),
            recordings,
            frames,
            assembled,
            console,
        }
    }

    /// How many packages had to be put together to be measured.
    pub(super) fn assembled(&self) -> usize {
        self.assembled.load(Ordering::Relaxed)
    }

    pub fn measure(&self, profile: &Profile, variant: &Variant) -> Result<Arc<Measure>> {
        self.measure_with_code_of(profile, variant, variant)
    }

    /// The package of `variant` as it would be with the code of an `other`.
    pub(super) fn measure_with_code_of(
        &self,
        profile: &Profile,
        variant: &Variant,
        other: &Variant,
    ) -> Result<Arc<Measure>> {
        Ok(self.measured(profile, variant, other)?.1)
    }

    /// Where the bytes of a variant's package are.
    pub fn parts(&self, profile: &Profile, variant: &Variant) -> Result<Parts> {
        Ok(self.breakdown(profile, variant)?.stored.clone())
    }

    /// The same, both as they are stored and before compression.
    pub(super) fn breakdown(&self, profile: &Profile, variant: &Variant) -> Result<Arc<Breakdown>> {
        let (contents, measure) = self.measured(profile, variant, variant)?;
        self.breakdown_of(&contents, &measure)
    }

    fn breakdown_of(&self, contents: &Contents, measure: &Measure) -> Result<Arc<Breakdown>> {
        let key = Digest::of_our_work(("parts", contents, measure.digest));
        let find = || {
            let _span = self.console.timed(Work::Package, "find the parts");
            self.packager.breakdown(contents, measure.bytes)
        };
        self.parts.get(key, || self.packager.cache.record_or(key, find).map(Arc::new))
    }

    /// A variant's package as it is whatever the budget, so that two of them can be compared.
    pub fn weigh(&self, profile: &Profile, variant: &Variant) -> Result<(Arc<Measure>, Parts)> {
        let variant = Variant { squeezed: false, ..variant.clone() };
        let contents = self.contents(profile, &variant)?.whole();
        let measure = self.measure_contents(&contents)?;
        let parts = self.breakdown_of(&contents, &measure)?.stored.clone();
        Ok((measure, parts))
    }

    /// A variant's package, as the file that ships.
    pub fn package(&self, profile: &Profile, variant: &Variant) -> Result<Package> {
        let (contents, measure) = self.measured(profile, variant, variant)?;
        let package = self.packager.assemble(&contents)?;
        // Were another machine's result to differ from ours, the next run must not meet it again.
        if package.measure.digest != measure.digest {
            self.packager.cache.put_record(Digest::of_our_work(&contents), &package.measure)?;
        }
        Ok(package)
    }

    /// The files of a variant's package.
    pub fn unpacked(&self, profile: &Profile, variant: &Variant) -> Result<Vec<File>> {
        let contents = match profile.platform.has_page() {
            // A page's files are compressed, and must be those that were measured.
            true => self.measured(profile, variant, variant)?.0,
            false => self.contents(profile, variant)?,
        };
        self.packager.unpacked(&contents)
    }

    /// Cargo's name for a variant's main file.
    pub(super) fn artifact_name(&self, profile: &Profile, variant: &Variant) -> Result<String> {
        Ok(self.artifact(&self.settings(profile, variant).code)?.main.name)
    }

    /// What a variant's compiled files add to the size that the budget applies to.
    pub(super) fn code_bytes(&self, profile: &Profile, variant: &Variant) -> Result<u64> {
        let code = self.settings(profile, variant).code;
        let count = || self.packager.code_bytes(&self.artifact(&code)?, code.counting);
        self.code_bytes.get(Digest::of(&code), count)
    }

    /// The bytes of code that a drop saves in the reference build, which makes only the drops in
    /// `base`. One that does not compile alone may still do so with others, so that is no error.
    pub(super) fn code_cost(&self, profile: &Profile, base: &[DropId], id: DropId) -> Option<i64> {
        let [with, without] = self.references(0, base, id);
        let bytes = |variant| self.code_bytes(profile, variant).ok();
        bytes(&with)?.checked_signed_diff(bytes(&without)?)
    }

    /// The same for the memory that this code takes, beside the assets of any `carrier`.
    pub(super) fn memory_cost(
        &self,
        profile: &Profile,
        base: &[DropId],
        id: DropId,
        carrier: &Variant,
    ) -> Option<i64> {
        let [with, without] = self.references(0, base, id).map(|code| {
            Some(self.measure_with_code_of(profile, carrier, &code).ok()?.memory.as_ref()?.bytes())
        });
        with?.checked_signed_diff(without?)
    }

    /// The reference build, and the same with the drop `id`.
    pub(super) fn references(&self, class: usize, base: &[DropId], id: DropId) -> [Variant; 2] {
        let making = |id| base.iter().copied().chain(id);
        [None, Some(id)].map(|id| Variant::without(self.packager.project, class, making(id)))
    }

    /// Each step that was tried to make a variant's code smaller.
    pub(super) fn savings(&self, profile: &Profile, variant: &Variant) -> Result<Vec<StepSaving>> {
        let code = self.settings(profile, variant).code;
        let Tuning { choice, savings, .. } = &*self.tuning(&code)?;
        let choice = Choice { wasm_opt: None, self_unpacking: false, ..choice.clone() };
        let artifact = code::compile(&code, &choice, &self.compiler, &self.packager)?;
        let count = |artifact| self.packager.code_bytes(artifact, code.counting);
        let mut steps = Vec::new();
        if let Some(unstripped) = &artifact.unstripped() {
            let bytes = count(unstripped)?.checked_sub(count(&artifact)?);
            steps.push(StepSaving { step: "symbols taken out".to_owned(), bytes });
        }
        Ok([steps, savings.clone()].concat())
    }

    /// The name and the bytes of a variant's artifact with its symbols, if we took them out.
    pub(super) fn unstripped(
        &self,
        profile: &Profile,
        variant: &Variant,
    ) -> Result<Option<(String, Vec<u8>)>> {
        let unstripped = self.artifact(&self.settings(profile, variant).code)?.unstripped();
        unstripped
            .map(|it| Ok((it.main.name.clone(), it.main.bytes(self.packager.cache)?)))
            .transpose()
    }

    /// What would keep a variant's package from starting, as far as that shows without running it.
    pub(super) fn flaws(&self, profile: &Profile, variant: &Variant) -> Result<Vec<Diagnostic>> {
        let settings = self.settings(profile, variant);
        let artifact = self.artifact(&settings.code)?;
        let libraries = lacking_libraries(&artifact, &settings);
        let contents = self.packager.describe(&settings, artifact)?;
        let must_start = profile.boot || profile.platform.has_page();
        let flaws = self.packager.flaws(&settings, contents)?.into_iter();
        let flaws = flaws.filter_map(|flaw| flaw.diagnostic(must_start));
        Ok(libraries.into_iter().chain(flaws).collect())
    }

    fn settings<'p>(&'p self, profile: &'p Profile, variant: &Variant) -> Settings<'p> {
        Settings::of(self.packager.project, profile, variant)
    }

    fn artifact(&self, settings: &CodeSettings) -> Result<Artifact> {
        self.artifacts.get(Digest::of(settings), || {
            code::compile(settings, &self.tuning(settings)?.choice, &self.compiler, &self.packager)
        })
    }

    fn tuning(&self, settings: &CodeSettings) -> Result<Arc<Tuning>> {
        let project = self.packager.project;
        let reference = settings.reference(project);
        self.tunings.get(Digest::of(&reference), || {
            let is_wasm = self.compiler.makes_wasm(&reference.target)?;
            let search =
                |build| tuning::search(build, project, is_wasm, |it| self.try_out(build, it));
            let tuning = search(&reference)?;
            // The whole game may be too large to link, however it is compiled.
            Ok(Arc::new(if tuning.is_blind {
                search(&reference.leanest(project))?
            } else {
                tuning
            }))
        })
    }

    /// The bytes of a `build` with a `choice`, or `None` if it cannot be made so.
    fn try_out(&self, build: &CodeSettings, choice: &Choice) -> Result<Option<u64>> {
        // Some of wasm-opt's passes cannot handle every module.
        let is_unusual = choice.wasm_opt.is_some_and(|passes| passes != PASSES[0]);
        match code::compile(build, choice, &self.compiler, &self.packager) {
            Ok(artifact) => self.packager.code_bytes(&artifact, build.counting).map(Some),
            Err(error) if Failure::of(&error).is_some() => Ok(None),
            Err(error) if is_unusual && error.diagnostics[0].message == WASM_OPT_FAILED => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn contents(&self, profile: &Profile, variant: &Variant) -> Result<Contents> {
        let settings = self.settings(profile, variant);
        self.packager.describe(&settings, self.artifact(&settings.code)?)
    }

    /// The package of `variant` with the `code` of that or another. Compressing in pieces costs a few
    /// bytes, so it is not done anywhere near the budget, where they could cost a drop.
    fn measured(
        &self,
        profile: &Profile,
        variant: &Variant,
        code: &Variant,
    ) -> Result<(Contents, Arc<Measure>)> {
        let artifact = self.artifact(&self.settings(profile, code).code)?;
        let contents = self.packager.describe(&self.settings(profile, variant), artifact)?;
        let measure = self.measure_contents(&contents)?;
        let is_near = |budget: u64| measure.size(profile.budget_on).abs_diff(budget) <= budget / 8;
        if !(measure.is_in_pieces && profile.budget.is_some_and(is_near)) {
            return Ok((contents, measure));
        }
        let contents = contents.whole();
        let measure = self.measure_contents(&contents)?;
        Ok((contents, measure))
    }

    fn measure_contents(&self, contents: &Contents) -> Result<Arc<Measure>> {
        let key = Digest::of_our_work(contents);
        self.measures.get(key, || {
            let assemble = || {
                let _span = self.console.timed(Work::Package, "measure");
                let package = self.packager.assemble(contents)?;
                self.assembled.fetch_add(1, Ordering::Relaxed);
                Ok(package.measure)
            };
            self.packager.cache.record_or(key, assemble).map(Arc::new)
        })
    }
}

/// One for each shared library that the variant's code needs and its package lacks. It is only a
/// warning where the device may have the library.
fn lacking_libraries(artifact: &Artifact, settings: &Settings) -> Vec<Diagnostic> {
    let (Artifact { main, needs, .. }, files) = (artifact, &settings.files);
    let is_packed = |name: &str| files.keys().any(|it| it.rsplit('/').next() == Some(name));
    let lacking = needs.iter().filter(|(name, _)| !is_packed(name)).map(|(name, origin)| {
        let fault = format!("it needs the shared library {name}, which the package lacks");
        let diagnostic = match origin {
            Origin::Build => Diagnostic::error(format!("{} would not start: {fault}", main.name)),
            Origin::SearchFolder => {
                Diagnostic::warning(format!("{} may not start: {fault}", main.name))
            }
        };
        diagnostic.help(format!(
            "link the library statically: a Rust crate needs \"rlib\" in its `crate-type`\n\
             or ship it with files.\"{name}\" = \"PATH\", where the program looks for it"
        ))
    });
    lacking.collect()
}
