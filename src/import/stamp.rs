//! The last line of an imported profile. It names the entry that the file came from, and holds a
//! checksum by which an edit shows, so an import keeps no state elsewhere.

use std::fmt::{self, Display};

const PREFIX: &str = "# dropfit import ";

/// A hash of an entry's identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(text: &str) -> Self {
        let hash = blake3::hash(text.as_bytes());
        Self(hash.as_bytes()[..8].iter().fold(0, |key, &byte| key << 8 | u64::from(byte)))
    }
}

/// Hexadecimal; a precision, as in `{:.6}`, shortens it.
impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{:016x}", self.0))
    }
}

/// `body` with its stamp.
pub fn sign(key: Key, body: &str) -> String {
    format!("{body}{PREFIX}{key} {:.8}\n", Key::of(body))
}

/// The key in the stamp of `text`, if it has one.
pub fn key(text: &str) -> Option<Key> {
    let stamp = text.lines().rev().find_map(|line| line.strip_prefix(PREFIX))?;
    u64::from_str_radix(stamp.split(' ').next()?, 16).ok().map(Key)
}

/// Whether `text` is just what [`sign`] gave.
pub fn is_intact(text: &str) -> bool {
    let signed = key(text).zip(text.rsplit_once(PREFIX));
    signed.is_some_and(|(key, (body, _))| sign(key, body) == text)
}
