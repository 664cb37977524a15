//! Target folders for parallel compiles. Cargo locks its folder, so each compile needs its own;
//! they last between runs, so that dependencies are built once in each.
//!
//! Cargo trusts file times, build scripts and its own files. It misses a changed source with an old
//! date, or one that a script reads without saying so, and it hands back an artifact that was
//! damaged. Each folder therefore has a [`Record`].

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::inputs::{Contents, Scanner};
use super::invocation::{Invocation, maps_folder};
use crate::diagnostic::{Context, Error, Result};
use crate::process::Process;
use crate::store::{Cache, Digest, WorkFolder, remove, write_file};

pub struct Workers<'a> {
    cache: &'a Cache,
    turns: Mutex<Turns>,
    freed: Condvar,
}

struct Turns {
    /// How many compiles may run at once.
    limit: usize,
    running: usize,
    started: usize,
    /// For each thread that is waiting, how many turns it has had.
    waiting: Vec<usize>,
}

pub struct Worker<'a> {
    invocation: &'a Invocation<'a>,
    target_dir: PathBuf,
    record: Record,
    /// It is released before the slot is.
    work_folder: WorkFolder,
    slot: Slot<'a>,
}

/// What is known of a target folder.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// Stands for its files as cargo left them; `None` until cargo ends.
    seal: Option<Digest>,
    toolchain: Option<Digest>,
    /// What its published packages were built from.
    dependencies: Contents,
    /// The names of its local packages.
    packages: BTreeSet<String>,
    /// What those were built from; `None` unless that is known of all of them.
    sources: Option<Contents>,
    /// What they were told. Cargo misses a build script or a macro that reads it without saying so.
    given: Option<Digest>,
}

/// What one compile added to a target folder. The fields are those of its [`Record`].
#[derive(Default)]
pub struct Added {
    pub dependencies: Contents,
    pub packages: BTreeSet<String>,
    pub sources: Option<Contents>,
}

struct Slot<'a> {
    workers: &'a Workers<'a>,
    /// How many compiles had started with this one, if it was the only one running.
    started_alone: Option<usize>,
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.workers.turns().running -= 1;
        self.workers.freed.notify_all();
    }
}

impl<'a> Workers<'a> {
    pub fn new(cache: &'a Cache, limit: usize) -> Self {
        let turns = Mutex::new(Turns { limit, running: 0, started: 0, waiting: Vec::new() });
        Self { cache, turns, freed: Condvar::new() }
    }

