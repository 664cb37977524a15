//! Errors and warnings as records: what is wrong, where, and what to do about it.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The text of a file that diagnostics point into.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path as the user knows it, from the project's folder.
    pub name: String,
    pub text: String,
}

/// A range of bytes in a file. It displays as `file:line`.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub span: Range<usize>,
}

impl Place {
    pub fn text(&self) -> &str {
        &self.file.text[self.span.clone()]
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        1 + self.file.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count()
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self)
    }

    pub fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { is_error: false, ..self.error(message) }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.name, self.line())
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub is_error: bool,
    pub message: String,
    pub place: Option<Place>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self { is_error: true, message: message.into(), place: None, notes: Vec::new(), help: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(message) }
    }

    pub fn at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    /// Adds background, such as the output of a command that failed.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.extend(Some(note.into()).filter(|note| !note.is_empty()));
        self
    }

    /// Sets the remedy.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Sets the remedy for a `name` that is none of `known`: the nearest one, or else a list.
    pub fn suggest(self, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        const LISTED: usize = 80;
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        if let Some(nearest) = nearest(name, &known) {
            return self.help(format!("did you mean `{nearest}`?"));
        }
        let list: Vec<_> = known.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
        self.help(match known.len() {
            0 => "remove it: there are none to choose from".to_owned(),
            1..=LISTED => format!("choose from {}", list.join(", ")),
            all => format!("choose from {} and {} more", list.join(", "), all - LISTED),
        })
    }

    /// The text for a terminal, with colour codes.
    pub fn render(&self) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let snippet = self.place.as_ref().map(|Place { file, span }| {
            Snippet::source(&file.text)
                .path(&file.name)
                .annotation(AnnotationKind::Primary.span(span.clone()))
        });
        let group = Group::with_title(level.primary_title(&self.message))
            .elements(snippet)
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        Renderer::styled().render(&[group])
    }
}

/// The one of `known` that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    let name = name.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        let is_part = name.len() >= 3 && known.contains(&name);
        strsim::normalized_damerau_levenshtein(&name, &known).max(if is_part { 0.6 } else { 0.0 })
    };
    known
        .iter()
        .rev()
        .map(|known| (likeness(known.as_ref()), known.as_ref()))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}

/// Collects diagnostics, so that one run reports all of them.
#[derive(Default)]
pub struct Problems(RefCell<Vec<Diagnostic>>);

impl Problems {
    pub fn push(&self, diagnostic: Diagnostic) {
        self.0.borrow_mut().push(diagnostic);
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// The value, or `None` with the problem noted.
    pub fn check<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    /// Fails with all that was collected if any of it is an error; otherwise gives the warnings.
    pub fn finish(self) -> Result<Vec<Diagnostic>> {
        let mut diagnostics = self.0.into_inner();
        diagnostics.sort_by_key(|it| {
            it.place.as_ref().map(|place| (place.file.name.clone(), place.span.start))
        });
        // A fault in a base is found once for each profile that inherits it.
        diagnostics.dedup_by(|a, b| a.render() == b.render());
        if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
            Err(Error { kind: ErrorKind::Input, diagnostics })
        } else {
            Ok(diagnostics)
        }
    }
}

/// Why a command, or one device's build, stopped.
#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub diagnostics: Vec<Diagnostic>,
}

/// Each kind's value is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// A build failed or a limit is broken.
    Failed = 1,
    /// The user's files or arguments are wrong.
    Input = 2,
}

impl Error {
    pub fn failed(diagnostic: Diagnostic) -> Self {
        Self { kind: ErrorKind::Failed, diagnostics: vec![diagnostic] }
    }

    pub fn input(diagnostic: Diagnostic) -> Self {
        Self { kind: ErrorKind::Input, diagnostics: vec![diagnostic] }
    }

    /// All of `errors` as one, if there are any. Bad input outweighs a failure, and what stopped
    /// many devices is said once.
    pub fn join(errors: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut all = errors.into_iter().reduce(|mut all, error| {
            all.kind = all.kind.max(error.kind);
            all.diagnostics.extend(error.diagnostics);
            all
        })?;
        let mut seen = HashSet::new();
        all.diagnostics.retain(|diagnostic| seen.insert(diagnostic.render()));
        Some(all)
    }

    /// Fails with the [`join`](Self::join) of `errors`, unless there are none.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<()> {
        Self::join(errors).map_or(Ok(()), Err)
    }
}

/// Says what was being done, and to which file, when a library call fails.
pub trait Context<T> {
    /// Fails with "cannot `verb` `path`: the cause".
    fn cannot(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| {
            Error::failed(Diagnostic::error(format!("cannot {verb} {}: {cause}", path.display())))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_slip_finds_its_word_and_a_stranger_finds_none() {
        let keys = ["budget", "budget_on", "color_bits", "screen"];
        assert_eq!(nearest("budgte", &keys), Some("budget"));
        assert_eq!(nearest("SCREEN", &keys), Some("screen"));
        assert_eq!(nearest("colour-bits", &keys), Some("color_bits"));
        assert_eq!(nearest("color", &keys), Some("color_bits"));
        assert_eq!(nearest("weight", &keys), None);
    }
}
