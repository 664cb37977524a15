//! Target folders for parallel compiles. Cargo locks its folder, so each compile needs its own;
//! they last between runs, so that dependencies are built once in each.
//!
//! Cargo trusts file times and its own files, so it misses a changed source with an old date, and
//! hands back an artifact that was damaged. Each folder therefore has a [`Record`].

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::inputs::{Contents, digest_at};
use super::invocation::{Invocation, maps_folder};
use crate::diagnostic::{Context, Error, Result};
use crate::process::Process;
use crate::store::{Cache, Digest, Workshop, remove, write_file};

pub struct Workers<'a> {
    cache: &'a Cache,
    free: Mutex<usize>,
    freed: Condvar,
}

pub struct Worker<'a> {
    target_dir: PathBuf,
    given: Digest,
    /// It is released before the slot is.
    workshop: Workshop,
    _slot: Slot<'a>,
}

/// What is known of a target folder.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// Stands for its files as cargo left them; `None` until cargo ends.
    seal: Option<Digest>,
    /// What its local packages were built from; `None` unless the last compile succeeded.
    sources: Option<Contents>,
    /// What they were told. Cargo misses a build script or a macro that reads it without saying so.
    given: Option<Digest>,
}

/// What a target folder holds before a compile.
#[derive(Default)]
pub struct Stock {
    /// What its local packages were built from.
    pub sources: Contents,
    /// Whether its other packages were left by a killed run, and so could not be checked.
    pub is_doubtful: bool,
}

struct Slot<'a>(&'a Workers<'a>);

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}

impl<'a> Workers<'a> {
    pub fn new(cache: &'a Cache, count: usize) -> Self {
        Self { cache, free: Mutex::new(count), freed: Condvar::new() }
    }

    /// Waits for a turn, then takes the first folder for such builds that is not in use.
    pub fn take(&self, invocation: &Invocation) -> Result<Worker<'_>> {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        *self.freed.wait_while(free, |free| *free == 0).unwrap_or_else(PoisonError::into_inner) -=
            1;
        let slot = Slot(self);
        let workshop = self.cache.workshop(&invocation.family())?;
        let (target_dir, given) = (workshop.folder.join("target"), Digest::of(invocation.given()));
        Ok(Worker { target_dir, given, workshop, _slot: slot })
    }
}

impl Worker<'_> {
    pub fn target_dir(&self) -> &Path {
        &self.target_dir
    }

    /// Runs cargo, which keeps other runs out of the folder even if this one is killed.
    pub fn run(&self, cargo: Process, failure: &str) -> Result<String> {
        let lock = self.workshop.lock.try_clone().cannot("lock", &self.workshop.folder)?;
        cargo.holding(lock).output(failure).map_err(Error::failed)
    }

    /// Deletes whatever cargo might wrongly reuse: the local packages if their sources have
    /// changed, and everything if the folder is not as cargo left it.
    pub fn prepare(&self, invocation: &Invocation) -> Result<Stock> {
        let workspace = &invocation.manifest.workspace;
        let record = fs::read(self.record()).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let is_intact = |record: &Record| record.seal.is_none_or(|seal| seal == self.seal());
        let Some(Record { seal, sources, given }) = record.filter(is_intact) else {
            return self.empty();
        };
        self.write(&Record::default())?;

        let sources = sources.filter(|_| given == Some(self.given)).filter(|sources| {
            sources.iter().all(|(path, digest)| digest_at(&workspace.join(path)) == *digest)
        });
        if sources.is_none() && self.clean_local_packages(invocation).is_none() {
            return self.empty();
        }
        Ok(Stock { sources: sources.unwrap_or_default(), is_doubtful: seal.is_none() })
    }

    /// Deletes all that was built here.
    pub fn empty(&self) -> Result<Stock> {
        for path in [&self.record(), &self.target_dir] {
            remove(path).cannot("delete", path)?;
        }
        self.write(&Record::default())?;
        Ok(Stock::default())
    }

    /// Records the folder as it is now, and the `sources` that it was built from if they are known.
    pub fn finish(self, sources: Option<Contents>) -> Result<()> {
        self.write(&Record { seal: Some(self.seal()), sources, given: Some(self.given) })
    }

    fn clean_local_packages(&self, invocation: &Invocation) -> Option<()> {
        let packages = local_packages(&invocation.manifest.workspace)?;
        let clean = invocation.clean(&self.target_dir, &packages);
        self.run(clean, "cannot delete outdated code").ok()?;
        remove(&maps_folder(&self.target_dir)).ok()
    }

    /// Covers each file's name, length and date. The contents can run to gigabytes.
    fn seal(&self) -> Digest {
        let entries = WalkDir::new(&self.target_dir).sort_by_file_name().into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file()).map(|file| {
            let stamp = file.metadata().ok().map(|it| (it.len(), it.modified().ok()));
            (file.into_path(), stamp)
        });
        Digest::of(Vec::from_iter(files))
    }

    fn write(&self, record: &Record) -> Result<()> {
        let path = self.record();
        write_file(&path, &serde_json::to_vec(record).cannot("write", &path)?, false)
    }

    fn record(&self) -> PathBuf {
        self.workshop.folder.join("record.json")
    }
}

/// The names of the packages that come from a path.
fn local_packages(workspace: &Path) -> Option<Vec<String>> {
    #[derive(Deserialize)]
    struct LockFile {
        package: Vec<Package>,
    }
    #[derive(Deserialize)]
    struct Package {
        name: String,
        source: Option<String>,
    }
    let lock: LockFile = toml::from_slice(&fs::read(workspace.join("Cargo.lock")).ok()?).ok()?;
    Some(lock.package.into_iter().filter(|it| it.source.is_none()).map(|it| it.name).collect())
}
