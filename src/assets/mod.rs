//! Converts sources for a device: decode, scale, reduce, encode. Results are cached by content.

mod decode;
mod encode;
mod palette;
mod reduce;
mod scale;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

pub use decode::read_png;
pub use palette::Indexed;
pub use reduce::Depth;
pub use scale::Scale;

use crate::console::Console;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::load::{Format, Project, Source, SourceId};
use crate::store::{Cache, Digest};
use crate::text;

/// All the settings that decide what becomes of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recipe {
    Copy,
    Png(Look),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    pub scale: Scale,
    pub depth: Depth,
    /// The most colours that the image may have.
    pub colors: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub source: SourceId,
    pub recipe: Recipe,
}

pub struct Converter<'a> {
    project: &'a Project,
    cache: &'a Cache,
    console: &'a Console,
    /// Of each source, as it was when the run began.
    digests: Vec<Digest>,
    /// The jobs known to be in the cache. Held during a batch, which has all cores to itself.
    prepared: Mutex<HashSet<Job>>,
    conversions: AtomicUsize,
}

impl<'a> Converter<'a> {
    pub fn new(project: &'a Project, cache: &'a Cache, console: &'a Console) -> Result<Self> {
        let sources = project.catalog.sources.par_iter();
        let digests = all(sources.map(|it| Digest::of_file(&it.file).cannot("read", &it.file)))?;
        let (prepared, conversions) = Default::default();
        Ok(Self { project, cache, console, digests, prepared, conversions })
    }

    /// How many results were made in this run, not found in the cache.
    pub fn conversions(&self) -> usize {
        self.conversions.load(Ordering::Relaxed)
    }

    /// Identifies the result of `job`, without doing it.
    pub fn key(&self, job: Job) -> Digest {
        Digest::of_our_work((self.digests[job.source], self.source(job).format, job.recipe))
    }

    /// Does those of `jobs` that are not cached, in parallel, decoding each source once.
    /// The error names every source that failed.
    pub fn prepare(&self, jobs: impl IntoIterator<Item = Job>) -> Result<()> {
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        let new: HashSet<Job> = jobs.into_iter().filter(|job| !prepared.contains(job)).collect();
        let mut missing: BTreeMap<SourceId, Vec<Job>> = BTreeMap::new();
        for &job in &new {
            if job.recipe != Recipe::Copy && !self.cache.contains(self.key(job)) {
                missing.entry(job.source).or_default().push(job);
            }
        }
        if !missing.is_empty() {
            self.console.activity("Converting", text::counted(missing.len(), "asset"));
            all(missing
                .into_par_iter()
                .map(|(source, jobs)| self.convert(source, &jobs).map(drop)))?;
        }
        prepared.extend(new);
        Ok(())
    }

    /// The result of `job`.
    pub fn fetch(&self, job: Job) -> Result<Vec<u8>> {
        match self.cache.get(self.key(job)) {
            Some(result) => Ok(result),
            None => Ok(self.convert(job.source, &[job])?.remove(0)),
        }
    }

    fn source(&self, job: Job) -> &Source {
        &self.project.catalog.sources[job.source]
    }

    fn convert(&self, id: SourceId, jobs: &[Job]) -> Result<Vec<Vec<u8>>> {
        let source = &self.project.catalog.sources[id];
        let name = text::relative(&source.file, &self.project.layout.root);
        let bytes = fs::read(&source.file).cannot("read", &source.file)?;
        if Digest::of_bytes(&bytes) != self.digests[id] {
            let error = Diagnostic::error(format!("{name} changed during the build"));
            return Err(Error::failed(error.help("run the command again")));
        }

        let mut picture = None;
        let results = jobs.iter().map(|&job| {
            let Recipe::Png(look) = job.recipe else { return Ok(bytes.clone()) };
            let picture = picture.get_or_insert_with(|| decode::picture(&bytes, source.format));
            let picture = picture.as_ref().map_err(|reason| {
                Error::input(Diagnostic::error(format!("cannot use {name}: {reason}")).help(
                    "export it again, or add an [[asset]] rule with kind = \"copy\" or \"ignore\"",
                ))
            })?;
            let result = render(picture, look, (source.format == Format::Png).then_some(&bytes));
            self.conversions.fetch_add(1, Ordering::Relaxed);
            self.cache.put(self.key(job), &result)?;
            Ok(result)
        });
        results.collect()
    }
}

/// The picture as a PNG. Where no pixel has to change, that is the `original` file.
fn render(picture: &decode::Picture, look: Look, original: Option<&[u8]>) -> Vec<u8> {
    let mut image = picture.at(look.scale);
    look.depth.apply(&mut image);
    if let Some(colors) = look.colors {
        palette::limit(&mut image, colors, look.depth);
    }
    match (picture, original) {
        (decode::Picture::Bitmap(source), Some(file)) if *source == image => file.to_vec(),
        _ => encode::png(&image),
    }
}

/// Every value, or else every error.
fn all<T: Send>(results: impl ParallelIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let results: Vec<_> = results.collect();
    match Error::join(results.iter().filter_map(|result| result.as_ref().err().cloned())) {
        Some(error) => Err(error),
        None => results.into_iter().collect(),
    }
}
