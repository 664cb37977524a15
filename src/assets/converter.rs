//! Runs conversions on all cores, behind the cache. Each source is read and decoded once for all
//! that is wanted of it, and nothing is held beyond the sources in flight.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::read::Fonts;
use super::recipe::{Job, Recipe};
use super::sound::{self, Container};
use super::{Converted, font, image, placeholder, tune};
use crate::console::Console;
use crate::diagnostic::{Context, Diagnostic, Error, Result, SourceFile};
use crate::load::{Format, Input, Project};
use crate::store::{Cache, Digest};
use crate::text;

pub struct Converter<'a> {
    project: &'a Project,
    pub(super) cache: &'a Cache,
    console: &'a Console,
    /// The digest and the length of each file, as it was when the run began.
    files: HashMap<&'a Path, (Digest, u64)>,
    fonts: OnceLock<Fonts>,
    /// The results known to be in the cache. Held during a batch, which has all cores to itself.
    prepared: Mutex<HashSet<Digest>>,
    conversions: AtomicUsize,
}

impl<'a> Converter<'a> {
    pub fn new(project: &'a Project, cache: &'a Cache, console: &'a Console) -> Result<Self> {
        let inputs =
            project.catalog.sources.iter().flat_map(|it| it.by_class.values().chain([&it.input]));
        let paths = inputs
            .filter_map(|input| if let Input::File(path) = input { Some(path) } else { None });
        let paths: Vec<_> = paths.chain(&project.catalog.fonts).collect();
        let files = all(paths.into_par_iter().map(|path| {
            let state =
                Digest::of_file(path).and_then(|digest| Ok((digest, fs::metadata(path)?.len())));
            Ok((path.as_path(), state.cannot("read", path)?))
        }))?;
        let (fonts, prepared, conversions) = Default::default();
        Ok(Self {
            project,
            cache,
            console,
            files: files.into_iter().collect(),
            fonts,
            prepared,
            conversions,
        })
    }

    /// How many results were made in this run, not found in the cache.
    pub fn conversions(&self) -> usize {
        self.conversions.load(Ordering::Relaxed)
    }

    /// Identifies the result of `job`, without doing it.
    pub fn key(&self, Job { input, recipe, .. }: &Job) -> Digest {
        let Input::File(path) = input else { return Digest::of_our_work((input, recipe)) };
        let fonts = self.project.catalog.fonts.iter().filter(|_| input.format() == Format::Svg);
        let files: Vec<_> = fonts.chain([path]).map(|path| self.files[path.as_path()].0).collect();
        Digest::of_our_work((files, input.format(), recipe))
    }

    /// Makes sure that the results of `jobs` are cached. The error names every source that failed.
    pub fn prepare(&self, jobs: impl IntoIterator<Item = Job>) -> Result<()> {
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        let jobs: HashSet<Job> =
            jobs.into_iter().filter(|job| job.recipe != Recipe::Copy).collect();
        let new: Vec<_> = jobs
            .iter()
            .map(|job| (job, self.key(job)))
            .filter(|(_, key)| !prepared.contains(key))
            .collect();
        let missing: Vec<_> = new
            .iter()
            .filter(|(_, key)| !self.cache.contains(*key))
            .map(|(job, _)| (*job, ()))
            .collect();
        if !missing.is_empty() {
            let sources: HashSet<_> = missing.iter().map(|(job, ())| job.source).collect();
            self.console.activity("Converting", text::counted(sources.len(), "asset"));
            self.each(missing, |_, (), _| Ok(()))?;
        }
        prepared.extend(new.iter().map(|(_, key)| key));
        Ok(())
    }

    /// Hands the result of each job to `take`, with the tag that came with the job, in no
    /// particular order. A source that fails does not stop the others.
    pub fn each<'j, T: Sync>(
        &self,
        jobs: impl IntoIterator<Item = (&'j Job, T)>,
        take: impl Fn(&Job, &T, &Converted) -> Result<()> + Sync,
    ) -> Result<()> {
        let mut by_input: BTreeMap<&Input, Vec<(&Job, T)>> = BTreeMap::new();
        for (job, tag) in jobs {
            by_input.entry(&job.input).or_default().push((job, tag));
        }
        // The largest go first, so that no core is left alone with one at the end.
        let mut batches = Vec::from_iter(&by_input);
        batches.sort_by_key(|(input, _)| match input {
            Input::File(path) => Reverse(self.files[path.as_path()].1),
            Input::Placeholder { .. } => Reverse(0),
        });
        let results = batches.into_iter().par_bridge().map(|(_, batch)| {
            let jobs: Vec<_> = batch.iter().map(|(job, _)| *job).collect();
            let results = self.results(&jobs)?;
            batch.iter().try_for_each(|(job, tag)| take(job, tag, &results[&job.recipe]))
        });
        all(results).map(drop)
    }

    pub fn fetch(&self, job: &Job) -> Result<Converted> {
        Ok(self.results(&[job])?.into_values().next().unwrap_or_default())
    }

