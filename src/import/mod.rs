//! Turns a public catalog of devices into profiles. What becomes of each entry is planned as a
//! value before any file is written; `docs/import.md` gives the rules.

mod catalog;
mod device;
mod filter;
mod id;
mod play;
mod polish;
mod saved;
mod stamp;

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

pub use catalog::Catalog;
pub use filter::Filter;

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::Layout;
use crate::store;
use catalog::{Entry, Skip};
use saved::Saved;

pub struct Import<'a> {
    /// One for each entry of the catalog.
    pub steps: Vec<Step<'a>>,
    /// How many new profiles could not have their plain id.
    pub suffixed: usize,
}

pub struct Step<'a> {
    pub entry: &'a Entry,
    pub outcome: Outcome,
    /// The entry's profile, unless it is left out.
    pub path: Option<PathBuf>,
    /// What is to be written there, if anything.
    text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Added,
    Updated,
    Unchanged,
    Edited,
    Filtered,
    Skipped(Skip),
}

impl<'a> Import<'a> {
    /// Decides what becomes of each entry, given the profiles that exist. New ones go in `into`.
    pub fn plan(
        catalog: &'a Catalog,
        layout: &Layout,
        into: &Path,
        base: Option<&str>,
        filter: &Filter,
    ) -> Result<Self> {
        let mut saved = Saved::read(layout, into)?;
        let ancestors = base.map(|base| saved.ancestors(base, layout)).transpose()?;

        // Claims are counted before the filter, so that it has no say in an id.
        let mut claims = HashMap::<&str, usize>::new();
        for entry in catalog.entries.iter().filter(|entry| entry.device.is_ok()) {
            *claims.entry(&entry.id).or_default() += 1;
        }

        let mut import = Self { steps: Vec::new(), suffixed: 0 };
        for entry in &catalog.entries {
            let left_out = |outcome| Step { entry, outcome, path: None, text: None };
            let device = match &entry.device {
                _ if !filter.admits(entry) => Err(Outcome::Filtered),
                device => device.as_ref().map_err(|reason| Outcome::Skipped(*reason)),
            };
            let device = match device {
                Ok(device) => device,
                Err(outcome) => {
                    import.steps.push(left_out(outcome));
                    continue;
                }
            };
            let text =
                stamp::sign(entry.key, &device.toml(&catalog.origin(entry), &entry.name, base));
            let (outcome, path) = match saved.profile_of(entry.key) {
                Some(file) if file.is_edited() => (Outcome::Edited, file.path.clone()),
                Some(file) if ancestors.iter().flatten().any(|id| *id == file.id) => {
                    return Err(circle(&file.id));
                }
                Some(file) if file.text == text => (Outcome::Unchanged, file.path.clone()),
                Some(file) => (Outcome::Updated, file.path.clone()),
                None => {
                    let id = saved.reserve(entry, claims[entry.id.as_str()] > 1);
                    import.suffixed += usize::from(id != entry.id);
                    (Outcome::Added, into.join(format!("{id}.toml")))
                }
            };
            let text = matches!(outcome, Outcome::Added | Outcome::Updated).then_some(text);
            import.steps.push(Step { entry, outcome, path: Some(path), text });
        }
        if import.steps.iter().all(|step| step.outcome == Outcome::Filtered) {
            return Err(filter.matches_nothing(&catalog.file));
        }
        Ok(import)
    }

    /// Each file is written whole or not at all, so the next run finishes one that was stopped.
    pub fn write(&self) -> Result<()> {
        let mut files = self.steps.iter().filter_map(|it| it.path.as_ref().zip(it.text.as_ref()));
        files.try_for_each(|(path, text)| store::write_file(path, text.as_bytes(), false))
    }
}

fn circle(id: &str) -> Error {
    let error = Diagnostic::error(format!("`--inherits` would make `{id}` inherit from itself"));
    Error::input(error.help("choose a base that does not build on an imported profile"))
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Added => write!(f, "added"),
            Self::Updated => write!(f, "updated"),
            Self::Unchanged => write!(f, "unchanged"),
            Self::Edited => write!(f, "kept: edited since it was imported"),
            Self::Filtered => write!(f, "skipped: outside the filter"),
            Self::Skipped(reason) => write!(f, "skipped: {reason}"),
        }
    }
}
