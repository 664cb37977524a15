//! Content hashes, by which all work is keyed.

use std::fmt::{self, Display};
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;
use std::sync::LazyLock;
use std::thread;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

static PROGRAM: LazyLock<Option<Digest>> =
    LazyLock::new(|| Digest::of_file(&std::env::current_exe().ok()?).ok());

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        Ok(Self(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().into()))
    }

    /// The key for work that depends on `inputs` alone.
    pub fn of(inputs: impl Hash) -> Self {
        let mut hasher =
            Blake3 { hasher: blake3::Hasher::new(), waiting: Vec::with_capacity(1024) };
        inputs.hash(&mut hasher);
        Self(hasher.hasher.update(&hasher.waiting).finalize().into())
    }

    /// The key for work that dropfit does itself, which another build of it may do differently.
    pub fn of_our_work(inputs: impl Hash) -> Self {
        Self::of((env!("CARGO_PKG_VERSION"), *PROGRAM, inputs))
    }

    /// Has another thread start on what the first [`Self::of_our_work`] would wait for.
    pub fn hash_program_ahead() {
        thread::spawn(|| *PROGRAM);
    }
}

/// Hexadecimal; a precision, as in `{:.12}`, shortens it.
impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&blake3::Hash::from(self.0).to_hex())
    }
}

/// `Hash` writes a few bytes at a time, and BLAKE3 is many times quicker with long runs.
struct Blake3 {
    hasher: blake3::Hasher,
    waiting: Vec<u8>,
}

impl Hasher for Blake3 {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        const LONG_RUN: usize = 16 << 10;
        if bytes.len() < LONG_RUN {
            return self.waiting.extend_from_slice(bytes);
        }
        self.hasher.update(&self.waiting).update(bytes);
        self.waiting.clear();
    }

    fn finish(&self) -> u64 {
        let digest = self.hasher.clone().update(&self.waiting).finalize();
        digest.as_bytes()[..8].iter().fold(0, |hash, &byte| hash << 8 | u64::from(byte))
    }
}
