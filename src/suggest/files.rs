//! Finds the assets that may be waste: copies of others, and those that nothing names.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

use aho_corasick::AhoCorasick;

use super::trial::Code;
use crate::diagnostic::{Context, Result};
use crate::load::{Format, Input, Project, Source, SourceId};
use crate::store::Digest;

/// Each list has the largest first.
pub struct Findings {
    pub duplicates: Vec<Listed>,
    pub unnamed: Vec<Listed>,
}

/// Files of the same content.
pub struct Listed {
    /// Of one of them, before any conversion.
    pub bytes: u64,
    /// From the assets' folder.
    pub paths: Vec<String>,
}

impl Findings {
    pub(super) fn of(project: &Project, code: &[Code]) -> Result<Self> {
        let sources = &project.catalog.sources;
        let unnamed_ids = unnamed(sources, code)?;
        let (mut by_content, mut unnamed) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (id, source) in sources.iter().enumerate().filter(|(_, it)| it.is_first_of_its_file()) {
            let Input::File(path) = &source.input else { continue };
            let bytes = path.metadata().cannot("read", path)?.len();
            let digest = Digest::of_file(path).cannot("read", path)?;
            by_content.entry((bytes, digest.0)).or_default().push(source.path.clone());
            if unnamed_ids.contains(&id) {
                unnamed.push(Listed { bytes, paths: vec![source.path.clone()] });
            }
        }
        let alike = by_content.into_iter().map(|((bytes, _), paths)| Listed { bytes, paths });
        let mut duplicates = Vec::from_iter(alike.filter(|it| it.bytes > 0 && it.paths.len() > 1));
        duplicates.sort_by_key(|it| Reverse(it.bytes * (it.paths.len() as u64 - 1)));
        unnamed.sort_by_key(|it| Reverse(it.bytes));
        Ok(Self { duplicates, unnamed })
    }
}

/// The file of a source that is neither art nor sound, and so may hold text and name other files.
pub(super) fn data_file(source: &Source) -> Option<&PathBuf> {
    let Input::File(path) = &source.input else { return None };
    (matches!(source.input.format(), Format::Obj | Format::Gltf | Format::Other)
        && source.foreign_medium().is_none())
    .then_some(path)
}

/// The sources that some device ships as files, and that neither code nor another source names.
fn unnamed(sources: &[Source], code: &[Code]) -> Result<BTreeSet<SourceId>> {
    // Embedding a file leaves no name behind.
    let searched =
        Vec::from_iter(code.iter().filter(|it| !it.profile.embeds() && !it.files.is_empty()));
    let is_shipped = |id: &SourceId| searched.iter().any(|it| !it.profile.exclude.contains(id));
    let mut unnamed = BTreeSet::from_iter((0..sources.len()).filter(is_shipped));
    if unnamed.is_empty() {
        return Ok(unnamed);
    }

    let names = Names::new(sources.iter().map(Source::file_stem));
    for file in searched.iter().flat_map(|it| &it.files) {
        names.found_in(&file.bytes).for_each(|id| _ = unnamed.remove(&id));
    }
    for (own, path) in sources.iter().enumerate().filter_map(|(id, it)| Some((id, data_file(it)?)))
    {
        let bytes = fs::read(path).cannot("read", path)?;
        names.found_in(&bytes).filter(|id| *id != own).for_each(|id| _ = unnamed.remove(&id));
    }
    Ok(unnamed)
}

/// Searches for many files' names at once. It errs towards finding one.
struct Names {
    searcher: AhoCorasick,
    /// For each of the searcher's patterns, the files that it stands for.
    patterns: Vec<(Pattern, Vec<SourceId>)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pattern {
    text: String,
    /// Whether it counts only where a program fills in the rest, as in `walk_{side}`.
    is_start: bool,
}

impl Names {
    /// `stems` are paths with no extension, since code often adds the folder and the extension.
    fn new<'a>(stems: impl Iterator<Item = &'a str>) -> Self {
        const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];
        let mut patterns = BTreeMap::<_, Vec<_>>::new();
        for (id, stem) in stems.enumerate() {
            let mut add = |text: &str, is_start| {
                patterns.entry(Pattern { text: text.to_owned(), is_start }).or_default().push(id);
            };
            // `walk_3` is found by `walk`, and `levels/3` by `levels`.
            let unnumbered = stem.trim_end_matches(|it: char| {
                it.is_ascii_digit() || it == '/' || SEPARATORS.contains(&it)
            });
            let [name, whole] = [unnumbered, stem].map(|it| it.rsplit('/').next().unwrap_or(it));
            add(if name.is_empty() { whole } else { name }, false);
            let after_separators = whole.match_indices(SEPARATORS).map(|(at, _)| at + 1);
            let numbers = whole.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at);
            // A shorter start would be found by chance.
            after_separators
                .chain(numbers)
                .filter(|&at| at > 2)
                .for_each(|at| add(&whole[..at], true));
        }
        let texts = patterns.keys().map(|it| &it.text);
        let searcher = AhoCorasick::builder().ascii_case_insensitive(true).build(texts);
        let searcher = searcher.expect("only billions of names are too many");
        Self { searcher, patterns: Vec::from_iter(patterns) }
    }

    fn found_in(&self, bytes: &[u8]) -> impl Iterator<Item = SourceId> + use<'_> {
        // rustc compiles `{}` to a byte from 0xc0 up. The rest are for C, JavaScript and data.
        let is_blank = |at| matches!(bytes.get(at), Some(0xc0..|b'{'| b'%' | b'$' | b'"' | b'\''));
        let matches = self.searcher.find_overlapping_iter(bytes);
        let found =
            matches.filter(|it| !self.patterns[it.pattern()].0.is_start || is_blank(it.end()));
        let found = HashSet::<_>::from_iter(found.map(|it| it.pattern()));
        found.into_iter().flat_map(|pattern| self.patterns[pattern].1.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_built_at_run_time_is_found() {
        let stems =
            ["art/Hero", "walk_12", "run_left", "levels/3", "map2_sky", "run-over", "old_hero"];
        let names = Names::new(stems.into_iter());
        let found =
            BTreeSet::from_iter(names.found_in(b"herowalk_%d run_\xc0 levels/ map{} run-up"));
        assert_eq!(found, BTreeSet::from_iter(0..5));
    }
}
