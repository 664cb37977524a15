//! Content hashes, by which all work is keyed.

use std::fmt::{self, Display};
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        Ok(Self(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().into()))
    }

    /// The key for work that depends on `inputs` alone.
    pub fn of(inputs: impl Hash) -> Self {
        let mut hasher = Blake3(blake3::Hasher::new());
        inputs.hash(&mut hasher);
        Self(hasher.0.finalize().into())
    }

    /// The key for work that dropfit does itself, which another build of it may do differently.
    pub fn of_our_work(inputs: impl Hash) -> Self {
        static PROGRAM: LazyLock<Option<Digest>> =
            LazyLock::new(|| Digest::of_file(&std::env::current_exe().ok()?).ok());
        Self::of((env!("CARGO_PKG_VERSION"), *PROGRAM, inputs))
    }
}

/// Hexadecimal; a precision, as in `{:.12}`, shortens it.
impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&blake3::Hash::from(self.0).to_hex())
    }
}

struct Blake3(blake3::Hasher);

impl Hasher for Blake3 {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.finalize().as_bytes()[..8].iter().fold(0, |hash, &byte| hash << 8 | u64::from(byte))
    }
}
