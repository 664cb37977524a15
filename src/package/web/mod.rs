//! The page of a web package, with all that goes with it.
//!
//! The scripts are written in `scripts/`, and `npm run bundle` makes `dist/` of them.

mod compose;
mod install;
mod one_file;
mod template;

use std::path::PathBuf;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub(super) use one_file::one_file;
pub(super) use template::outline;

use crate::diagnostic::SourceFile;
use crate::platform::Start;
use crate::store::Digest;

/// What a deflated file's name gains. Servers take any ending of a compressor's for an encoding.
pub(super) const DEFLATED: &str = ".bin";

/// The description of a page.
#[derive(Hash)]
pub(super) struct Page {
    pub start: Start,
    pub name: String,
    pub title: String,
    /// The project's own.
    pub template: Option<SourceFile>,
    pub installable: bool,
    pub icon: Option<(PathBuf, Digest)>,
    /// The paths of the module and the pack.
    pub wasm: String,
    pub pack: Option<String>,
    /// Whether those two ship deflated, so that a server need not compress them.
    pub deflates: bool,
    /// Whether an engine game tells pads apart.
    pub has_pads: bool,
}

impl Page {
    pub fn ships_deflated(&self, path: &str) -> bool {
        self.deflates && (path == self.wasm || self.pack.as_deref() == Some(path))
    }
}

/// A path as a relative URL, which is ASCII and needs no escaping in HTML or in a script.
fn url(path: &str) -> String {
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(path, UNSAFE).to_string()
}
