//! The output folder. A ledger lists the files that we wrote there, and no other is ever
//! replaced or deleted.
//!
//! A link inside the folder is the user's, and can lead anywhere, even to the sources. A name in
//! the ledger therefore proves nothing about a file behind a link. Such a file is never deleted,
//! and is replaced only if the ledger has a receipt for it: a digest of its real path and contents.

mod ledger;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::file::{cannot_write, remove_leftovers, replace, stage, staged_beside};
use super::{Body, Cache, Digest, Memo, write_file};
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use ledger::Ledger;

/// Stands between the name and the digest of a receipt.
const RECEIPT_MARK: char = '\t';

/// The output folder, locked against other runs for as long as this value lives.
pub struct Out {
    folder: PathBuf,
    ledger: Mutex<Ledger>,
    plain_folders: Memo<OsString, bool>,
}

impl Out {
    /// The name of the cache in the output folder, unless the user puts it elsewhere.
    pub const CACHE: &str = "cache";

    /// Whether dropfit has written results to `folder`, or keeps its cache there.
    pub fn is_in_use(folder: &Path) -> bool {
        folder.join(ledger::FILE).is_file() || Cache::is_at(&folder.join(Self::CACHE))
    }

    /// Waits until no other run is writing to `folder`, and clears up after killed ones.
    pub fn lock(folder: &Path) -> Result<Self> {
        let ledger = Ledger::lock(folder).cannot("open", &folder.join(ledger::FILE))?;
        let folders = ledger.lines().filter_map(|name| Path::new(name).parent());
        for inner in BTreeSet::from_iter(folders).into_iter().map(|it| folder.join(it)) {
            if link_on_the_way(folder, &inner).is_none() {
                remove_leftovers(&inner);
            }
        }
        Ok(Self {
            folder: folder.to_owned(),
            ledger: Mutex::new(ledger),
            plain_folders: Memo::default(),
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Writes the file `name`, a relative path with forward slashes.
    pub fn write(&self, name: &str, bytes: &[u8], executable: bool) -> Result<()> {
        let path = self.path(name);
        // Most files of a large run are new, and are spared the checks that follow.
        if self.has_plain_folder(&path) && path.symlink_metadata().is_err() {
            self.list(name)?;
            let staged = stage(&path, bytes, executable);
            return staged.and_then(|it| replace(it, &path)).map_err(|it| cannot_write(&path, it));
        }
        if let Some(link) = link_on_the_way(&self.folder, &path) {
            return self.write_through(link, name, bytes, executable);
        }
        if self.claim(name, contents(&path).as_deref() == Some(bytes))? {
            write_file(&path, bytes, executable)?;
        }
        Ok(())
    }

    /// Whether no link leads to the folder of `path`.
    fn has_plain_folder(&self, path: &Path) -> bool {
        let folder = path.parent().unwrap_or(path);
        let is_plain = || link_on_the_way(&self.folder, folder).is_none();
        self.plain_folders.get(folder.into(), is_plain)
    }

    /// As [`Self::write`], for a file of any size.
    pub fn write_body(&self, name: &str, body: &Body, executable: bool) -> Result<()> {
        const PIECE_BYTES: usize = 1 << 20;
        let path = self.path(name);
        let large = match body {
            Body::Held(bytes) => return self.write(name, bytes, executable),
            // A receipt needs all the bytes at once.
            Body::Large(large) if link_on_the_way(&self.folder, &path).is_some() => {
                return self.write(name, &large.hold()?, executable);
            }
            Body::Large(large) => large,
        };
        let is_current =
            path.is_file() && Digest::of_file(&path).is_ok_and(|it| it == large.digest);
        if self.claim(name, is_current)? {
            let failed = |cause| cannot_write(&path, cause);
            let mut staged = staged_beside(&path, executable).map_err(failed)?;
            large.read(PIECE_BYTES, |piece, _| {
                staged.as_file_mut().write_all(piece).map_err(failed)
            })?;
            replace(staged.into_temp_path(), &path).map_err(failed)?;
        }
        Ok(())
    }

    /// Lists a file as ours, and tells whether it has to be written. The ledger comes first, so that
    /// an interrupted run leaves no file unlisted.
    fn claim(&self, name: &str, is_current: bool) -> Result<bool> {
        let path = self.path(name);
        if !is_current && path.is_file() && !self.ledger().has(name) {
            let help = "move it away, or set `out` in [game] to another folder";
            return Err(Error::input(in_the_way(&path).help(help)));
        }
        self.list(name).map(|()| !is_current)
    }

    fn write_through(&self, link: &Path, name: &str, bytes: &[u8], executable: bool) -> Result<()> {
        let path = self.path(name);
        let receipt = |bytes: &[u8]| {
            let digest = Digest::of((dunce::canonicalize(&path).ok(), bytes));
            format!("{name}{RECEIPT_MARK}{digest:.32}")
        };
        let existing = contents(&path);
        if existing.as_deref() == Some(bytes) {
            return Ok(());
        }
        let old = existing.map(|it| receipt(&it)).filter(|it| self.ledger().has(it));
        if path.exists() && old.is_none() {
            let error = in_the_way(&path).note(format!("{} is a link", link.display()));
            return Err(Error::input(error.help("remove the link, or move the file away")));
        }
        write_file(&path, bytes, executable)?;
        if let Some(old) = old {
            self.ledger().strike(&old);
        }
        self.list(&receipt(bytes))
    }

    /// Deletes those of our files that are `obsolete`, and the folders that this empties.
    pub fn prune(&mut self, obsolete: impl Fn(&str) -> bool) -> Result<()> {
        let mut ledger = self.ledger();
        // A receipt stays, as its file does, so that a later run may replace that file.
        let names = ledger.lines().filter(|it| !it.contains(RECEIPT_MARK) && obsolete(it));
        for name in Vec::from_iter(names.map(String::from)) {
            ledger.strike(&name);
            let path = self.path(&name);
            if link_on_the_way(&self.folder, &path).is_some() {
                continue;
            }
            if path.is_file() {
                fs::remove_file(&path).cannot("delete", &path)?;
            }
            path.ancestors()
                .skip(1)
                .take_while(|folder| *folder != self.folder)
                .try_for_each(|folder| fs::remove_dir(folder).ok());
        }
        ledger.compact().cannot("write", &self.path(ledger::FILE))
    }

    /// Deletes all that we wrote to `folder`. The project's `cache` goes only if it lies there.
    pub fn clean(folder: &Path, cache: &Path) -> Result<()> {
        // A build locks the cache and then the ledger, so we must not wait for one with the other.
        for cache in [cache, &folder.join(Self::CACHE)] {
            let is_inside = cache.starts_with(folder) && link_on_the_way(folder, cache).is_none();
            if is_inside && Cache::is_at(cache) {
                Cache::delete(cache).cannot("delete", cache)?;
            }
        }
        let mut out = Self::lock(folder)?;
        out.prune(|_| true)?;
        let ledger = out.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        // The receipts of files behind links outlast `clean`, as those files do.
        let is_needed = |receipt: &str| {
            receipt.split_once(RECEIPT_MARK).is_some_and(|(name, _)| folder.join(name).exists())
        };
        if !ledger.lines().any(is_needed) {
            ledger.delete(folder).cannot("delete", &folder.join(ledger::FILE))?;
        }
        Ok(())
    }

    fn list(&self, line: &str) -> Result<()> {
        self.ledger().add(line).map_err(|cause| cannot_write(&self.path(ledger::FILE), cause))
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A link below `folder` that leads to `path`, or that is `path`.
fn link_on_the_way<'a>(folder: &Path, path: &'a Path) -> Option<&'a Path> {
    path.ancestors().take_while(|it| *it != folder).find(|it| it.is_symlink())
}

/// Only a plain file is read: a pipe would never end.
fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

fn in_the_way(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} is in the way, and dropfit did not write it", path.display()))
}
