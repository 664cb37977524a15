//! The digests of many files, without reading those that the file system says are untouched.
//!
//! A stamp only spares a read. No key holds one, so a file that is touched causes no work.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::folder;
use crate::store::{Cache, Digest};

/// Some file systems count time in steps of two seconds, so a younger file could be written again
/// and keep its stamp.
const SETTLED: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    length: u64,
    modified: SystemTime,
    changed: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let (modified, changed) = (metadata.modified().ok()?, change_time(&metadata)?);
        Some(Self { length: metadata.len(), modified, changed })
    }

    /// A date in the future says nothing.
    fn last_write(self, now: SystemTime) -> Option<SystemTime> {
        [self.modified, self.changed].into_iter().filter(|time| *time <= now).max()
    }
}

/// Any write moves this date, and no program can set it back.
#[cfg(unix)]
fn change_time(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanos) = (metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + Duration::new(seconds, nanos))
}

/// The nearest that the standard library has: it moves when a file is replaced.
#[cfg(not(unix))]
fn change_time(metadata: &Metadata) -> Option<SystemTime> {
    metadata.created().ok()
}

pub fn last_write(path: &Path) -> Option<SystemTime> {
    Stamp::of(path)?.last_write(SystemTime::now())
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Known {
    /// `None` for a file that was too young for its stamp to be trusted.
    stamp: Option<Stamp>,
    /// `None` for a file that does not count.
    digest: Option<Digest>,
}

/// By the bytes of each file's path.
type Index<'a> = HashMap<&'a [u8], Known, foldhash::fast::RandomState>;

pub struct Hashed<'a> {
    /// In the order of the files.
    pub digests: Vec<Option<Digest>>,
    pub last_write: Option<SystemTime>,
    /// A file that is new, or differs from the last time.
    pub changed: Option<&'a Path>,
}

/// Hashes `files`, with the help of the index that the cache keeps under `key`.
pub fn hash<'a>(files: &[&'a PathBuf], key: Digest, cache: &Cache) -> Hashed<'a> {
    let saved = cache.local.get(key).unwrap_or_default();
    let before: Index = postcard::from_bytes(&saved).unwrap_or_default();
    let name = |path: &'a PathBuf| path.as_os_str().as_encoded_bytes();
    let started = SystemTime::now();

    let (stamps, known): (Vec<_>, Vec<_>) = files
        .par_iter()
        .map(|path| {
            let stamp = Stamp::of(path);
            let known = before.get(name(path)).filter(|it| stamp.is_some() && it.stamp == stamp);
            let known = known.copied().unwrap_or_else(|| Known {
                stamp: stamp.filter(|it| it.changed.max(it.modified) + SETTLED < started),
                digest: folder::digest(path),
            });
            (stamp, known)
        })
        .unzip();

    let entries = || files.iter().zip(&known).map(|(path, known)| (*path, *known));
    if entries().any(|(path, known)| before.get(name(path)) != Some(&known)) {
        let index = Index::from_iter(entries().map(|(path, known)| (name(path), known)));
        // Without it, the next run merely reads the files again.
        let _ = cache.local.put(key, &postcard::to_stdvec(&index).expect("it is plain data"));
    }
    let differs = |(path, known): &(&'a PathBuf, Known)| {
        !before.is_empty() && before.get(name(path)).and_then(|it| it.digest) != known.digest
    };
    let now = SystemTime::now();
    Hashed {
        changed: entries().find(differs).map(|(path, _)| path.as_path()),
        last_write: stamps.into_iter().filter_map(|it| it?.last_write(now)).max(),
        digests: known.iter().map(|it| it.digest).collect(),
    }
}
