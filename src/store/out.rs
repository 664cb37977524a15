//! The output folder. A ledger lists the files that we wrote there, and no other is ever
//! replaced or deleted.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{Cache, write_file};
use crate::diagnostic::{Context, Diagnostic, Error, Result};

const CACHE: &str = "cache";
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

impl Out {
    /// The cache in the output `folder`. It needs no lock.
    pub fn cache(folder: &Path) -> Result<Cache> {
        Cache::open(folder.join(CACHE))
    }

    /// Whether dropfit has written results to `folder`, or keeps its cache there.
    pub fn is_in_use(folder: &Path) -> bool {
        folder.join(LEDGER).is_file() || Cache::is_at(&folder.join(CACHE))
    }

    /// Waits until no other run is writing to `folder`.
    pub fn lock(folder: &Path) -> Result<Self> {
        let path = folder.join(LEDGER);
        let open = || -> io::Result<Ledger> {
            fs::create_dir_all(folder)?;
            let mut file = File::options().create(true).read(true).append(true).open(&path)?;
            file.lock()?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let is_inside = |line: &&str| {
                Path::new(line).components().all(|part| matches!(part, Component::Normal(_)))
            };
            let text = String::from_utf8_lossy(&bytes);
            let paths = text.lines().filter(|it| !it.is_empty()).filter(is_inside);
            Ok(Ledger { file, paths: paths.map(String::from).collect() })
        };
        Ok(Self { folder: folder.to_owned(), ledger: Mutex::new(open().cannot("open", &path)?) })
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
            ledger
                .file
                .write_all(format!("{name}\n").as_bytes())
                .cannot("write", &self.path(LEDGER))?;
            ledger.paths.insert(name.to_owned());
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
        let text: String = ledger.paths.iter().flat_map(|name| [name, "\n"]).collect();
        let rewritten =
            ledger.file.set_len(0).and_then(|()| ledger.file.write_all(text.as_bytes()));
        rewritten.cannot("write", &self.folder.join(LEDGER))
    }

    /// Deletes all that we wrote, and the folder too if nothing else is in it.
    pub fn clean(mut self) -> Result<()> {
        self.prune(|_| true)?;
        let Self { folder, ledger } = self;
        let cache = folder.join(CACHE);
        if Cache::is_at(&cache) {
            fs::remove_dir_all(&cache).cannot("delete", &cache)?;
        }
        drop(ledger);
        fs::remove_file(folder.join(LEDGER)).cannot("delete", &folder.join(LEDGER))?;
        // This fails, as it should, when the user keeps files of their own here.
        let _ = fs::remove_dir(&folder);
        Ok(())
    }
}
