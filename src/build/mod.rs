//! Runs the pipeline for many devices at once, with the fit asking it for measurements.

mod publish;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::assets::{Converter, atlas};
use crate::compile::{Compiler, Product, Request};
use crate::console::Console;
use crate::diagnostic::{Error, Problems, Result};
use crate::fit::{Cost, Fit, fit};
use crate::load::{self, BudgetOn, Inputs, Manifest, Platform, Profile};
use crate::package::{self, Assets, Contents, File, Measure, Memory, Packager};
use crate::plan::{Features, Plan, Variant};
use crate::store::{Digest, Memo};
use crate::text::counted;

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

pub struct Builder<'a> {
    inputs: &'a Inputs,
    console: &'a Console,
    compiler: Compiler<'a>,
    packager: Packager<'a>,
    jobs: usize,
    measures: Memo<Digest, Result<Arc<Measure>>>,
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
        let uses = |platform| devices.iter().any(|profile| profile.platform == platform);

        let problems = Problems::default();
        if uses(Platform::Cargo) {
            problems.check(manifest.artifact(project));
        }
        let engine = manifest.engine().filter(|_| uses(Platform::Libretro));
        let needs_atlas = project.uses_atlas && uses(Platform::Cargo);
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
            packager: Packager { project, manifest, assets, converter, cache },
            jobs,
            measures: Memo::default(),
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
            let jobs =
                plans.iter().flat_map(|(profile, plan)| self.packager.jobs(profile, &plan.variant));
            self.packager.converter.prepare(jobs)?;

            // Devices wait for each other's compiles, so it takes more of them to keep the cores busy.
            Ok(map_on_threads(&plans, 4 * self.jobs, |(profile, plan)| {
                let outcome = self.fit(profile, plan).unwrap_or_else(Outcome::Failed);
                self.console.step_done();
                Built { profile, plan: plan.clone(), outcome }
            }))
        })
    }

    /// The files of a variant's package.
    pub fn unpacked(&self, profile: &Profile, variant: &Variant) -> Result<Vec<File>> {
        self.packager.unpacked(&self.describe(profile, variant)?)
    }

    /// The work that this run had to do.
    pub fn summary(&self) -> String {
        format!(
            "{}, {}, {} measured",
            counted(self.compiler.compiles(), "compile"),
            counted(self.packager.converter.conversions(), "conversion"),
            counted(self.assembled.load(Ordering::Relaxed), "package"),
        )
    }

    fn fit(&self, profile: &Profile, plan: &Plan) -> Result<Outcome> {
        if let Some(triple) = self.compiler.missing_target(&profile.target)? {
            return Ok(Outcome::Skipped(triple));
        }
        let fit = fit(plan, |variant| {
            let measure = self.measure(profile, variant)?;
            let size = match profile.budget_on {
                BudgetOn::Package => measure.bytes,
                BudgetOn::Unpacked => measure.unpacked,
            };
            Ok::<_, Error>(Cost { size, memory: measure.memory.as_ref().map(Memory::bytes) })
        })?;
        let measure = self.measure(profile, &fit.variant)?;
        Ok(Outcome::Measured(fit, measure))
    }

    fn measure(&self, profile: &Profile, variant: &Variant) -> Result<Arc<Measure>> {
        self.settle(profile, variant).map(|(_, measure)| measure)
    }

    /// A variant's package. A core that misses its budget narrowly is compressed again, harder.
    fn settle(&self, profile: &Profile, variant: &Variant) -> Result<(Contents, Arc<Measure>)> {
        /// More than the stronger compression has been seen to save.
        const NARROW_PERCENT: u64 = 3;
        let mut contents = self.describe(profile, variant)?;
        let measure = self.measure_contents(&contents)?;
        let budget = profile.budget.filter(|_| profile.budget_on == BudgetOn::Package);
        let excess = budget.map_or(0, |budget| measure.bytes.saturating_sub(budget));
        contents.squeezed = profile.platform == Platform::Libretro
            && (1..=measure.bytes * NARROW_PERCENT / 100).contains(&excess);
        let measure = if contents.squeezed { self.measure_contents(&contents)? } else { measure };
        Ok((contents, measure))
    }

    fn measure_contents(&self, contents: &Contents) -> Result<Arc<Measure>> {
        let (key, cache) = (Digest::of_our_work(contents), self.packager.cache);
        self.measures.get(key, || {
            let assemble = || {
                let package = self.packager.assemble(contents)?;
                self.assembled.fetch_add(1, Ordering::Relaxed);
                Ok(package.measure)
            };
            cache.record_or(key, assemble).map(Arc::new)
        })
    }

    fn describe(&self, profile: &Profile, variant: &Variant) -> Result<Contents> {
        let Packager { project, manifest, .. } = self.packager;
        let product = match (profile.platform, manifest.engine()) {
            (Platform::Libretro, Some(engine)) => Product::Core(engine.to_owned()),
            _ => Product::Own(manifest.artifact(project).map_err(Error::input)?.clone()),
        };
        let artifact = self.compiler.compile(&Request {
            product,
            target: profile.target.clone(),
            features: Features::of(variant, project, profile, manifest),
            post: profile.post.clone(),
        })?;
        self.packager.describe(profile, variant, artifact)
    }
}

/// Like a parallel `map`, on threads that may block, which rayon's must not.
fn map_on_threads<T: Sync, U: Send>(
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
