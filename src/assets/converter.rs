//! Runs conversions on all cores, behind the cache. Each source is read and decoded once for all
//! that is wanted of it, and nothing is held beyond the sources in flight.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::files::Files;
use super::lookups::{Lookups, Reading};
use super::model::Staged;
use super::recipe::{Job, Recipe, Requirements};
use super::warnings::Warner;
use super::{Converted, conversion, refuse_lfs_pointer};
use crate::console::Console;
use crate::diagnostic::{Error, Result};
use crate::load::{Input, Project, SourceId};
use crate::store::{Cache, Digest, LargeFile};
use crate::text;
use crate::threads::{lock, map_on_threads};
use crate::timings::Work;

pub struct Converter<'a> {
    pub(super) project: &'a Project,
    pub(super) cache: &'a Cache,
    console: &'a Console,
    files: Files<'a>,
    warner: Warner<'a>,
    readings: Mutex<HashMap<Input, Reading>>,
    /// The jobs whose warnings have been given.
    warned: Mutex<HashSet<Job>>,
    /// The jobs whose results are known to be in the cache. Held during a batch, which has all
    /// cores to itself.
    prepared: Mutex<HashSet<Job>>,
    conversions: AtomicUsize,
}

impl<'a> Converter<'a> {
    pub fn new(project: &'a Project, cache: &'a Cache, console: &'a Console) -> Result<Self> {
        let inputs =
            project.catalog.sources.iter().flat_map(|it| it.by_class.values().chain([&it.input]));
        let paths = inputs
            .filter_map(|input| if let Input::File(path) = input { Some(path) } else { None });
        let refusal = |path: &PathBuf| refuse_lfs_pointer(path, &project.layout.root).err();
        all(paths.par_bridge().filter_map(refusal).collect())?;
        let (files, warner) = (Files::new(project), Warner::new(project, console));
        let (readings, warned, prepared, conversions) = Default::default();
        Ok(Self { project, cache, console, files, warner, readings, warned, prepared, conversions })
    }

    /// How many results were made in this run, not found in the cache.
    pub fn conversions(&self) -> usize {
        self.conversions.load(Ordering::Relaxed)
    }

    /// Identifies the result of `job`, and gives its warnings: whatever is cached under this key
    /// will never fetch the result. The job is done only if its source has not been read before,
    /// or can warn.
    pub fn key(&self, job: &Job) -> Digest {
        self.warner.tell_in_advance(job, &self.files);
        let reading = || self.reading(job).ok().flatten();
        let is_enough = |it: &Reading| !it.can_warn || lock(&self.warned).contains(job);
        match reading().filter(is_enough).or_else(|| self.fetch(job).ok().and_then(|_| reading())) {
            Some(reading) => reading.key(&job.recipe),
            // Nothing is cached under this, so the result will be fetched, and give its error then.
            None => Digest::of(SystemTime::now()),
        }
    }

    /// Makes sure that the results of `jobs` are cached. The error names every source that failed.
    pub fn prepare(&self, jobs: Vec<Job>) -> Result<()> {
        let mut prepared = lock(&self.prepared);
        let new: HashSet<Job> = jobs.into_iter().filter(|job| !prepared.contains(job)).collect();
        if new.is_empty() {
            return Ok(());
        }
        let mut new = Vec::from_iter(new);
        new.sort_by_key(|job| job.source);
        let missing = self.missing(&Vec::from_iter(&new));
        if !missing.is_empty() {
            let sources: HashSet<_> = missing.iter().map(|job| job.source).collect();
            self.console.activity("Converting", text::counted(sources.len(), "asset"));
            self.each(missing.into_iter().map(|job| (job, ())), |_, (), _| Ok(()))?;
        }
        // For the warnings of those that were cached already.
        new.iter().for_each(|job| _ = self.key(job));
        prepared.extend(new);
        Ok(())
    }

    /// Hands the result of each job to `take`, with the tag that came with the job, in no
    /// particular order. A source that fails does not stop the others.
    pub fn each<'j, T: Sync>(
        &self,
        jobs: impl IntoIterator<Item = (&'j Job, T)>,
        take: impl Fn(&Job, &T, &Converted) -> Result<()> + Sync,
    ) -> Result<()> {
        let mut by_input: HashMap<&Input, Vec<(&Job, T)>> = HashMap::default();
        for (job, tag) in jobs {
            self.warner.tell_in_advance(job, &self.files);
            by_input.entry(&job.input).or_default().push((job, tag));
        }
        // The largest go first, so that no core is left alone with one at the end.
        let mut batches = Vec::from_iter(&by_input);
        batches.sort_by_cached_key(|(input, _)| match input {
            Input::File(path) => Reverse(path.metadata().map_or(0, |it| it.len())),
            Input::Placeholder { .. } => Reverse(0),
        });
        let results = batches.into_iter().par_bridge().map(|(_, batch)| {
            let jobs: Vec<_> = batch.iter().map(|(job, _)| *job).collect();
            let results = self.results(&jobs)?;
            batch.iter().try_for_each(|(job, tag)| take(job, tag, &results[&job.recipe]))
        });
        all(results.filter_map(Result::err).collect())
    }

