//! A catalog of either format, as one list of entries.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use super::device::{Device, MIN_SIDE, plain};
use super::stamp::Key;
use super::{id, play, polish};
use crate::diagnostic::{Diagnostic, Error, Result, SourceFile};
use crate::load::SourceText;
use crate::text::grouped;

const MAX_MEGABYTES: u64 = 32;
pub const MAX_ENTRIES: usize = 200_000;

pub struct Catalog {
    /// The file's name, as the user knows it.
    pub file: String,
    publisher: &'static str,
    pub entries: Vec<Entry>,
    pub warnings: Vec<Diagnostic>,
}

/// One identifier of J2ME Polish, or one row of the Play catalog.
pub struct Entry {
    /// What the catalog calls it, made safe to print.
    pub label: String,
    pub line: usize,
    /// Recognises it in a later edition of the catalog.
    pub(super) key: Key,
    /// The id that it gets unless that clashes.
    pub(super) id: String,
    pub(super) name: String,
    pub(super) form_factor: String,
    pub(super) device: Result<Device, Skip>,
}

/// Why an entry gives no profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    NoScreen,
    TinyScreen,
    /// The field's value makes no sense, and leaving it out could lift a limit.
    Unreadable(&'static str),
    NoName,
    Misaligned,
    TooManyAncestors,
    Repeated,
}

impl Catalog {
    /// The format is told by the content, whatever the file is called.
    pub fn read(path: &Path, root: &Path) -> Result<Self> {
        let file = read_text(path, root)?;
        let mut warnings = Vec::new();
        let (publisher, mut entries) = if file.text.trim_start().starts_with('<') {
            ("J2ME Polish", polish::read(&file, path, root, &mut warnings)?)
        } else {
            ("the Google Play device catalog", play::read(&file)?)
        };
        if entries.len() > MAX_ENTRIES {
            let limit = grouped(MAX_ENTRIES as u64);
            let error = Diagnostic::error(format!("{} has more than {limit} devices", file.name));
            return Err(Error::input(error.help("split it, and import each part")));
        }
        tell_repeats_apart(&mut entries);
        if entries.iter().all(|entry| entry.device.is_err()) {
            return Err(nothing_usable(&file.name, &entries));
        }
        Ok(Self { file: file.name.clone(), publisher, entries, warnings })
    }

    /// The ids that several entries want. A filter has no say in this, and so none in an id.
    pub(super) fn contested_ids(&self) -> HashSet<&str> {
        let mut seen = HashSet::new();
        let usable = self.entries.iter().filter(|entry| entry.device.is_ok());
        usable.map(|entry| entry.id.as_str()).filter(|id| !seen.insert(*id)).collect()
    }

    pub(super) fn origin(&self, entry: &Entry) -> String {
        format!("{}: {}", self.publisher, entry.label)
    }
}

pub fn read_text(path: &Path, root: &Path) -> Result<Arc<SourceFile>> {
    let text = SourceText::read_up_to(MAX_MEGABYTES, path, root).map_err(Error::input)?;
    Ok(Arc::new(text.0))
}

impl Entry {
    /// `identity` is what tells it from the catalog's other entries, and `id` is any text.
    pub(super) fn new(
        identity: &str,
        id: &str,
        name: &str,
        line: usize,
        device: Result<Device, Skip>,
    ) -> Self {
        Self {
            label: plain(identity),
            line,
            key: Key::of(identity),
            id: id::from_name(id),
            name: plain(name),
            form_factor: String::new(),
            device,
        }
    }
}

/// Of entries with one identity, an exact copy is skipped, and any other gets a key of its own.
fn tell_repeats_apart(entries: &mut [Entry]) {
    let mut seen = HashSet::new();
    let mut counts = HashMap::<Key, u32>::new();
    for entry in entries {
        let Ok(device) = &entry.device else { continue };
        if !seen.insert((entry.key, entry.name.clone(), device.clone())) {
            entry.device = Err(Skip::Repeated);
            continue;
        }
        let count = counts.entry(entry.key).or_default();
        *count += 1;
        if *count > 1 {
            entry.key = Key::of(&format!("{}\n{count}", entry.key));
        }
    }
}

fn nothing_usable(file: &str, entries: &[Entry]) -> Error {
    let first = entries.iter().find_map(|entry| {
        let reason = entry.device.as_ref().err()?;
        Some(format!("the first is skipped at {file}:{}: {reason}", entry.line))
    });
    let error = Diagnostic::error(format!("{file} has no device that can be imported"));
    Error::input(error.note(first.unwrap_or_default()).help("check that it is the whole catalog"))
}

/// Numbers the lines at rising offsets of a text, in one pass over it.
pub struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> usize {
        self.line += self.text[self.offset..offset].matches('\n').count();
        self.offset = offset;
        self.line
    }
}

impl Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoScreen => write!(f, "no screen size"),
            Self::TinyScreen => write!(f, "a side of the screen is under {MIN_SIDE} pixels"),
            Self::Unreadable(field) => write!(f, "cannot read its {field}"),
            Self::NoName => write!(f, "no name"),
            Self::Misaligned => write!(f, "its cells do not line up with the header"),
            Self::TooManyAncestors => {
                write!(f, "more than {} parents, groups and platforms", polish::MAX_LINKS)
            }
            Self::Repeated => write!(f, "a copy of an earlier entry"),
        }
    }
}
