//! Sets the stages up, and fits devices in parallel.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::OnceLock;
use std::thread;

use super::device::Device;
use super::firmware::explain_overflow;
use super::measurer::Measurer;
use super::outcome::{Built, Outcome};
use crate::assets::{Converter, atlas, refuse_lfs_pointer};
use crate::compile::{Compiler, Rustc};
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Error, Problems, Result};
use crate::fit::{Answer, Fit, Step, Unbuilt, fit};
use crate::load::{self, Inputs, Manifest, Profile, Project};
use crate::package::{self, Assets, Packager};
use crate::plan::{Plan, Settings, Variant};
use crate::report::group_by;
use crate::store::{Digest, Memo};
use crate::text::counted;
use crate::threads::map_on_threads;
use crate::timings::Work;

pub struct Builder<'a> {
    pub(super) inputs: &'a Inputs,
    pub(super) console: &'a Console,
    pub measurer: Measurer<'a>,
    /// How many compiles may run at once.
    pub jobs: usize,
    rustc: OnceLock<Result<Rustc>>,
    warned: Memo<String, ()>,
}

impl Builder<'_> {
    /// Sets the stages up for `devices`, with at most `jobs` compiles at once, and runs `work`.
    pub fn with<T>(
        inputs: &Inputs,
        devices: &[&Profile],
        console: &Console,
        jobs: usize,
        work: impl FnOnce(&Builder) -> Result<T>,
    ) -> Result<T> {
        let project = &inputs.project;
        let manifest =
            inputs.manifest.as_ref().ok_or_else(|| Error::input(Manifest::missing(project)))?;
        let (hosted, plain): (Vec<&Profile>, Vec<_>) =
            devices.iter().partition(|profile| profile.platform.uses_engine());

        let problems = Problems::default();
        for alike in group_by(&plain, |profile| profile.artifact.as_ref().map(|(name, _)| name)) {
            problems.check(manifest.artifact(project, alike[0]));
        }
        let engine = manifest.engine().filter(|_| !hosted.is_empty());
        let needs_atlas = project.uses_atlas && !plain.is_empty();
        let assets = Assets {
            for_engine: engine.map_or_else(Vec::new, |_| {
                load::group_assets(&project.catalog, |_| true, &problems)
            }),
            for_atlas: if needs_atlas { atlas::assets(project, &problems) } else { Vec::new() },
        };
        problems.finish()?;
        if let Some(engine) = engine {
            package::update_names(project, &assets.for_engine, engine)?;
        }

        let files = BTreeSet::from_iter(devices.iter().flat_map(|profile| profile.own_files()));
        files.into_iter().try_for_each(|file| refuse_lfs_pointer(file, &project.layout.root))?;

        let counted = devices.iter().find(|profile| profile.counted_perf().is_some());
        let recordings = counted.map(|it| project.read_recordings(it)).transpose()?;

        let cache = &project.layout.open_cache()?.with_remote(console)?;
        let converter = &Converter::new(project, cache, console)?;
        let measurer = Measurer::new(
            Compiler::new(project, manifest, cache, console, jobs),
            Packager::new(project, manifest, assets, converter, cache),
            recordings.unwrap_or_default(),
            console,
        );
        let (rustc, warned) = Default::default();
        work(&Builder { inputs, console, measurer, jobs, rustc, warned })
    }

    /// Fits every one of `devices`. One that fails does not stop the others.
    pub fn build<'p>(&self, devices: &[&'p Profile]) -> Result<Vec<Built<'p>>> {
        let plans: Vec<_> = devices.iter().map(|&it| (it, Plan::new(self.project(), it))).collect();
        self.console.with_bar(plans.len(), || {
            let richest = Vec::from_iter(plans.iter().map(|(profile, plan)| {
                Settings::of(self.project(), profile, &plan.searching(&[]).variant)
            }));
            thread::scope(|scope| {
                // rustc is asked about the target meanwhile.
                scope.spawn(|| devices.first().map(|profile| self.missing(profile)));
                self.convert(&richest)
            })?;

            let _span = self.console.timed(Work::Stage, "fit");
            // Devices wait for each other's compiles, so it takes more of them to keep the cores busy.
            let order = starting_order(devices, &richest);
            let mut outcomes = map_on_threads(&order, 4 * self.jobs, |&index| {
                let (profile, plan) = &plans[index];
                let _span = self.console.timed(Work::Device, &profile.id);
                let outcome = self.outcome(profile, plan).unwrap_or_else(Outcome::Failed);
                self.console.step_done();
                (index, outcome)
            });
            outcomes.sort_unstable_by_key(|(index, _)| *index);
            let built = plans.into_iter().zip(outcomes);
            Ok(built
                .map(|((profile, plan), (_, outcome))| Built { profile, plan, outcome })
                .collect())
        })
    }

    /// In one batch, each source is decoded once for all classes, and bad ones stop the build before
    /// any compile.
    fn convert(&self, variants: &[Settings]) -> Result<()> {
        let _span = self.console.timed(Work::Stage, "convert");
        let mut seen = HashSet::new();
        let distinct =
            variants.iter().map(|it| &it.assets).filter(|it| seen.insert(Digest::of(it)));
        let packager = &self.measurer.packager;
        packager.converter.prepare(packager.jobs(distinct))
    }

    pub fn project(&self) -> &Project {
        &self.inputs.project
    }

    pub fn compiler_version(&self, profile: &Profile) -> Result<String> {
        self.measurer.compiler.version(&profile.rust_target())
    }

    /// The game's name in its packages.
    pub fn name(&self) -> &str {
        self.measurer.packager.name()
    }

    /// The work that this run had to do.
    pub fn summary(&self) -> String {
        let Measurer { compiler, packager, .. } = &self.measurer;
        let seconds = compiler.time().as_secs_f32();
        let time = if seconds > 0.0 {
            format!("; the compiles took {seconds:.1} s")
        } else {
            String::new()
        };
        format!(
            "{}, {}, {} measured{time}",
            counted(compiler.compiles(), "compile"),
            counted(packager.converter.conversions(), "conversion"),
            counted(self.measurer.assembled(), "package"),
        )
    }

    pub(super) fn rustc(&self) -> Result<&Rustc> {
        let rustc = self.rustc.get_or_init(|| Rustc::find(&self.measurer.packager.manifest.folder));
        rustc.as_ref().map_err(Clone::clone)
    }

    fn outcome(&self, profile: &Profile, plan: &Plan) -> Result<Outcome> {
        if let Some(missing) = self.missing(profile)? {
            return Ok(Outcome::Skipped(missing));
        }
        let (fit, _) = self.fit(profile, plan)?;
        let measure = self.measurer.measure(profile, &fit.variant)?;
        Ok(Outcome::Measured(Box::new(fit), measure))
    }

    /// Fails unless the result can be built and started, even one that is over a limit.
    pub(super) fn fit(&self, profile: &Profile, plan: &Plan) -> Result<(Fit, Vec<Step>)> {
        let (fit, steps) = fit(plan, &Device::new(&self.measurer, profile, plan, self.jobs))?;
        self.unmeasured_image(profile)?.into_iter().for_each(|warning| self.warn_once(warning));
        let measure = self.measurer.measure(profile, &fit.variant);
        measure.map_err(|error| explain_overflow(error, profile, &fit.variant))?;
        self.check_essentials(profile, &fit.variant)?;
        let flaws = self.measurer.flaws(profile, &fit.variant)?.into_iter();
        let (errors, warnings): (Vec<_>, Vec<_>) = flaws.partition(|it| it.is_error);
        Error::all(errors.into_iter().map(Error::failed))?;
        warnings.into_iter().for_each(|warning| self.warn_once(warning));

        let broken =
            steps.iter().filter(|it| it.answer == Answer::Unbuilt(Unbuilt::DoesNotCompile));
        let errors = broken.filter_map(|step| self.measurer.measure(profile, &step.variant).err());
        // The first shows the fault, which the rest of a ladder mostly repeats.
        if let Some(cause) = errors.flat_map(|error| error.diagnostics).next() {
            let message = format!("{}, so the fit passed over it", cause.message);
            self.warn_once(Diagnostic { is_error: false, message, ..cause });
        }
        Ok((fit, steps))
    }

    /// Fails if a level that the variant has would lose an object that is `essential`.
    fn check_essentials(&self, profile: &Profile, variant: &Variant) -> Result<()> {
        let (project, id) = (self.project(), &profile.id);
        let cause = |source| {
            if profile.exclude.contains(&source) {
                return Some((format!("the `exclude` of `{id}`"), "narrow that".to_owned()));
            }
            let name = &variant
                .drops
                .keys()
                .map(|&it| &project.drops[it])
                .find(|it| it.assets.contains(&source))?
                .name;
            Some((
                format!("the drop `{name}` of `{id}`"),
                format!("have the profile keep it, with keep = [{name:?}]"),
            ))
        };
        let levels = project.levels.iter().filter(|it| cause(it.source).is_none());
        Error::all(levels.flat_map(|it| it.lost_essentials(cause)).map(Error::input))
    }

    /// However many devices it concerns.
    fn warn_once(&self, warning: Diagnostic) {
        self.warned.get(warning.message.clone(), || self.console.diagnostics([&warning]));
    }
}

/// The positions of `devices`, each of which starts from one of `variants`. Alike devices would only
/// wait for each other, so one of each kind goes first. Of those, the tightest have the longest
/// chains of compiles, and would leave the other cores idle if they came last.
fn starting_order(devices: &[&Profile], variants: &[Settings]) -> Vec<usize> {
    let mut counts = HashMap::new();
    let ranks = devices.iter().zip(variants).enumerate().map(|(index, (profile, settings))| {
        let kind = (Digest::of(&settings.code), profile.budget);
        let nth = *counts.entry(kind).and_modify(|count| *count += 1).or_insert(0);
        (nth, profile.budget.unwrap_or(u64::MAX), index)
    });
    let mut ranks = Vec::from_iter(ranks);
    ranks.sort_unstable();
    ranks.into_iter().map(|(.., index)| index).collect()
}