    /// The result of `job`, if that is a copy of a file too large to hold.
    pub fn large_copy(&self, job: &Job) -> Option<LargeFile> {
        let (Recipe::Copy, Input::File(path)) = (&job.recipe, &job.input) else { return None };
        self.warner.tell_in_advance(job, &self.files);
        LargeFile::at(path, || self.files.digest(path).ok())
    }

    pub fn fetch(&self, job: &Job) -> Result<Converted> {
        Ok(self.results(&[job])?.into_values().next().unwrap_or_default())
    }

    /// The model that a source is a view of, read anew.
    pub fn model(&self, id: SourceId) -> Result<Staged> {
        let job = Job::new(self.project, id, Requirements::as_drawn(1.0));
        conversion::model(self.project, &self.files, &Lookups::new(&self.files, &job.input), &job)
    }

    /// `None` until the source has been read with all its files as they are now.
    fn reading(&self, job: &Job) -> Result<Option<Reading>> {
        if let (true, Input::File(path)) = (job.recipe.is_passing_on(), &job.input) {
            return Ok(Some(Reading { digest: self.files.digest(path)?, can_warn: false }));
        }
        if let Some(&reading) = lock(&self.readings).get(&job.input) {
            return Ok(Some(reading));
        }
        conversion::check_size(self.project, job)?;
        let reading = Lookups::new(&self.files, &job.input).recall(self.cache)?;
        lock(&self.readings).extend(reading.map(|it| (job.input.clone(), it)));
        Ok(reading)
    }

    /// Those of `jobs` whose results no cache has. The others' are now on this machine.
    fn missing<'j>(&self, jobs: &[&'j Job]) -> Vec<&'j Job> {
        let unless_ready = |job: &&'j Job| (!self.is_ready(job)).then_some(*job);
        map_on_threads(jobs, self.cache.readers(), unless_ready).into_iter().flatten().collect()
    }

    /// Gets what a remote cache has of `jobs`, with many requests at once.
    pub fn fetch_remote<'j>(&self, jobs: impl IntoIterator<Item = &'j Job>) {
        if self.cache.has_remote() {
            self.missing(&Vec::from_iter(jobs));
        }
    }

    fn is_ready(&self, job: &Job) -> bool {
        let Ok(Some(reading)) = self.reading(job) else { return false };
        job.recipe == Recipe::Copy || self.cache.contains(reading.key(&job.recipe))
    }

    /// The result of each distinct recipe among `jobs`, which all have one input.
    fn results<'j>(&self, jobs: &[&'j Job]) -> Result<HashMap<&'j Recipe, Converted>> {
        let (mut results, mut is_unread) = (HashMap::default(), false);
        let mut missing: Vec<&Job> = Vec::new();
        for job in jobs {
            let recipe = &job.recipe;
            if results.contains_key(recipe) || missing.iter().any(|it| it.recipe == *recipe) {
                continue;
            }
            let reading =
                if is_unread && !recipe.is_passing_on() { None } else { self.reading(job)? };
            is_unread |= reading.is_none();
            let reading = reading.filter(|_| *recipe != Recipe::Copy);
            let entry = reading.and_then(|it| self.cache.get(it.key(recipe)));
            match entry.and_then(|entry| postcard::from_bytes(&entry).ok()) {
                Some(result) => drop(results.insert(recipe, result)),
                None => missing.push(job),
            }
        }
        if !missing.is_empty() {
            results.extend(missing.iter().map(|job| &job.recipe).zip(self.convert(&missing)?));
        }
        for &job in jobs {
            let result: &Converted = &results[&job.recipe];
            if result.can_warn && lock(&self.warned).insert(job.clone()) {
                result.warnings.iter().for_each(|warning| self.warner.tell(job, warning));
            }
        }
        Ok(results)
    }

    /// Does `jobs`, which all have one input, and caches every result that is no mere copy.
    fn convert(&self, jobs: &[&Job]) -> Result<Vec<Converted>> {
        let _span = self.console.timed(Work::Convert, jobs[0].name(self.project));
        let lookups = Lookups::new(&self.files, &jobs[0].input);
        let results = conversion::run(self.project, &self.files, &lookups, jobs)?;
        let made = || jobs.iter().zip(&results).filter(|(job, _)| job.recipe != Recipe::Copy);
        if let Some((job, first)) = made().find(|(job, _)| !job.recipe.is_passing_on())
            && self.reading(job)?.is_none()
        {
            let reading = lookups.record(self.cache, first.can_warn)?;
            lock(&self.readings).insert(job.input.clone(), reading);
        }
        for (job, result) in made() {
            let reading = self.reading(job)?.expect("the source has just been read");
            self.conversions.fetch_add(1, Ordering::Relaxed);
            let entry = postcard::to_stdvec(result).expect("a result is plain data");
            self.cache.put(reading.key(&job.recipe), &entry)?;
        }
        Ok(results)
    }
}

/// Every error, in the order of their messages.
fn all(errors: Vec<Error>) -> Result<()> {
    Error::all(errors).map_err(|mut error| {
        error.diagnostics.sort_by(|a, b| a.message.cmp(&b.message));
        error
    })
}