    /// The result of each distinct recipe among `jobs`, which all have one input.
    fn results<'j>(&self, jobs: &[&'j Job]) -> Result<HashMap<&'j Recipe, Converted>> {
        let mut results = HashMap::new();
        let mut missing: Vec<(&Recipe, Digest)> = Vec::new();
        for job in jobs {
            if results.contains_key(&job.recipe) || missing.iter().any(|(it, _)| **it == job.recipe)
            {
                continue;
            }
            let key = self.key(job);
            match self.cache.get(key).and_then(|entry| postcard::from_bytes(&entry).ok()) {
                Some(result) => drop(results.insert(&job.recipe, result)),
                None => missing.push((&job.recipe, key)),
            }
        }
        if missing.is_empty() {
            return Ok(results);
        }

        let recipes: Vec<_> = missing.iter().map(|(recipe, _)| *recipe).collect();
        for ((recipe, key), result) in missing.into_iter().zip(self.convert(jobs[0], &recipes)?) {
            if *recipe != Recipe::Copy {
                self.conversions.fetch_add(1, Ordering::Relaxed);
                self.cache
                    .put(key, &postcard::to_stdvec(&result).expect("a result is plain data"))?;
            }
            results.insert(recipe, result);
        }
        Ok(results)
    }

    fn convert(&self, job: &Job, recipes: &[&Recipe]) -> Result<Vec<Converted>> {
        let (file, format, name) = match job.input {
            Input::File(ref path) => (
                self.read(path)?,
                Format::of(path),
                text::relative(path, &self.project.layout.root),
            ),
            Input::Placeholder { size, frame, frames } => {
                let name = self.project.catalog.sources[job.source].path.clone();
                (placeholder::svg(size, frame, frames).into(), Format::Svg, name)
            }
        };
        let score = recipes.contains(&&Recipe::Score).then(|| {
            let text = String::from_utf8_lossy(&file).into_owned();
            tune::compile(SourceFile { name: name.clone(), text })
        });
        let score = score.transpose()?.unwrap_or_default();
        let fonts = || {
            let files = self.project.catalog.fonts.iter().filter_map(|path| self.read(path).ok());
            self.fonts.get_or_init(|| Fonts::new(files.collect()))
        };
        let warn = |message: &str| {
            let warning = Diagnostic::warning(format!("{name}: {message}"));
            self.console.diagnostics([
                &warning.help("add an [[asset]] rule with kind = \"copy\" to keep it whole")
            ]);
        };
        convert(&file, format, recipes, &score, fonts, warn).map_err(|reason| {
            let help = "correct it, or add an [[asset]] rule with kind = \"copy\" or \"ignore\"";
            Error::input(Diagnostic::error(format!("cannot use {name}: {reason}")).help(help))
        })
    }

    /// Reads a file, which must still be what its key says.
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = fs::read(path).cannot("read", path)?;
        if Digest::of_bytes(&bytes) != self.files[path].0 {
            let error = Diagnostic::error(format!("{} changed during the build", path.display()));
            return Err(Error::failed(error.help("run the command again")));
        }
        Ok(bytes)
    }
}

/// One result for each of `recipes`. Those for images, or for sounds, are made in one pass.
fn convert<'f>(
    file: &[u8],
    format: Format,
    recipes: &[&Recipe],
    score: &[u8],
    fonts: impl FnOnce() -> &'f Fonts,
    warn: impl Fn(&str),
) -> Result<Vec<Converted>, String> {
    let (mut images, mut sounds) = (Vec::new(), Vec::new());
    for recipe in recipes {
        match recipe {
            Recipe::Image(recipe) => images.push(*recipe),
            Recipe::Sound(settings) => sounds.push(*settings),
            Recipe::Copy | Recipe::Score | Recipe::Font(_) => {}
        }
    }
    let images = if images.is_empty() {
        Vec::new()
    } else {
        image::convert(file, format, &images, fonts, warn)?
    };
    let sounds = if sounds.is_empty() { Vec::new() } else { sound::convert(file, &sounds)? };
    let (mut images, mut sounds) = (images.into_iter(), sounds.into_iter());

    let results = recipes.iter().map(|recipe| match recipe {
        Recipe::Copy => Ok(Converted::file("", file.to_vec())),
        Recipe::Score => Ok(Converted::file("", score.to_vec())),
        Recipe::Image(_) => Ok(images.next().unwrap_or_default()),
        Recipe::Font(recipe) => font::convert(file, recipe),
        Recipe::Sound(settings) => {
            let suffix = if settings.container == Container::Ogg { ".ogg" } else { ".wav" };
            Ok(Converted::file(suffix, sounds.next().unwrap_or_default()))
        }
    });
    results.collect()
}

/// Every value, or else every error, in the order of their messages.
fn all<T: Send>(results: impl ParallelIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let results: Vec<_> = results.collect();
    match Error::join(results.iter().filter_map(|result| result.as_ref().err().cloned())) {
        Some(mut error) => {
            error.diagnostics.sort_by(|a, b| a.message.cmp(&b.message));
            Err(error)
        }
        None => results.into_iter().collect(),
    }
}
