//! Results by their keys, on disk and perhaps on a server too, and folders for other programs' work.
//!
//! Any number of runs may share a cache. Each holds a shared lock on it and only adds; deleting
//! takes the exclusive lock, so nothing vanishes under a run.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::entries::{ENTRIES, mark_used};
use super::file::{
    children, is_temporary, open_lock, remove, temporary, unlinked_children, wait_for_lock,
};
use super::remote::{self, Remote};
use super::{Digest, Entries, tidy, write_file};
use crate::console::Console;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::threads::cores;

pub(super) const WORK_FOLDERS: &str = "cargo";
/// The cache and each work folder have one. It also marks the cache as ours to delete.
pub(super) const LOCK: &str = "dropfit.lock";
/// Marks the folder as one that backup programs can pass over.
const TAG_FILE: &str = "CACHEDIR.TAG";
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n# A cache made by dropfit.\n";

/// The last run to drop its `Cache` holds the folder to its cap.
pub struct Cache {
    /// For what holds on this machine alone, or is quicker to make than to fetch.
    pub local: Entries,
    remote: Option<Remote>,
    cap: Option<u64>,
    lock: File,
    opened: SystemTime,
}

/// A folder in the cache for another program's working files. It is evicted as a whole.
pub struct WorkFolder {
    pub folder: PathBuf,
    /// Keeps out other threads and other runs, until it and all its clones are closed.
    pub lock: File,
}

impl Cache {
    /// Opens or makes the cache in `folder`, which may keep `cap` bytes between runs.
    pub fn open(folder: &Path, cap: Option<u64>) -> Result<Self> {
        // The entries alone are all that CI needs to restore.
        let holds_more = children(folder).any(|it| it.file_name() != ENTRIES);
        if holds_more && !Self::is_at(folder) {
            return Err(Error::input(
                Diagnostic::error(format!("{} is not dropfit's cache", folder.display()))
                    .help("move it away, or set `cache` in [game] to another folder"),
            ));
        }
        let lock = wait_for_lock(folder, LOCK, File::lock_shared).cannot("lock", folder)?;
        let opened = SystemTime::now();
        let cache = Self { local: Entries::new(folder), remote: None, cap, lock, opened };
        if !has_tag(folder) {
            write_file(&cache.local.grow().join(TAG_FILE), TAG.as_bytes(), false)?;
        }
        Ok(cache)
    }

    /// The same, backed by the remote cache if the variables name one.
    pub fn with_remote(mut self, console: &Console) -> Result<Self> {
        self.remote = Remote::from_variables(console)?;
        Ok(self)
    }

    pub fn has_remote(&self) -> bool {
        self.remote.is_some()
    }

    /// How many threads should look for entries at once.
    pub fn readers(&self) -> usize {
        if self.has_remote() { remote::READERS.max(cores()) } else { cores() }
    }

    pub(super) fn is_at(folder: &Path) -> bool {
        folder.join(LOCK).is_file() || has_tag(folder)
    }

    /// Waits until no run is using the cache in `folder`, and deletes what we keep there.
    pub(super) fn delete(folder: &Path) -> io::Result<()> {
        let lock = wait_for_lock(folder, LOCK, File::lock)?;
        for child in unlinked_children(folder) {
            let name = child.file_name().to_string_lossy().into_owned();
            if [ENTRIES, WORK_FOLDERS, tidy::NOTE].contains(&&*name) || is_temporary(&name) {
                remove(&child.path())?;
            }
        }
        // The marks go last, so that a folder with anything left in it is still known as a cache.
        let marks = [TAG_FILE, LOCK];
        if children(folder).all(|it| marks.iter().any(|mark| it.file_name() == *mark)) {
            marks.iter().try_for_each(|mark| remove(&folder.join(mark)))?;
        }
        // Windows may keep a deleted file in its folder for as long as it is open.
        drop(lock);
        // This fails, as it should, when something is left or a new run has moved in.
        let _ = fs::remove_dir(folder);
        Ok(())
    }

    /// Takes the first work folder of this `kind` that is not in use.
    pub fn work_folder(&self, kind: &str) -> Result<WorkFolder> {
        let mut number = 0;
        loop {
            let folder = self.local.grow().join(WORK_FOLDERS).join(format!("{kind}-{number}"));
            let lock = open_lock(&folder, LOCK).map_err(|cause| self.local.cannot_write(cause))?;
            match lock.try_lock() {
                Ok(()) => {
                    mark_used(&lock);
                    return Ok(WorkFolder { folder, lock });
                }
                Err(TryLockError::WouldBlock) => number += 1,
                Err(TryLockError::Error(cause)) => return Err(cause).cannot("lock", &folder),
            }
        }
    }

    /// A folder for one piece of work. If this run is killed, a later one deletes it.
    pub fn scratch(&self) -> Result<TempDir> {
        temporary().tempdir_in(self.local.grow()).map_err(|cause| self.local.cannot_write(cause))
    }

    /// If so, the entry is now on this machine.
    pub fn contains(&self, key: Digest) -> bool {
        self.local.contains(key) || self.fetch(key)
    }

    pub fn get(&self, key: Digest) -> Option<Vec<u8>> {
        self.local.get(key).or_else(|| self.fetch(key).then(|| self.local.get(key))?)
    }

    /// What the remote cache has now, for an entry that changes and may be older here.
    pub fn get_remote(&self, key: Digest) -> Option<Vec<u8>> {
        self.remote.as_ref()?.peek(key, &self.local)
    }

    pub fn put(&self, key: Digest, value: &[u8]) -> Result<()> {
        self.local.put(key, value)?;
        self.remote.iter().for_each(|remote| remote.send(key, &self.local));
        Ok(())
    }

    /// The cached value, or else what `make` gives, which is then cached.
    pub fn get_or(&self, key: Digest, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        if let Some(value) = self.get(key) {
            return Ok(value);
        }
        let value = make()?;
        self.put(key, &value)?;
        Ok(value)
    }

    pub fn get_record<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        serde_json::from_slice(&self.get(key)?).ok()
    }

    pub fn put_record(&self, key: Digest, record: &impl Serialize) -> Result<()> {
        self.put(key, &serde_json::to_vec(record).cannot("write", &self.local.path(key))?)
    }

    /// As [`Self::get_or`], for a record.
    pub fn record_or<T: Serialize + DeserializeOwned>(
        &self,
        key: Digest,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(record) = self.get_record(key) {
            return Ok(record);
        }
        let record = make()?;
        self.put_record(key, &record)?;
        Ok(record)
    }

    fn fetch(&self, key: Digest) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.fetch(key, &self.local))
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        // The last entries are sent before any is evicted.
        self.remote = None;
        if self.lock.unlock().is_ok() && self.lock.try_lock().is_ok() {
            // The run's results do not depend on this, and the next run tries again.
            let _ = tidy::tidy(&self.local.folder, self.cap.unwrap_or(u64::MAX), self.opened);
        }
    }
}

fn has_tag(folder: &Path) -> bool {
    fs::read(folder.join(TAG_FILE)).is_ok_and(|tag| tag == TAG.as_bytes())
}
