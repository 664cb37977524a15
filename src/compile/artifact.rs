//! A compiled file, and what is known of it. Both are in the cache, under their digests.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::modules::{self, Modules};
use super::trim::trim;
use crate::diagnostic::{Context, Diagnostic, Error, Result};
use crate::store::{Cache, Digest, is_executable};

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Artifact {
    /// Cargo's name for the file.
    pub name: String,
    pub executable: bool,
    digest: Digest,
    untrimmed: Digest,
    modules: Digest,
}

impl Artifact {
    /// Takes in the `file` that cargo built, with the link `map` if there is one.
    pub(super) fn store(file: &Path, map: &Path, cache: &Cache) -> Result<Self> {
        let bytes = fs::read(file).cannot("read", file)?;
        let map = fs::read(map).unwrap_or_default();
        let modules = modules::weigh(&bytes, &String::from_utf8_lossy(&map));
        let modules = put(serde_json::to_vec(&modules).expect("it is plain data"), cache)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let digest = put(bytes, cache)?;
        Ok(Self { name, executable: is_executable(file), digest, untrimmed: digest, modules })
    }

    pub(super) fn is_in(&self, cache: &Cache) -> bool {
        [self.digest, self.modules].into_iter().all(|key| cache.get(key).is_some())
    }

    pub(super) fn with_bytes(self, bytes: Vec<u8>, cache: &Cache) -> Result<Self> {
        let digest = put(bytes, cache)?;
        Ok(Self { digest, untrimmed: digest, ..self })
    }

    pub(super) fn trimmed(self, cache: &Cache) -> Result<Self> {
        Ok(Self { digest: put(trim(self.bytes(cache)?), cache)?, ..self })
    }

    pub fn bytes(&self, cache: &Cache) -> Result<Vec<u8>> {
        cache.get(self.digest).ok_or_else(|| self.vanished())
    }

    /// The file with its section headers. Trimming moves nothing, so they still hold.
    pub fn untrimmed(&self, cache: &Cache) -> Result<Vec<u8>> {
        cache.get(self.untrimmed).ok_or_else(|| self.vanished())
    }

    /// Its code as it was linked, before any `post` command.
    pub fn modules(&self, cache: &Cache) -> Result<Modules> {
        cache.get_record(self.modules).ok_or_else(|| self.vanished())
    }

    fn vanished(&self) -> Error {
        let error = Diagnostic::error(format!("{} vanished from the cache", self.name));
        Error::failed(error.help("run the command again"))
    }
}

fn put(bytes: Vec<u8>, cache: &Cache) -> Result<Digest> {
    let digest = Digest::of_bytes(&bytes);
    cache.get_or(digest, || Ok(bytes)).map(|_| digest)
}
