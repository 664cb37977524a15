//! Holds the cache to its size cap, and clears away what killed runs left in it.
//!
//! A note records the size that the last tidying left. A run removes the note before it adds
//! anything, so a cache that has one need not be scanned.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::cache::{LOCK, WORK_FOLDERS};
use super::entries::{ENTRIES, KEY_DIGITS};
use super::file::{is_temporary, remove, remove_leftovers, replace, stage, unlinked_children};

pub(super) const NOTE: &str = "size";
/// A disk gives out room in blocks, and most entries are far smaller than one.
const BLOCK: u64 = 4096;

/// An entry, or a whole work folder.
struct Item {
    path: PathBuf,
    bytes: u64,
    used: SystemTime,
    is_entry: bool,
}

pub fn forget_size(cache: &Path) {
    // With a note that is out of date, the cap merely waits for the next run that adds something.
    let _ = remove(&cache.join(NOTE));
}

/// Evicts what was used least recently until `cap` holds. No run may be using the cache.
///
/// Entries that were used since `started` go last: a work folder only makes it quicker to redo them.
pub fn tidy(cache: &Path, cap: u64, started: SystemTime) -> io::Result<()> {
    let noted = fs::read_to_string(cache.join(NOTE)).ok().and_then(|it| it.parse::<u64>().ok());
    if noted.is_some_and(|size| size <= cap) {
        return Ok(());
    }
    remove_leftovers(cache);
    let mut items = Vec::from_iter(entries(cache).chain(work_folders(cache)));
    items.sort_by_key(|item| (item.is_entry && item.used >= started, item.used));

    let mut size: u64 = items.iter().map(|item| item.bytes).sum();
    for item in items {
        if size <= cap {
            break;
        }
        if (item.is_entry || !is_locked(&item.path)) && remove(&item.path).is_ok() {
            size -= item.bytes;
        }
    }
    let note = cache.join(NOTE);
    replace(stage(&note, size.to_string().as_bytes(), false)?, &note)
}

/// Lists the entries, and deletes those that were never finished.
fn entries(cache: &Path) -> impl Iterator<Item = Item> {
    let folders = unlinked_children(&cache.join(ENTRIES));
    folders.flat_map(|it| unlinked_children(&it.path())).filter_map(|file| {
        let name = file.file_name().into_string().ok()?;
        if is_temporary(&name) {
            remove(&file.path()).ok()?;
        }
        let is_key = name.len() == KEY_DIGITS && name.bytes().all(|it| it.is_ascii_hexdigit());
        let metadata = file.metadata().ok().filter(|_| is_key)?;
        let used = metadata.modified().ok()?;
        Some(Item {
            path: file.path(),
            bytes: metadata.len().next_multiple_of(BLOCK),
            used,
            is_entry: true,
        })
    })
}

/// A folder without our lock file is somebody else's.
fn work_folders(cache: &Path) -> impl Iterator<Item = Item> {
    unlinked_children(&cache.join(WORK_FOLDERS)).filter_map(|work_folder| {
        let path = work_folder.path();
        let used = fs::metadata(path.join(LOCK)).and_then(|it| it.modified()).ok()?;
        remove_leftovers(&path);
        let files = WalkDir::new(&path).into_iter().filter_map(|it| it.ok()?.metadata().ok());
        let bytes = files.map(|it| it.len().next_multiple_of(BLOCK)).sum();
        Some(Item { path, bytes, used, is_entry: false })
    })
}

/// Whether a program that outlived its run is still at work there.
fn is_locked(work_folder: &Path) -> bool {
    File::open(work_folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_err())
}
