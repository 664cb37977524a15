//! Target folders for parallel compiles. Cargo locks its folder, so each compile needs its own;
//! they last between runs, so that dependencies are built once in each.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, PoisonError};

use serde::Deserialize;

use super::inputs::{Contents, contents};
use super::invocation::Invocation;
use crate::diagnostic::{Context, Error, Result};
use crate::store::write_file;

pub struct Workers {
    folder: PathBuf,
    free: Mutex<usize>,
    freed: Condvar,
}

pub struct Worker<'a> {
    target_dir: PathBuf,
    /// Keeps out other threads and other runs. It is released before the slot is.
    _lock: File,
    _slot: Slot<'a>,
}

struct Slot<'a>(&'a Workers);

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}

impl Workers {
    pub fn new(folder: PathBuf, count: usize) -> Self {
        Self { folder, free: Mutex::new(count), freed: Condvar::new() }
    }

    /// Waits for a turn, then takes the first folder for such builds that is not in use.
    pub fn take(&self, invocation: &Invocation) -> Result<Worker<'_>> {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        *self.freed.wait_while(free, |free| *free == 0).unwrap_or_else(PoisonError::into_inner) -=
            1;
        let slot = Slot(self);
        let (target_dir, lock) =
            self.lock_first_free(&invocation.family()).cannot("lock a folder in", &self.folder)?;
        Ok(Worker { target_dir, _lock: lock, _slot: slot })
    }

    fn lock_first_free(&self, family: &str) -> io::Result<(PathBuf, File)> {
        fs::create_dir_all(&self.folder)?;
        let mut number = 0;
        loop {
            let target_dir = self.folder.join(format!("{family}-{number}"));
            let lock = File::create(target_dir.with_extension("lock"))?;
            match lock.try_lock() {
                Ok(()) => return Ok((target_dir, lock)),
                Err(TryLockError::WouldBlock) => number += 1,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }
}

impl Worker<'_> {
    pub fn target_dir(&self) -> &Path {
        &self.target_dir
    }

    /// Makes sure that cargo cannot hand back code built from other sources than today's.
    ///
    /// Cargo trusts file times, so it misses a changed file with an old date. Each folder
    /// therefore has a record of the contents that it was built from. If they have changed, or a
    /// compile ended without leaving a record, the local packages are deleted from the folder.
    /// Returns what still holds of the record.
    pub fn forget_stale(&self, invocation: &Invocation, cache: &Path) -> Result<Contents> {
        let manifest = invocation.manifest;
        let seen = fs::read(self.record()).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let seen = seen.filter(|seen: &Contents| *seen == contents(seen.keys(), manifest, cache));
        write_file(&self.record(), b"", false)?;

        if seen.is_none() && self.target_dir.exists() {
            match local_packages(&manifest.workspace) {
                Some(packages) => {
                    let clean = invocation.clean(&self.target_dir, &packages);
                    clean.output("cannot delete outdated code").map_err(Error::failed)?;
                }
                None => fs::remove_dir_all(&self.target_dir).cannot("delete", &self.target_dir)?,
            }
        }
        Ok(seen.unwrap_or_default())
    }

    /// Records the contents that all in this folder was built from.
    pub fn remember(&self, seen: &Contents) -> Result<()> {
        write_file(
            &self.record(),
            &serde_json::to_vec(seen).cannot("write", &self.record())?,
            false,
        )
    }

    fn record(&self) -> PathBuf {
        self.target_dir.with_extension("json")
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
