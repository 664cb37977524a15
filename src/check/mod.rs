//! What `dropfit check` asks of a build, beside its budgets: that it runs, and that it is no worse
//! than the baseline.

mod baseline;
mod boot;
mod change;
pub mod github;
mod news;
mod running;
mod shift;
mod smoke;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub use boot::boot_tests;
pub use smoke::smoke_tests;

use crate::build::{Builder, Built};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{Gate, Growth, Inputs, Profile, Project};
use crate::package::Memory;
use crate::plan::Variant;
use crate::report::some_of;
use crate::threads::map_on_threads;
use baseline::{Baseline, Entry};
use change::Change;
use news::News;

const DEFAULT_BASELINE: &str = "dropfit-baseline.json";
const DEFAULT_GROWTH: Growth = Growth::Percent(2.0);
const UPDATE: &str = "`dropfit check --update-baseline` brings it up to date";

/// A baseline, and the growth that is allowed beyond it.
pub struct Standard {
    pub path: PathBuf,
    baseline: Baseline,
    limit: Growth,
    /// Whether a device that only one of the baseline and the project has is an error.
    is_strict: bool,
}

/// How a build compares with the baseline.
#[derive(Default)]
pub struct Comparison {
    /// The devices that changed; empty if none did.
    pub table: String,
    pub warnings: Vec<Diagnostic>,
    pub errors: Vec<Error>,
}

impl Standard {
    /// By the `flags`, or else the project. There is none only if neither asks for one and the
    /// default file is not there. A baseline that `is_to_be_written` need not exist.
    pub fn find(flags: Gate, project: &Project, is_to_be_written: bool) -> Result<Option<Self>> {
        let root = &project.layout.root;
        let path = flags.baseline.or(project.gate.baseline.clone());
        let limit = flags.max_growth.or(project.gate.max_growth);
        let is_strict = flags.strict || project.gate.strict;
        let is_asked_for = path.is_some() || limit.is_some() || is_strict;
        let path = root.join(path.unwrap_or(DEFAULT_BASELINE.into()));
        let baseline = match path.try_exists().cannot("read", &path)? {
            true => Baseline::read(&path, root)?,
            false if is_to_be_written => Baseline::default(),
            false if path.is_symlink() => return Err(Baseline::broken_link(&path, root)),
            false if is_asked_for => return Err(Baseline::missing(&path, root)),
            false => return Ok(None),
        };
        Ok(Some(Self { path, baseline, limit: limit.unwrap_or(DEFAULT_GROWTH), is_strict }))
    }

    pub fn compare(&self, builder: &Builder, inputs: &Inputs, built: &[Built]) -> Comparison {
        let baseline = &self.baseline;
        let known = Vec::from_iter(built.iter().filter_map(|built| {
            Some(((built.profile, built.shipped()?.0), baseline.entry(built.profile)?))
        }));
        let results = map_on_threads(&known, builder.jobs, |&(device, entry)| {
            Change::measure(builder, device, (baseline, entry))
        });
        let mut errors = Vec::from_iter(results.iter().filter_map(|it| it.as_ref().err().cloned()));
        if inputs.profiles.iter().all(|profile| baseline.entry(profile).is_none()) {
            let error = Diagnostic::error("the baseline has none of this project's devices");
            errors.push(Error::input(
                error.help(format!("check that it is the right file; {UPDATE}")),
            ));
        }

        let news = News::new(results.iter().flatten(), self.limit, &inputs.project);
        errors.extend(news.faults().into_iter().map(Error::failed));
        let mut warnings = Vec::from_iter(self.other_compilers(builder, built));
        warnings.extend(news.thinned());
        for message in self.mismatches(&inputs.profiles, built) {
            match self.is_strict {
                true => errors.push(Error::failed(Diagnostic::error(message).help(UPDATE))),
                false => warnings.push(Diagnostic::warning(message).help(UPDATE)),
            }
        }
        Comparison { table: news.table(), warnings, errors }
    }

    /// Writes the baseline with `built` in place of what it had for those devices.
    pub fn update(mut self, builder: &Builder, inputs: &Inputs, built: &[Built]) -> Result<()> {
        let project = &inputs.project;
        let accepted = map_on_threads(built, builder.jobs, |built| -> Result<_> {
            let variant @ Variant { class, drops, .. } = built.measured()?.0;
            let (measure, parts) = builder.measurer.weigh(built.profile, variant)?;
            let entry = Entry {
                class: project.classes[*class].name.clone(),
                bytes: measure.bytes,
                unpacked: measure.unpacked,
                served: measure.served,
                memory: measure
                    .memory
                    .as_ref()
                    .filter(|_| built.profile.measured)
                    .map(Memory::bytes),
                work: builder.measurer.speed(built.profile, variant)?.map(|it| it.work),
                dropped: drops.keys().map(|&id| project.drops[id].name.clone()).collect(),
                compiler: builder.compiler_version(built.profile)?,
                package: format!("{:.12}", measure.digest),
            };
            Ok((built.profile, entry, parts))
        });
        for result in accepted {
            let (profile, entry, parts) = result?;
            self.baseline.accept(profile, entry, &parts);
        }
        self.baseline.write(&self.path, &inputs.profiles)
    }

    /// The warning for a baseline whose sizes are those of another compiler.
    fn other_compilers(&self, builder: &Builder, built: &[Built]) -> Option<Diagnostic> {
        let devices = built.iter().filter(|it| it.shipped().is_some()).map(|it| it.profile);
        let compilers = BTreeSet::from_iter(devices.filter_map(|profile| {
            let then = &self.baseline.entry(profile)?.compiler;
            let now = builder.compiler_version(profile).ok().filter(|now| now != then)?;
            Some(format!("then: {then}\nnow:  {now}"))
        }));
        (!compilers.is_empty()).then(|| {
            let message = "the baseline came from another compiler, which alone changes sizes";
            let help = "pin one in rust-toolchain.toml, or update the baseline with this one";
            compilers.into_iter().fold(Diagnostic::warning(message), Diagnostic::note).help(help)
        })
    }

    /// Names the devices that got a package and are not in the baseline, and those in it that have
    /// no profile. Neither kind can be compared.
    fn mismatches(&self, profiles: &[Profile], built: &[Built]) -> impl Iterator<Item = String> {
        let shipped = built.iter().filter(|it| it.shipped().is_some());
        let new = shipped.filter(|it| self.baseline.entry(it.profile).is_none());
        let new = Vec::from_iter(new.map(|it| &it.profile.id));
        let gone = self.baseline.strangers(profiles);
        let lacks = (!new.is_empty()).then(|| format!("the baseline lacks {}", some_of(new)));
        let still_has = (!gone.is_empty())
            .then(|| format!("the baseline still has {}, with no profile", some_of(gone)));
        lacks.into_iter().chain(still_has)
    }
}
