//! TOML as a tree whose every node knows its place, and a reader that notices unknown keys.

mod lookalike;

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};
use crate::text;
use lookalike::Lookalike;

/// The newest `format` of project files and profiles that this version reads.
const FORMAT: i64 = 1;
const MAX_FILE_MEGABYTES: u64 = 1;

pub type Parsed<T> = Result<T, Diagnostic>;

/// A text file that has not been parsed yet.
pub struct SourceText(pub SourceFile);

impl SourceText {
    pub fn read(path: &Path, root: &Path) -> Parsed<Self> {
        Self::read_up_to(MAX_FILE_MEGABYTES, path, root)
    }

    pub fn read_up_to(megabytes: u64, path: &Path, root: &Path) -> Parsed<Self> {
        let (name, limit) = (text::relative(path, root), megabytes << 20);
        // With room for most files, one read takes all of it.
        let mut bytes = Vec::with_capacity(4096);
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|cause| Diagnostic::error(format!("cannot read {name}: {cause}")))?;
        if bytes.len() as u64 > limit {
            let message = format!("{name} is larger than the limit of {megabytes} MB");
            return Err(Diagnostic::error(message).help("check that it is the right file"));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let file = SourceFile { name, text: text.into_owned() };
        match file.text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
            None => Ok(Self(file)),
            Some(at) => Err(Place { file: Arc::new(file), span: at..at }
                .error("this file is not UTF-8")
                .help("save it again with the encoding UTF-8")),
        }
    }

    pub(super) fn parse(self) -> Parsed<Node> {
        let file = Arc::new(self.0);
        let place = |span| Place { file: file.clone(), span };
        let table = DeTable::parse(&file.text)
            .map_err(|error| syntax_error(&place(error.span().unwrap_or(0..0)), error.message()))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Ok(Node::new("", place(0..0), &root))
    }
}

fn syntax_error(fault: &Place, message: &str) -> Diagnostic {
    let text = &fault.file.text;
    let start = text[..fault.span.start].rfind('\n').map_or(0, |end| end + 1);
    match text[start..].lines().next().and_then(Lookalike::in_syntax) {
        Some((at, found)) => {
            Place { file: fault.file.clone(), span: start + at..start + at + found.len_utf8() }
                .error(format!("this is not valid TOML: it has {found}"))
                .help(found.remedy())
        }
        None => fault.error(format!("this is not valid TOML: {message}")).help(syntax_help(fault)),
    }
}

/// An error about a key or a value, with a note of what the eye would miss in it.
fn error_at(place: &Place, message: String) -> Diagnostic {
    let note = Lookalike::find(place.text()).map(|it| format!("this has {it}; {}", it.remedy()));
    place.error(message).note(note.unwrap_or_default())
}

/// The parser names what it expected, which is seldom the habit that led to the `fault`.
fn syntax_help(fault: &Place) -> &'static str {
    let (before, rest) = fault.file.text.split_at(fault.span.start);
    let line = before.rsplit('\n').next().unwrap_or_default();
    if fault.text().contains(';') || rest.starts_with(';') || line.trim_start().starts_with(';') {
        "TOML has no semicolons: nothing ends a line, `,` separates items, and `#` starts a comment"
    } else if ["true", "false"].iter().any(|flag| flag.eq_ignore_ascii_case(fault.text())) {
        "write `true` and `false` in lower case"
    } else {
        "write one `key = value` a line, with text in quotes: budget = \"64 KB\""
    }
}

/// A value, with the key that it stands under. The items of a list share the list's key.
pub struct Node {
    pub key: String,
    pub key_place: Place,
    pub place: Place,
    pub value: Value,
}

pub enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    List(Vec<Node>),
    Table(Vec<Node>),
    /// A flag, which is read by its name; or a date or a number out of range, which no key takes.
    Other,
}

