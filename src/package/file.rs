//! A file of a package.

use std::ops::Range;

use crate::diagnostic::Result;
use crate::store::LargeFile;

pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
    pub executable: bool,
    /// It takes the place of `bytes` on the way into a plain zip, and nowhere else.
    pub(super) large: Option<LargeFile>,
    /// The source that it was converted from, or its own name in an atlas.
    pub(super) asset: Option<String>,
    /// If it holds several assets, the bytes that each is charged for.
    pub(super) shares: Vec<(String, Range<usize>)>,
    /// How many of its first bytes are particular to one device.
    pub(super) head: usize,
    /// Where the rest divides into pieces that change apart from each other.
    pub(super) cuts: Vec<usize>,
    /// Whether it is a deflate stream already.
    pub(super) is_deflated: bool,
}

impl File {
    pub(super) fn new(path: &str, bytes: Vec<u8>, executable: bool) -> Self {
        Self {
            path: path.to_owned(),
            bytes,
            executable,
            large: None,
            asset: None,
            shares: Vec::new(),
            head: 0,
            cuts: Vec::new(),
            is_deflated: false,
        }
    }

    pub(super) fn large(path: &str, large: LargeFile, executable: bool) -> Self {
        Self { large: Some(large), ..Self::new(path, Vec::new(), executable) }
    }

    pub(super) fn length(&self) -> u64 {
        self.large.as_ref().map_or(self.bytes.len() as u64, |it| it.length)
    }

    /// The same with its `bytes`, however many they are.
    pub(super) fn held(mut self) -> Result<Self> {
        if let Some(large) = self.large.take() {
            self.bytes = large.hold()?;
        }
        Ok(self)
    }
}
