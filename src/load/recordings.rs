//! The key `recordings`: the files by which a game's speed is counted.

use std::collections::BTreeSet;
use std::path::PathBuf;

use globset::{GlobBuilder, GlobMatcher};

use super::catalog::files_in;
use super::document::{Node, Parsed};
use super::layout::resolve;
use super::{Profile, Project, Recording};
use crate::diagnostic::{Error, Place, Problems, Result};
use crate::text;

/// A second.
const FEWEST_FRAMES: u32 = 60;
const HOW_TO_RECORD: &str = "`dropfit run DEVICE --record FILE` writes one, while measured = false";

/// One of the key's globs.
pub struct RecordingGlob {
    /// The part before the first wildcard, from the project's folder.
    folder: String,
    rest: GlobMatcher,
    place: Place,
}

impl RecordingGlob {
    pub(super) fn read(node: &Node) -> Parsed<Self> {
        let pattern = node.text()?.replace('\\', "/");
        let plain = &pattern[..pattern.find(['*', '?', '[', '{']).unwrap_or(pattern.len())];
        let (folder, rest) = pattern.split_at(plain.rfind('/').map_or(0, |slash| slash + 1));
        let rest = GlobBuilder::new(rest).literal_separator(true).case_insensitive(true).build();
        let rest = rest.map_err(|_| node.expected("a glob", "\"recordings/*.toml\""))?;
        Ok(Self {
            folder: folder.to_owned(),
            rest: rest.compile_matcher(),
            place: node.place.clone(),
        })
    }

    fn files(&self, project: &Project) -> Vec<PathBuf> {
        let (root, folder) = (&project.layout.root, resolve(&project.layout.root, &self.folder));
        let mut files = files_in(&folder, root, &Problems::default());
        files.retain(|file| self.rest.is_match(text::relative(file, &folder)));
        files
    }
}

impl Project {
    pub fn recording_files(&self) -> BTreeSet<PathBuf> {
        self.recordings.iter().flat_map(|glob| glob.files(self)).collect()
    }

    /// Each with its name, for a `device` that needs them.
    pub fn read_recordings(&self, device: &Profile) -> Result<Vec<(String, Recording)>> {
        if self.recordings.is_empty() {
            let message = "`measured` counts the speed of a device with a `perf`, but there are no recordings";
            let help = format!("add recordings = \"recordings/*.toml\" to [game]\n{HOW_TO_RECORD}");
            return Err(Error::input(device.origins["measured"].error(message).help(help)));
        }
        let unmatched = self.recordings.iter().filter(|glob| glob.files(self).is_empty());
        Error::all(unmatched.map(|glob| {
            let help =
                format!("correct the path, which is from the project's folder\n{HOW_TO_RECORD}");
            Error::input(glob.place.error("no recording matches this").help(help))
        }))?;

        let read = self.recording_files().into_iter().map(|file| {
            let (recording, name) = (
                Recording::read(&file, &self.layout.root)?,
                text::relative(&file, &self.layout.root),
            );
            if recording.length().unwrap_or(0) < FEWEST_FRAMES {
                let error =
                    self.recordings[0].place.error(format!("{name} lasts less than a second"));
                return Err(Error::input(
                    error.help("a recording ends at its last line, so add one such as 600 = []"),
                ));
            }
            Ok((name, recording))
        });
        let read = Vec::from_iter(read);
        Error::all(read.iter().filter_map(|it| it.as_ref().err().cloned()))?;
        read.into_iter().collect()
    }
}
