//! What `dropfit check` asks of a build, beside its budgets: that it runs, and that it is no worse
//! than the baseline.

mod baseline;
mod change;
pub mod github;
mod news;
mod shift;
mod smoke;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub use smoke::smoke_tests;

use crate::build::{Builder, Built, map_on_threads};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Gate, Growth, Inputs, Profile, Project};
use crate::plan::Variant;
use crate::report::some_of;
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
        let is_asked_for = path.is_some() || limit.is_some();
        let path = root.join(path.unwrap_or(DEFAULT_BASELINE.into()));
        let baseline = match path.exists() {
            true => Baseline::read(&path, root)?,
            false if is_to_be_written => Baseline::default(),
            false if is_asked_for => return Err(Baseline::missing(&path, root)),
            false => return Ok(None),
        };
        Ok(Some(Self { path, baseline, limit: limit.unwrap_or(DEFAULT_GROWTH) }))
    }

    pub fn compare(&self, builder: &Builder, inputs: &Inputs, built: &[Built]) -> Comparison {
        let baseline = &self.baseline;
        let known = Vec::from_iter(built.iter().filter_map(|built| {
            Some(((built.profile, built.shipped()?.0), baseline.entry(built.profile)?))
        }));
        let results = map_on_threads(&known, builder.jobs(), |&(device, entry)| {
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
        let warnings = self.doubts(builder, &inputs.profiles, built);
        Comparison { table: news.table(), warnings, errors }
    }

    /// Writes the baseline with `built` in place of what it had for those devices.
    pub fn update(mut self, builder: &Builder, inputs: &Inputs, built: &[Built]) -> Result<()> {
        let project = &inputs.project;
        let accepted = map_on_threads(built, builder.jobs(), |built| -> Result<_> {
            let variant @ Variant { class, drops } = built.measured()?.0;
            let (measure, parts) = builder.weigh(built.profile, variant)?;
            let entry = Entry {
                class: project.classes[*class].name.clone(),
                bytes: measure.bytes,
                unpacked: measure.unpacked,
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

    /// What the comparison could not cover, or may have been misled by.
    fn doubts(&self, builder: &Builder, profiles: &[Profile], built: &[Built]) -> Vec<Diagnostic> {
        let devices = built.iter().filter(|it| it.shipped().is_some()).map(|it| it.profile);
        let compilers = BTreeSet::from_iter(devices.clone().filter_map(|profile| {
            let then = &self.baseline.entry(profile)?.compiler;
            let now = builder.compiler_version(profile).ok().filter(|now| now != then)?;
            Some(format!("then: {then}\nnow:  {now}"))
        }));
        let mut doubts = Vec::from_iter((!compilers.is_empty()).then(|| {
            let message = "the baseline came from another compiler, which alone changes sizes";
            let help = "pin one in rust-toolchain.toml, or update the baseline with this one";
            compilers.into_iter().fold(Diagnostic::warning(message), Diagnostic::note).help(help)
        }));

        let new = devices.filter(|it| self.baseline.entry(it).is_none()).map(|it| it.id.clone());
        let differences =
            [("lacks", new.collect()), ("still has", self.baseline.strangers(profiles))];
        for (verb, ids) in differences.into_iter().filter(|(_, ids): &(_, Vec<_>)| !ids.is_empty())
        {
            let message = format!("the baseline {verb} {}", some_of(ids));
            doubts.push(Diagnostic::warning(message).help(UPDATE));
        }
        doubts
    }
}
