//! Results on disk, one file a key. Each carries a checksum, so a damaged one is only a miss.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Digest, write_file};
use crate::diagnostic::{Context, Diagnostic, Error, Result};

/// Marks the folder as ours to delete, and as one that backup programs can pass over.
const TAG_FILE: &str = "CACHEDIR.TAG";
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n# A cache made by dropfit.\n";

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub(super) fn open(folder: PathBuf) -> Result<Self> {
        if !Self::is_at(&folder) {
            // A run that starts at the same moment may be halfway through writing the tag.
            let is_ours = |name: &str| name == TAG_FILE || name.starts_with(".dropfit");
            let mut entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            if entries.any(|it| !is_ours(&it.file_name().to_string_lossy()))
                && !Self::is_at(&folder)
            {
                return Err(Error::input(
                    Diagnostic::error(format!("{} is not dropfit's cache", folder.display()))
                        .help("move it away, or set `out` in [game] to another folder"),
                ));
            }
            write_file(&folder.join(TAG_FILE), TAG.as_bytes(), false)?;
        }
        Ok(Self { folder })
    }

    pub(super) fn is_at(folder: &Path) -> bool {
        fs::read(folder.join(TAG_FILE)).is_ok_and(|tag| tag == TAG.as_bytes())
    }

    /// The cache's folder, in which a stage may keep working files of its own.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn contains(&self, key: Digest) -> bool {
        self.path(key).is_file()
    }

    pub fn get(&self, key: Digest) -> Option<Vec<u8>> {
        let mut entry = fs::read(self.path(key)).ok()?;
        let (value, checksum) = entry.split_last_chunk()?;
        let length = (Digest::of((key, value)).0 == *checksum).then_some(value.len())?;
        entry.truncate(length);
        Some(entry)
    }

    pub fn put(&self, key: Digest, value: &[u8]) -> Result<()> {
        write_file(&self.path(key), &[value, &Digest::of((key, value)).0].concat(), false)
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
        self.put(key, &serde_json::to_vec(record).cannot("write", &self.path(key))?)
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

    fn path(&self, key: Digest) -> PathBuf {
        self.folder.join(format!("entries/{key:.1}/{key:.40}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_or_misplaced_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path().join("cache")).unwrap();
        let (key, other) = (Digest::of(1), Digest::of(2));
        cache.put(key, b"value").unwrap();
        assert_eq!(cache.get(key).unwrap(), b"value");

        let entry = fs::read(cache.path(key)).unwrap();
        write_file(&cache.path(other), &entry, false).unwrap();
        assert_eq!(cache.get(other), None);
        for damaged in [&entry[1..], &entry[..entry.len() - 1], &[]] {
            fs::write(cache.path(key), damaged).unwrap();
            assert_eq!(cache.get(key), None);
        }
    }
}
