//! What `dropfit check` asks of a build, beside its budgets: that it runs, and that it is no worse
//! than the baseline.

mod baseline;
mod change;
pub mod github;
mod shift;
mod smoke;

use std::path::PathBuf;

pub use smoke::smoke_tests;

use crate::build::{Builder, Built, map_on_threads};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Gate, Growth, Inputs, Profile, Project};
use crate::plan::Variant;
use crate::report::{first_of, group_by, some_of};
use crate::text::Align::{Left, Right};
use crate::text::{self, counted, grouped};
use baseline::{Baseline, Entry};
use change::Change;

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

        let news = results.iter().flatten().filter(|change| change.is_news());
        let mut alike = group_by(news, |change| (change.shift, change.sizes));
        alike.sort_by_key(|changes| !changes[0].fails(self.limit));
        errors.extend(self.faults(&alike, &inputs.project).map(Error::failed));
        let warnings = self.doubts(builder, &inputs.profiles, built);
        Comparison { table: self.table(&alike, &inputs.project), warnings, errors }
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

    /// One error for each group of devices that changed `alike`, and for the worse.
    fn faults(
        &self,
        alike: &[Vec<&Change>],
        project: &Project,
    ) -> impl Iterator<Item = Diagnostic> {
        const EXPLAINED: usize = 10;
        let mut failing = alike.iter().filter(|changes| changes[0].fails(self.limit));
        let explained = failing.by_ref().take(EXPLAINED);
        let mut faults =
            Vec::from_iter(explained.map(|it| it[0].fault(&ids(it), self.limit, project)));
        let rest = Vec::from_iter(failing.flatten().copied());
        faults.extend((!rest.is_empty()).then(|| {
            let error = Diagnostic::error(format!("also worse than the baseline: {}", ids(&rest)));
            error.help("`dropfit check DEVICE` explains one")
        }));
        faults.into_iter()
    }

    fn table(&self, alike: &[Vec<&Change>], project: &Project) -> String {
        const LISTED: usize = 50;
        if alike.is_empty() {
            return String::new();
        }
        let rows = alike.iter().take(LISTED).map(|changes| {
            let change = changes[0];
            let [before, now] = change.sizes.map(grouped);
            let devices = first_of(&change.profile.id, changes.len());
            let shift = change.shift.map(|it| it.describe(project).to_string());
            let verdict = if change.fails(self.limit) { "worse" } else { "ok" };
            let grown = change.grown().into_iter().next().map(|part| part.name);
            let [shift, grown] = [shift, grown].map(|it| it.unwrap_or("-".to_owned()));
            [devices, before, now, change.growth(), verdict.to_owned(), shift, grown]
        });
        let columns = [
            ("device", Left),
            ("baseline", Right),
            ("at its drops", Right),
            ("growth", Right),
            ("verdict", Left),
            ("game", Left),
            ("grew most", Left),
        ];
        let mut table = text::table(columns, rows);
        if let rest @ 1.. = alike.iter().skip(LISTED).map(Vec::len).sum::<usize>() {
            table += &format!("and {}\n", counted(rest, "more device"));
        }
        table
    }

    /// What the comparison could not cover, or may have been misled by.
    fn doubts(&self, builder: &Builder, profiles: &[Profile], built: &[Built]) -> Vec<Diagnostic> {
        let devices = built.iter().filter(|it| it.shipped().is_some()).map(|it| it.profile);
        let compilers = Vec::from_iter(devices.clone().filter_map(|profile| {
            let then = &self.baseline.entry(profile)?.compiler;
            builder.compiler_version(profile).ok().filter(|now| now != then).map(|now| (then, now))
        }));
        let mut doubts = Vec::from_iter(group_by(&compilers, |pair| pair).iter().map(|pairs| {
            let (then, now) = pairs[0];
            Diagnostic::warning(
                "the baseline came from another compiler, which alone changes sizes",
            )
            .note(format!("then: {then}\nnow:  {now}"))
            .help("pin one in rust-toolchain.toml, or update the baseline with this one")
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

fn ids(changes: &[&Change]) -> String {
    some_of(changes.iter().map(|change| &change.profile.id))
}
