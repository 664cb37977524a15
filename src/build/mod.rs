//! Runs the pipeline for many devices at once, with the fit asking it for measurements.

mod code;
mod playable;
mod publish;
mod scales;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::assets::{Converter, atlas};
use crate::compile::{Artifact, Compiler};
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Error, Problems, Result};
use crate::fit::{Fit, fit};
use crate::load::{self, Inputs, Manifest, Platform, Profile, Project};
use crate::package::{self, Assets, File, Measure, Package, Packager, Parts};
use crate::plan::{Plan, Variant};
use crate::report::group_by;
use crate::store::{Digest, Memo};
use crate::text::counted;
pub use scales::Device;

/// How one device's build ended.
pub struct Built<'a> {
    pub profile: &'a Profile,
    pub plan: Plan,
    pub outcome: Outcome,
}

pub enum Outcome {
    Measured(Fit, Arc<Measure>),
    /// This Rust target is not installed.
    Skipped(String),
    Failed(Error),
}

impl Built<'_> {
    /// The variant and its package, if one fits.
    pub fn shipped(&self) -> Option<(&Variant, &Measure)> {
        match &self.outcome {
            Outcome::Measured(fit, measure) if fit.fits() => Some((&fit.variant, measure)),
            _ => None,
        }
    }

    /// The variant that the fit chose, and its package.
    pub fn measured(&self) -> Result<(&Variant, &Measure)> {
        match &self.outcome {
            Outcome::Measured(fit, measure) => Ok((&fit.variant, measure)),
            Outcome::Skipped(triple) => Err(not_installed(self.profile, triple)),
            Outcome::Failed(error) => Err(error.clone()),
        }
    }
}

fn not_installed(profile: &Profile, triple: &str) -> Error {
    let error = Diagnostic::error(format!("the target of `{}` is not installed", profile.id));
    Error::failed(error.help(format!("run `rustup target add {triple}`")))
}

pub struct Builder<'a> {
    inputs: &'a Inputs,
    console: &'a Console,
    compiler: Compiler<'a>,
    packager: Packager<'a>,
    jobs: usize,
    measures: Memo<Digest, Result<Arc<Measure>>>,
    artifacts: Memo<Digest, Result<Artifact>>,
    code_costs: Memo<Digest, Option<i64>>,
    parts: Memo<Digest, Result<Arc<Parts>>>,
    assembled: AtomicUsize,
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
        let has_plain = devices.iter().any(|profile| profile.platform == Platform::Cargo);
        let has_hosted = devices.iter().any(|profile| profile.platform != Platform::Cargo);

        let problems = Problems::default();
        let plain = devices.iter().filter(|profile| profile.platform == Platform::Cargo);
        for alike in group_by(plain, |profile| profile.artifact.as_ref().map(|(name, _)| name)) {
            problems.check(manifest.artifact(project, alike[0]));
        }
        let engine = manifest.engine().filter(|_| has_hosted);
        let needs_atlas = project.uses_atlas && has_plain;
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

        let cache = &project.layout.open_cache()?;
        let converter = &Converter::new(project, cache, console)?;
        work(&Builder {
            inputs,
            console,
            compiler: Compiler::new(&project.layout.root, manifest, cache, console, jobs),
            packager: Packager {
                project,
                manifest,
                assets,
                converter,
                cache,
                groups: Memo::default(),
            },
            jobs,
            measures: Memo::default(),
            artifacts: Memo::default(),
            code_costs: Memo::default(),
            parts: Memo::default(),
            assembled: AtomicUsize::new(0),
        })
    }

    /// Fits every one of `devices`. One that fails does not stop the others.
    pub fn build<'p>(&self, devices: &[&'p Profile]) -> Result<Vec<Built<'p>>> {
        let plans: Vec<_> =
            devices.iter().map(|&it| (it, Plan::new(&self.inputs.project, it))).collect();
        self.console.with_bar(plans.len(), || {
            // In one batch, each source is decoded once for all classes, and bad ones stop the
            // build before any compile.
            let mut seen = HashSet::new();
            let distinct = plans.iter().filter(|(profile, plan)| {
                seen.insert(self.packager.assets_key(profile, &plan.variant))
            });
            let jobs =
                distinct.flat_map(|(profile, plan)| self.packager.jobs(profile, &plan.variant));
            self.packager.converter.prepare(jobs)?;

            // Devices wait for each other's compiles, so it takes more of them to keep the cores busy.
            Ok(map_on_threads(&plans, 4 * self.jobs, |(profile, plan)| {
                let outcome = self.fit(profile, plan).unwrap_or_else(Outcome::Failed);
                self.console.step_done();
                Built { profile, plan: plan.clone(), outcome }
            }))
        })
    }

    pub fn project(&self) -> &Project {
        &self.inputs.project
    }

    /// How many compiles may run at once.
    pub fn jobs(&self) -> usize {
        self.jobs
    }

    pub fn compiler_version(&self, profile: &Profile) -> Result<String> {
        self.compiler.version(&profile.rust_target())
    }

    /// The game's name in its packages.
    pub fn name(&self) -> &str {
        self.packager.name()
    }

    /// The files of a variant's package.
    pub fn unpacked(&self, profile: &Profile, variant: &Variant) -> Result<Vec<File>> {
        let artifact = self.artifact(profile, variant)?;
        self.packager.unpacked(&self.packager.describe(profile, variant, artifact)?)
    }

    /// A variant's package, as the file that ships.
    pub fn package(&self, profile: &Profile, variant: &Variant) -> Result<Package> {
        self.packager.assemble(&self.settle(profile, variant)?.0)
    }

    /// The work that this run had to do.
    pub fn summary(&self) -> String {
        let seconds = self.compiler.time().as_secs_f32();
        let time = if seconds > 0.0 {
            format!("; the compiles took {seconds:.1} s")
        } else {
            String::new()
        };
        format!(
            "{}, {}, {} measured{time}",
            counted(self.compiler.compiles(), "compile"),
            counted(self.packager.converter.conversions(), "conversion"),
            counted(self.assembled.load(Ordering::Relaxed), "package"),
        )
    }

    /// For a command that is about one device, which cannot be skipped.
    pub fn require_target(&self, profile: &Profile) -> Result<()> {
        self.missing_target(profile)?.map_or(Ok(()), |triple| Err(not_installed(profile, &triple)))
    }

    /// The name of the device's Rust target, if that is not installed.
    fn missing_target(&self, profile: &Profile) -> Result<Option<String>> {
        self.compiler.missing_target(&profile.rust_target())
    }

    fn fit(&self, profile: &Profile, plan: &Plan) -> Result<Outcome> {
        if let Some(triple) = self.missing_target(profile)? {
            return Ok(Outcome::Skipped(triple));
        }
        let (fit, _) = fit(plan, &Device { builder: self, profile })?;
        let (_, measure) = self.settle(profile, &fit.variant)?;
        Ok(Outcome::Measured(fit, measure))
    }
}

/// Like a parallel `map`, on threads that may block, which rayon's must not.
pub fn map_on_threads<T: Sync, U: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < items.len());
    let run =
        || std::iter::from_fn(take).map(|index| (index, work(&items[index]))).collect::<Vec<_>>();
    let mut results: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..threads.min(items.len())).map(|_| scope.spawn(run)).collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results.flat_map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
