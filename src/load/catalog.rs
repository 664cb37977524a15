//! The list of asset sources, and the globs that select from it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use walkdir::WalkDir;

use super::document::{Node, Parsed, Table};
use super::layout::Layout;
use super::rules::{self, Kind, Rule};
use crate::diagnostic::{Diagnostic, Problems, nearest};
use crate::text;

/// A source's position in [`Catalog::sources`].
pub type SourceId = usize;

#[derive(Default)]
pub struct Catalog {
    /// In the order of their paths.
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// From the assets' folder, with forward slashes.
    pub path: String,
    pub file: PathBuf,
    pub format: Format,
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Png,
    Svg,
    Other,
}

impl Format {
    fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Self::Png,
            Some("svg") => Self::Svg,
            _ => Self::Other,
        }
    }
}

impl Source {
    /// Whether it is converted as a picture.
    pub fn is_image(&self) -> bool {
        self.format != Format::Other && self.rule.kind != Kind::Copy
    }

    /// Its path without the extension.
    pub fn stem(&self) -> &str {
        let extension = Path::new(&self.path).extension().map_or(0, |it| it.len() + 1);
        &self.path[..self.path.len() - extension]
    }
}

impl Catalog {
    /// Lists the assets' folder, and applies the `[[asset]]` rules of the project `file`.
    pub(super) fn read(layout: &Layout, file: &mut Table) -> Self {
        let mut catalog = Self::default();
        for path in files_in(&layout.assets, &layout.root, file.problems) {
            catalog.sources.push(Source {
                path: text::relative(&path, &layout.assets),
                format: Format::of(&path),
                file: path,
                rule: Rule::default(),
            });
        }
        catalog.sources.sort_by(|a, b| a.path.cmp(&b.path));
        for table in file.tables("asset") {
            rules::apply(table, &mut catalog);
        }
        catalog.sources.retain(|source| source.rule.kind != Kind::Ignore);
        catalog
    }

    /// The sources that the globs under `key` match. Each glob must match at least one.
    pub(super) fn select<'a>(
        &self,
        table: &mut Table<'a>,
        key: &'a str,
    ) -> Option<BTreeSet<SourceId>> {
        let matches: Vec<_> = table.list(key, |glob| self.matching(glob))?;
        Some(matches.into_iter().flatten().collect())
    }

    pub(super) fn matching(&self, node: &Node) -> Parsed<Vec<SourceId>> {
        let pattern = node.text()?.replace('\\', "/");
        let pattern = pattern.trim_start_matches("./");
        let glob = GlobBuilder::new(pattern).literal_separator(true).case_insensitive(true).build();
        let glob = glob.map_err(|error| {
            node.place
                .error(format!("`{pattern}` is not a glob: {}", error.kind()))
                .help("`*` matches within a name, and `**` any number of folders")
        })?;
        let glob = glob.compile_matcher();
        let found: Vec<_> =
            (0..self.sources.len()).filter(|&id| glob.is_match(&self.sources[id].path)).collect();
        if found.is_empty() {
            let error = node.place.error(format!("`{pattern}` matches no asset"));
            return Err(error.help(self.remedy(pattern)));
        }
        Ok(found)
    }

    fn remedy(&self, pattern: &str) -> String {
        let paths = self.sources.iter().map(|source| source.path.as_str());
        let folders =
            paths.clone().filter_map(|path| path.rsplit_once('/')).map(|it| format!("{}/**", it.0));
        let candidates: BTreeSet<String> = paths.map(String::from).chain(folders).collect();
        match nearest(pattern, &Vec::from_iter(candidates)) {
            Some(glob) => format!("did you mean `{glob}`?"),
            None => "paths start in the assets' folder; `**/` reaches into any folder".to_owned(),
        }
    }
}

/// The files below `folder`, through links, less the litter of editors and file managers.
pub(super) fn files_in(folder: &Path, root: &Path, problems: &Problems) -> Vec<PathBuf> {
    if !folder.is_dir() {
        return Vec::new();
    }
    let is_litter = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        path != folder
            && (name.starts_with(['.', '#'])
                || ["~", ".bak", ".swp", ".tmp", ".orig"].iter().any(|end| name.ends_with(end))
                || ["thumbs.db", "desktop.ini", "__macosx"].contains(&name.as_str()))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(entry.path())) {
        match entry {
            Ok(entry) if !entry.file_type().is_file() => {}
            Ok(entry) => {
                let name = entry.path().strip_prefix(folder).ok().and_then(Path::to_str);
                if name.is_some_and(|name| !name.contains(char::is_control)) {
                    files.push(entry.into_path());
                } else {
                    let name = text::relative(entry.path(), root);
                    let error = Diagnostic::error(format!("the name {name:?} is not plain text"));
                    problems.push(error.help("rename the file"));
                }
            }
            // An editor's lock file is a link that leads nowhere.
            Err(error) if error.path().is_some_and(is_litter) => {}
            Err(error) => {
                let name = text::relative(error.path().unwrap_or(folder), root);
                problems.push(match error.io_error() {
                    Some(cause) => Diagnostic::error(format!("cannot read {name}: {cause}")),
                    None => Diagnostic::error(format!("{name} links to a folder that holds it"))
                        .help("remove the link"),
                });
            }
        }
    }
    files
}