    /// Waits for a turn, then takes the first folder for such builds that is not in use.
    pub fn take(&'a self, invocation: &'a Invocation) -> Result<Worker<'a>> {
        let slot = self.wait_for_turn();
        let work_folder = self.cache.work_folder(&invocation.family())?;
        let target_dir = work_folder.folder.join("target");
        Ok(Worker { invocation, target_dir, record: Record::default(), work_folder, slot })
    }

    /// A thread that has compiled often is probably in a long chain of compiles. It goes first, or
    /// that chain would be left to run alone at the end.
    fn wait_for_turn(&'a self) -> Slot<'a> {
        thread_local!(static TURNS_HAD: Cell<usize> = const { Cell::new(0) });
        let had = TURNS_HAD.replace(TURNS_HAD.get() + 1);
        let mut turns = self.turns();
        turns.waiting.push(had);
        let is_behind =
            |it: &mut Turns| it.running >= it.limit || it.waiting.iter().any(|other| *other > had);
        let mut turns =
            self.freed.wait_while(turns, is_behind).unwrap_or_else(PoisonError::into_inner);
        let ours = turns.waiting.iter().position(|it| *it == had).expect("it was just added");
        turns.waiting.swap_remove(ours);
        turns.running += 1;
        turns.started += 1;
        // There may be room for the next in line too.
        self.freed.notify_all();
        Slot { workers: self, started_alone: (turns.running == 1).then_some(turns.started) }
    }

    /// From now on, no compile starts while another is running.
    pub fn go_one_at_a_time(&self) {
        self.turns().limit = 1;
    }

    fn turns(&self) -> MutexGuard<'_, Turns> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Worker<'_> {
    pub fn target_dir(&self) -> &Path {
        &self.target_dir
    }

    /// Whether no other compile of this run has overlapped this one.
    pub fn has_been_alone(&self) -> bool {
        self.slot.started_alone == Some(self.slot.workers.turns().started)
    }

    /// Runs cargo, which keeps other runs out of the folder even if this one is killed.
    pub fn run(&self, cargo: Process, failure: &str) -> Result<String> {
        let lock = self.work_folder.lock.try_clone().cannot("lock", &self.work_folder.folder)?;
        cargo.holding(lock).output(failure).map_err(Error::failed)
    }

    /// Deletes whatever cargo might wrongly reuse: the local packages if their inputs have changed,
    /// and everything if more has, or if the folder is not as cargo left it.
    ///
    /// Gives `false` if what stays was left by a killed run, and so could not be checked.
    pub fn prepare(&mut self, scanner: &Scanner) -> Result<bool> {
        let holds = |contents: &Contents| scanner.contents(contents.keys()) == *contents;
        let record = fs::read(self.record_path()).ok();
        let record = record.and_then(|it| postcard::from_bytes::<Record>(&it).ok()).filter(|it| {
            it.toolchain == Some(self.invocation.toolchain.key)
                && it.seal.is_none_or(|seal| seal == self.seal())
                && holds(&it.dependencies)
        });
        let Some(mut record) = record else { return self.empty().map(|()| true) };

        let is_checked = record.seal.take().is_some();
        let sources = record.sources.take().filter(|it| record.given == self.given() && holds(it));
        self.record = record;
        self.save()?;
        if sources.is_none() && self.clean_local_packages().is_none() {
            return self.empty().map(|()| true);
        }
        self.record.sources = Some(sources.unwrap_or_default());
        Ok(is_checked)
    }

    /// Deletes all that was built here.
    pub fn empty(&mut self) -> Result<()> {
        for path in [&self.record_path(), &self.target_dir] {
            remove(path).cannot("delete", path)?;
        }
        self.record =
            Record { toolchain: Some(self.invocation.toolchain.key), ..Record::default() };
        self.save()?;
        self.record.sources = Some(Contents::new());
        Ok(())
    }

    /// The inputs of all that is in the folder.
    pub fn built_from(&self) -> Contents {
        let all = self.record.sources.iter().flatten().chain(&self.record.dependencies);
        all.map(|(input, digest)| (input.clone(), *digest)).collect()
    }

    /// Records the folder as it is now.
    pub fn finish(mut self, added: Added) -> Result<()> {
        (self.record.seal, self.record.given) = (Some(self.seal()), self.given());
        let Record { dependencies, packages, sources, .. } = &mut self.record;
        dependencies.extend(added.dependencies);
        packages.extend(added.packages);
        packages.extend(local_packages(&self.invocation.manifest.workspace).unwrap_or_default());
        *sources = sources.take().zip(added.sources).map(|(mut all, new)| {
            all.extend(new);
            all
        });
        self.save()
    }

    /// `None` if that cannot be done, as when the lock file no longer names one of them.
    fn clean_local_packages(&self) -> Option<()> {
        let packages = local_packages(&self.invocation.manifest.workspace)?;
        packages.is_superset(&self.record.packages).then_some(())?;
        let clean = self.invocation.clean(&self.target_dir, &packages);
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

    fn given(&self) -> Option<Digest> {
        Some(Digest::of(self.invocation.given()))
    }

    fn save(&self) -> Result<()> {
        let path = self.record_path();
        write_file(&path, &postcard::to_stdvec(&self.record).cannot("write", &path)?, false)
    }

    fn record_path(&self) -> PathBuf {
        self.work_folder.folder.join("record")
    }
}

/// The names of the packages that come from a path.
fn local_packages(workspace: &Path) -> Option<BTreeSet<String>> {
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