impl Node {
    /// The parser limits nesting, and so this recursion.
    fn new(key: &str, key_place: Place, spanned: &Spanned<DeValue>) -> Self {
        let place = |span| Place { file: key_place.file.clone(), span };
        let value = match spanned.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(it) => {
                i64::from_str_radix(it.as_str(), it.radix()).map_or(Value::Other, Value::Integer)
            }
            DeValue::Float(it) => it.as_str().parse().map_or(Value::Other, Value::Float),
            DeValue::Boolean(_) | DeValue::Datetime(_) => Value::Other,
            DeValue::Array(items) => {
                Value::List(items.iter().map(|it| Self::new(key, key_place.clone(), it)).collect())
            }
            DeValue::Table(table) => Value::Table(
                table
                    .iter()
                    .map(|(key, it)| Self::new(key.get_ref(), place(key.span()), it))
                    .collect(),
            ),
        };
        Self { key: key.to_owned(), place: place(spanned.span()), key_place, value }
    }

    /// An error about this value. It names any character that only looks like a plain one.
    pub fn error(&self, message: String) -> Diagnostic {
        error_at(&self.place, message)
    }

    /// The error for a value that is not `what` it should be, with an `example` of one that is.
    pub fn expected(&self, what: &str, example: &str) -> Diagnostic {
        let key = &self.key;
        self.error(format!("`{key}` must be {what}")).help(format!("write, say, {example}"))
    }

    /// Text, without the spaces around it.
    pub fn text(&self) -> Parsed<&str> {
        self.exact_text().map(str::trim)
    }

    pub fn exact_text(&self) -> Parsed<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self
                .place
                .error(format!("`{}` must be text", self.key))
                .help("put it in quotes")),
        }
    }

    pub fn string(&self) -> Parsed<String> {
        self.text().map(String::from)
    }

    /// One of Cargo's names. It is checked later, with this place for that check to point at.
    pub fn located(&self) -> Parsed<(String, Place)> {
        match self.string()? {
            name if name.contains(';') => Err(self
                .place
                .error(format!("a name in `{}` has a semicolon", self.key))
                .help("remove it")),
            name if Lookalike::find(&name).is_some_and(|it| !it.is_letter()) => {
                Err(self.error(format!("a name in `{}` has a stray character", self.key)))
            }
            name => Ok((name, self.place.clone())),
        }
    }

    /// An `error` about this value, with a better remedy if it is several values in one string.
    fn suggest_list(&self, error: Diagnostic) -> Diagnostic {
        let parts = self.text().unwrap_or_default().split(';').map(str::trim);
        match Vec::from_iter(parts.filter(|part| !part.is_empty())) {
            parts if parts.len() < 2 => error,
            parts => {
                error.help(format!("a semicolon does not make a list; one is written {parts:?}"))
            }
        }
    }

    pub fn flag(&self) -> Parsed<bool> {
        self.choice(&[("true", true), ("false", false)])
    }

    pub fn integer<T>(&self, range: RangeInclusive<T>) -> Parsed<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let number = match &self.value {
            Value::Integer(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.and_then(|it| T::try_from(it).ok()).filter(|it| range.contains(it)).ok_or_else(
            || {
                let (low, high) = (range.start(), range.end());
                let fault =
                    if number.is_some() { "is out of range" } else { "must be a whole number" };
                self.error(format!("`{}` {fault}", self.key))
                    .help(format!("write one from {low} to {high}"))
            },
        )
    }

    /// One of the named `options`, in any letter case. `true` and `false` count as names.
    pub fn choice<T: Copy>(&self, options: &[(&str, T)]) -> Parsed<T> {
        let names = options.iter().map(|(name, _)| *name);
        self.position_in("value", names).map(|index| options[index].1)
    }

    /// Where this value stands among `names`, which are those of a `kind` of thing.
    pub fn position_in<'a>(
        &self,
        kind: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Parsed<usize> {
        let word = self.text().unwrap_or(self.place.text());
        names.clone().position(|name| name.eq_ignore_ascii_case(word)).ok_or_else(|| {
            let error = self.error(format!("unknown {kind} `{word}` in `{}`", self.key));
            self.suggest_list(error.suggest(word, names))
        })
    }

    /// The items of a list. Any other value counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

/// Reads a table key by key. Faults go to `problems`, and reading goes on.
pub struct Table<'a> {
    pub place: &'a Place,
    pub problems: &'a Problems,
    entries: &'a [Node],
    known: Vec<&'a str>,
}

