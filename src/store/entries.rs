//! Results on this machine's disk, one file a key. Each ends with a checksum of its key and its
//! value, so a damaged or misplaced one is only a miss.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Once, PoisonError, RwLock, RwLockReadGuard};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use super::file::{cannot_write, replace, staged_beside};
use super::{Digest, tidy};
use crate::diagnostic::{Error, Result};

pub(super) const ENTRIES: &str = "entries";
/// The length of an entry's name.
pub(super) const KEY_DIGITS: usize = 40;

pub struct Entries {
    /// The cache's.
    pub(super) folder: PathBuf,
    growing: Once,
    /// Shared while an entry is open, and exclusive while one is replaced. Some file systems on
    /// Windows cannot replace a file that is open.
    open: RwLock<()>,
}

impl Entries {
    pub(super) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), growing: Once::new(), open: RwLock::default() }
    }

    pub fn contains(&self, key: Digest) -> bool {
        self.with_file(key, |_| Some(())).is_some()
    }

    pub fn get(&self, key: Digest) -> Option<Vec<u8>> {
        self.with_file(key, |file| value_in(file, key))
    }

    pub fn put(&self, key: Digest, value: &[u8]) -> Result<()> {
        let checksum = blake3::keyed_hash(&key.0, value);
        let write = |file: &File| {
            let mut file = BufWriter::with_capacity(64 << 10, file);
            [value, checksum.as_bytes()].iter().try_for_each(|part| file.write_all(part))?;
            file.flush()
        };
        let is_there = || self.get(key).as_deref() == Some(value);
        let stored = self.create(key, write).or_else(|_| {
            if is_there() {
                return Ok(());
            }
            let staged = self.stage(key)?;
            write(staged.as_file())?;
            self.place(key, staged, is_there)
        });
        stored.map_err(|cause| self.cannot_write(cause))
    }

    /// Writes a new entry where it lies, which is the quick way. It is a miss until it is whole.
    fn create(&self, key: Digest, write: impl Fn(&File) -> io::Result<()>) -> io::Result<()> {
        self.grow();
        let _shared = self.share();
        let file = File::create_new(self.path(key))?;
        // On a full disk, the stump must not keep its room.
        write(&file).inspect_err(|_| drop(file.set_len(0)))
    }

    /// A file for [`Self::place`].
    pub(super) fn stage(&self, key: Digest) -> io::Result<NamedTempFile> {
        self.grow();
        staged_beside(&self.path(key), false)
    }

    /// Makes `staged` the entry. Threads and runs often store one result at the same moment, so an
    /// earlier file stays if it `is_as_good`.
    pub(super) fn place(
        &self,
        key: Digest,
        staged: NamedTempFile,
        is_as_good: impl FnOnce() -> bool,
    ) -> io::Result<()> {
        let path = self.path(key);
        match staged.into_temp_path().persist_noclobber(&path) {
            Err(refused) if !is_as_good() => {
                let _alone = self.open.write().unwrap_or_else(PoisonError::into_inner);
                replace(refused.path, &path)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn path(&self, key: Digest) -> PathBuf {
        self.folder.join(format!("{ENTRIES}/{key:.1}/{key:.KEY_DIGITS$}"))
    }

    /// The cache's folder, for adding to it.
    pub(super) fn grow(&self) -> &Path {
        self.growing.call_once(|| tidy::forget_size(&self.folder));
        &self.folder
    }

    /// Names no entry, so that a full disk is one error however many devices it stops.
    pub(super) fn cannot_write(&self, cause: io::Error) -> Error {
        cannot_write(&self.folder, cause)
    }

    fn share(&self) -> RwLockReadGuard<'_, ()> {
        self.open.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_file<T>(&self, key: Digest, read: impl FnOnce(&File) -> Option<T>) -> Option<T> {
        let _shared = self.share();
        // Windows dates only a file that is open for writing.
        let file = File::options().read(true).write(cfg!(windows)).open(self.path(key)).ok()?;
        mark_used(&file);
        read(&file)
    }
}

/// The value in the rest of `file`, if that is a whole entry of this `key`.
pub(super) fn value_in(mut file: &File, key: Digest) -> Option<Vec<u8>> {
    let mut entry = Vec::new();
    file.read_to_end(&mut entry).ok()?;
    let (value, checksum) = entry.split_last_chunk()?;
    let length = (blake3::keyed_hash(&key.0, value) == *checksum).then_some(value.len())?;
    entry.truncate(length);
    Some(entry)
}

/// Whether `file` is a whole entry of this `key`. It is read a piece at a time.
pub(super) fn is_whole(mut file: &File, key: Digest) -> io::Result<bool> {
    let mut checksum = [0; blake3::OUT_LEN];
    let Some(length) = file.metadata()?.len().checked_sub(checksum.len() as u64) else {
        return Ok(false);
    };
    file.rewind()?;
    let found = blake3::Hasher::new_keyed(&key.0).update_reader(file.take(length))?.finalize();
    file.read_exact(&mut checksum)?;
    file.rewind()?;
    Ok(found == checksum)
}

/// A file's date decides only how soon it is evicted, so a failure to set it is no error.
pub(super) fn mark_used(file: &File) {
    let _ = file.set_modified(SystemTime::now());
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::write_file;

    #[test]
    fn threads_that_store_one_key_all_succeed_and_a_later_value_replaces_it() {
        let folder = tempfile::tempdir().unwrap();
        let entries = Entries::new(folder.path());
        let keys = Vec::from_iter((0..50).map(Digest::of));
        let store_all = |value: &[u8]| {
            for &key in &keys {
                entries.put(key, value).unwrap();
                assert!(entries.get(key).is_some());
            }
        };
        std::thread::scope(|scope| {
            for value in [b"one", b"one", b"one", b"two"] {
                scope.spawn(|| store_all(value));
            }
        });

        entries.put(keys[0], b"other").unwrap();
        assert_eq!(entries.get(keys[0]).unwrap(), b"other");
    }

    #[test]
    fn a_damaged_or_misplaced_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let entries = Entries::new(folder.path());
        let read = |key| {
            let is_whole = is_whole(&File::open(entries.path(key)).unwrap(), key).unwrap();
            assert_eq!(is_whole, entries.get(key).is_some());
            entries.get(key)
        };
        let (key, other) = (Digest::of(1), Digest::of(2));
        entries.put(key, b"value").unwrap();
        assert_eq!(read(key).unwrap(), b"value");

        let entry = fs::read(entries.path(key)).unwrap();
        write_file(&entries.path(other), &entry, false).unwrap();
        assert_eq!(read(other), None);
        for damaged in [&entry[1..], &entry[..entry.len() - 1], &[]] {
            fs::write(entries.path(key), damaged).unwrap();
            assert_eq!(read(key), None);
        }
    }
}
