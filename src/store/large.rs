//! Files that are too large to hold in memory, and so are read a piece at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::file::cannot_write;
use super::{Cache, Digest};
use crate::diagnostic::{Context, Diagnostic, Error, Result};

const LEAST_BYTES: u64 = 32 << 20;

pub struct LargeFile {
    path: PathBuf,
    pub digest: Digest,
    pub length: u64,
    /// Its folder, if we made it and it is to go with this value.
    _scratch: Option<TempDir>,
}

/// The contents of a file of any size.
pub enum Body<'a> {
    Held(Cow<'a, [u8]>),
    Large(LargeFile),
}

impl LargeFile {
    /// `None` for a file that can be held. Whenever it is read, it must still have this `digest`.
    pub fn at(path: &Path, digest: impl FnOnce() -> Option<Digest>) -> Option<Self> {
        let length = Some(path.metadata().ok()?.len()).filter(|it| *it >= LEAST_BYTES)?;
        Some(Self { path: path.into(), digest: digest()?, length, _scratch: None })
    }

    /// A new one in the `cache`, which `fill` writes.
    pub fn new(
        cache: &Cache,
        fill: impl FnOnce(&mut dyn Write, &Path) -> Result<()>,
    ) -> Result<Self> {
        let scratch = cache.scratch()?;
        let path = scratch.path().join("large");
        let mut file = BufWriter::new(File::create(&path).cannot("write", &path)?);
        fill(&mut file, &path)?;
        file.flush().map_err(|cause| cannot_write(&path, cause))?;
        let length = path.metadata().cannot("read", &path)?.len();
        let digest = Digest::of_file(&path).cannot("read", &path)?;
        Ok(Self { path, digest, length, _scratch: Some(scratch) })
    }

    /// Hands `take` the file in pieces of `bytes`, each with whether it is the last. That comes only
    /// if the file is unchanged.
    pub fn read(
        &self,
        bytes: usize,
        mut take: impl FnMut(&[u8], bool) -> Result<()>,
    ) -> Result<()> {
        let file = File::open(&self.path).cannot("read", &self.path)?;
        let (mut hasher, mut piece) = (blake3::Hasher::new(), Vec::with_capacity(bytes));
        for left in (0..self.length.div_ceil(bytes as u64)).rev() {
            piece.clear();
            (&file).take(bytes as u64).read_to_end(&mut piece).cannot("read", &self.path)?;
            hasher.update(&piece);
            if left == 0 && hasher.finalize() != self.digest.0 {
                return Err(changed(&self.path));
            }
            take(&piece, left == 0)?;
        }
        Ok(())
    }

    /// For the few uses that need all of it at once.
    pub fn hold(&self) -> Result<Vec<u8>> {
        read_unchanged(&self.path, self.digest)
    }
}

impl Body<'_> {
    pub fn length(&self) -> u64 {
        match self {
            Self::Held(bytes) => bytes.len() as u64,
            Self::Large(file) => file.length,
        }
    }

    pub fn digest(&self) -> Digest {
        match self {
            Self::Held(bytes) => Digest::of_bytes(bytes),
            Self::Large(file) => file.digest,
        }
    }

    pub fn hold(self) -> Result<Vec<u8>> {
        match self {
            Self::Held(bytes) => Ok(bytes.into_owned()),
            Self::Large(file) => file.hold(),
        }
    }
}

/// Reads a file, which must still be what its `digest` says.
pub fn read_unchanged(path: &Path, digest: Digest) -> Result<Vec<u8>> {
    let bytes = std::fs::read(path).cannot("read", path)?;
    if Digest::of_bytes(&bytes) == digest { Ok(bytes) } else { Err(changed(path)) }
}

fn changed(path: &Path) -> Error {
    let error = Diagnostic::error(format!("{} changed during the build", path.display()));
    Error::failed(error.help("run the command again"))
}