impl<'a> Table<'a> {
    pub fn new(node: &'a Node, problems: &'a Problems) -> Self {
        let entries = if let Value::Table(entries) = &node.value {
            &entries[..]
        } else {
            problems.push(node.expected("a table", &format!("{} = {{ key = value }}", node.key)));
            &[]
        };
        Self { place: &node.place, problems, entries, known: Vec::new() }
    }

    /// The value of `key`, which thereby counts as known.
    pub fn get(&mut self, key: &'a str) -> Option<&'a Node> {
        if !self.known.contains(&key) {
            self.known.push(key);
        }
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn read<T>(
        &mut self,
        key: &'a str,
        parse: impl FnOnce(&'a Node) -> Parsed<T>,
    ) -> Option<T> {
        self.problems.check(parse(self.get(key)?))
    }

    /// Like [`Self::read`], for a key that must be there.
    pub fn require<T>(
        &mut self,
        key: &'a str,
        parse: impl FnOnce(&'a Node) -> Parsed<T>,
    ) -> Option<T> {
        if self.entries.iter().all(|entry| entry.key != key) {
            let error = self.place.error(format!("`{key}` is missing from this table"));
            self.problems.push(error.help(format!("add `{key} = …`")));
        }
        self.read(key, parse)
    }

    /// Those items of the list under `key` that parse.
    pub fn list<T, C: FromIterator<T>>(
        &mut self,
        key: &'a str,
        parse: impl Fn(&'a Node) -> Parsed<T>,
    ) -> Option<C> {
        let items = self.get(key)?.items().iter();
        let parsed = items.map(|item| parse(item).map_err(|error| item.suggest_list(error)));
        Some(parsed.filter_map(|item| self.problems.check(item)).collect())
    }

    pub fn table(&mut self, key: &'a str) -> Option<Self> {
        self.get(key).map(|node| Self::new(node, self.problems))
    }

    pub fn table_or_empty(&mut self, key: &'a str) -> Self {
        self.table(key).unwrap_or(Self { entries: &[], known: Vec::new(), ..*self })
    }

    /// The tables of `[[key]]`.
    pub fn tables(&mut self, key: &'a str) -> impl Iterator<Item = Self> + use<'a> {
        let problems = self.problems;
        self.get(key).into_iter().flat_map(Node::items).map(move |node| Self::new(node, problems))
    }

    /// Every entry, for a table whose keys are the user's own.
    pub fn entries(self) -> &'a [Node] {
        self.entries
    }

    /// The entries that have been asked for so far.
    pub fn read_entries(&self) -> impl Iterator<Item = &'a Node> {
        self.entries.iter().filter(|entry| self.known.contains(&entry.key.as_str()))
    }

    /// Refuses a file that was written for a later version of dropfit.
    pub fn check_format(&mut self) {
        self.read("format", |node| match node.integer(1..=i64::MAX)? {
            ..=FORMAT => Ok(()),
            format => Err(node
                .place
                .error(format!(
                    "this file has format {format}, but this dropfit reads up to {FORMAT}"
                ))
                .help("install a newer dropfit")),
        });
    }

    /// Reports the keys that nobody asked for.
    pub fn finish(self) {
        for Node { key, key_place, .. } in self.entries {
            if !self.known.contains(&key.as_str()) {
                let error = error_at(key_place, format!("unknown key `{key}`"));
                self.problems.push(error.suggest(key, &self.known));
            }
        }
    }
}
