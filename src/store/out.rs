//! The output folder. A ledger lists the files that we wrote there, and no other is ever
//! replaced or deleted.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::file::{cannot_write, open_lock, remove_leftovers};
use super::{Cache, write_file};
use crate::diagnostic::{Context, Diagnostic, Error, Result};

const LEDGER: &str = "written-by-dropfit.txt";

/// The output folder, locked against other runs for as long as this value lives.
pub struct Out {
    folder: PathBuf,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    file: File,
    paths: BTreeSet<String>,
}

impl Ledger {
    fn lock(folder: &Path) -> io::Result<Self> {
        let mut file = open_lock(folder, LEDGER)?;
        file.lock()?;
        let lines = whole_lines(&mut file)?;
        let is_inside = |line: &&str| {
            Path::new(line).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let paths = lines.lines().filter(|it| !it.is_empty()).filter(is_inside);
        Ok(Self { paths: paths.map(String::from).collect(), file })
    }

    fn add(&mut self, name: &str) -> io::Result<()> {
        self.file.write_all(format!("{name}\n").as_bytes())?;
        self.paths.insert(name.to_owned());
        Ok(())
    }

    /// Strikes out the lines that are no longer among `paths`. The others move up in their order
    /// before the file is cut, so neither a kill nor a full disk loses them.
    fn compact(&mut self) -> io::Result<()> {
        let old = whole_lines(&mut self.file)?;
        let kept = old.lines().filter(|name| self.paths.contains(*name));
        let new = String::from_iter(kept.flat_map(|name| [name, "\n"]));
        let padding = "\n".repeat(old.len() - new.len());
        self.file.rewind()?;
        self.file.write_all([&*new, &padding].concat().as_bytes())?;
        cut(&mut self.file, new.len())
    }
}

/// Reads the ledger, and cuts off a last line that a full disk left unfinished.
fn whole_lines(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    let length = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
    if length < bytes.len() {
        cut(file, length)?;
    }
    Ok(String::from_utf8_lossy(&bytes[..length]).into_owned())
}

fn cut(file: &mut File, length: usize) -> io::Result<()> {
    file.set_len(length as u64)?;
    file.seek(io::SeekFrom::End(0)).map(drop)
}

impl Out {
    /// The name of the cache in the output folder, unless the user puts it elsewhere.
    pub const CACHE: &str = "cache";

    /// Whether dropfit has written results to `folder`, or keeps its cache there.
    pub fn is_in_use(folder: &Path) -> bool {
        folder.join(LEDGER).is_file() || Cache::is_at(&folder.join(Self::CACHE))
    }

    /// Waits until no other run is writing to `folder`, and clears up after killed ones.
    pub fn lock(folder: &Path) -> Result<Self> {
        let ledger = Ledger::lock(folder).cannot("open", &folder.join(LEDGER))?;
        let folders = ledger.paths.iter().filter_map(|name| Path::new(name).parent());
        for inner in BTreeSet::from_iter(folders) {
            remove_leftovers(&folder.join(inner));
        }
        Ok(Self { folder: folder.to_owned(), ledger: Mutex::new(ledger) })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Writes the file `name`, a relative path with forward slashes.
    pub fn write(&self, name: &str, bytes: &[u8], executable: bool) -> Result<()> {
        let path = self.path(name);
        let existing = fs::read(&path).ok();
        let is_current = existing.as_deref() == Some(bytes);
        let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        if !ledger.paths.contains(name) {
            if existing.is_some() && !is_current {
                let message =
                    format!("{} is in the way, and dropfit did not write it", path.display());
                return Err(Error::input(
                    Diagnostic::error(message)
                        .help("move it away, or set `out` in [game] to another folder"),
                ));
            }
            // The ledger comes first, so that an interrupted run leaves no file unlisted.
            ledger.add(name).map_err(|cause| cannot_write(&self.path(LEDGER), cause))?;
        }
        drop(ledger);
        if is_current { Ok(()) } else { write_file(&path, bytes, executable) }
    }

    /// Deletes those of our files that are `obsolete`, and the folders that this empties.
    pub fn prune(&mut self, obsolete: impl Fn(&str) -> bool) -> Result<()> {
        let ledger = self.ledger.get_mut().unwrap_or_else(PoisonError::into_inner);
        let gone: Vec<String> = ledger.paths.extract_if(.., |name| obsolete(name)).collect();
        if gone.is_empty() {
            return Ok(());
        }
        for name in gone {
            let path = self.folder.join(name);
            if path.is_file() {
                fs::remove_file(&path).cannot("delete", &path)?;
            }
            path.ancestors()
                .skip(1)
                .take_while(|folder| *folder != self.folder)
                .try_for_each(|folder| fs::remove_dir(folder).ok());
        }
        ledger.compact().cannot("write", &self.folder.join(LEDGER))
    }

    /// Deletes all that we wrote to `folder`, and the folder too if nothing else is in it.
    /// The project's `cache` goes only if it lies there.
    pub fn clean(folder: &Path, cache: &Path) -> Result<()> {
        // A build locks the cache and then the ledger, so we must not wait for one with the other.
        for cache in [cache, &folder.join(Self::CACHE)] {
            if cache.starts_with(folder) && Cache::is_at(cache) {
                Cache::delete(cache).cannot("delete", cache)?;
            }
        }
        Self::lock(folder)?.prune(|_| true)?;
        fs::remove_file(folder.join(LEDGER)).cannot("delete", &folder.join(LEDGER))?;
        // This fails, as it should, when the user keeps files of their own here.
        let _ = fs::remove_dir(folder);
        Ok(())
    }
}
