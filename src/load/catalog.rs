//! The list of asset sources, and the globs that select from it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use super::class::Class;
use super::document::{Node, Parsed, Table};
use super::layout::Layout;
use super::name::Name;
use super::rule::AssetKind;
use super::source::{Input, Medium, Source, SourceId};
use crate::diagnostic::{Diagnostic, Place, Problems, nearest};
use crate::text;

#[derive(Default)]
pub struct Catalog {
    /// In the order of their paths, and then those that are posed for levels.
    pub sources: Vec<Source>,
    /// Every file in the folder, ignored ones too, for the sources that draw on other files.
    pub files: Vec<PathBuf>,
    /// The place of each of those, by its path in lower case.
    lowered: HashMap<String, Vec<usize>>,
}

impl Catalog {
    /// Lists the assets' folder.
    pub(super) fn list(layout: &Layout, problems: &Problems) -> Self {
        let files = files_in(&layout.assets, &layout.root, problems);
        let sources = files
            .iter()
            .map(|it| Source::new(text::relative(it, &layout.assets), Input::File(it.clone())));
        let mut lowered = HashMap::<_, Vec<_>>::new();
        for (place, file) in files.iter().enumerate() {
            lowered.entry(file.to_string_lossy().to_lowercase()).or_default().push(place);
        }
        Self { sources: sources.collect(), files, lowered }
    }

    /// The file that the relative path `link` names, when it is written in the file `origin`. As on
    /// the systems that most artists use, letter case counts only where it must.
    pub fn linked(&self, origin: &Path, link: &str) -> Option<&Path> {
        let mut path = origin.parent()?.to_owned();
        for component in Path::new(&link.replace('\\', "/")).components() {
            match component {
                Component::Normal(name) => path.push(name),
                Component::ParentDir => _ = path.pop(),
                Component::CurDir => {}
                Component::RootDir | Component::Prefix(_) => return None,
            }
        }
        let alike = self.lowered.get(&path.to_string_lossy().to_lowercase())?;
        alike.iter().map(|&it| self.files[it].as_path()).min_by_key(|it| *it != path)
    }

    /// Leaves only the sources that count, once the `[[asset]]` rules have been applied.
    pub(super) fn finish(&mut self, classes: &[Class], problems: &Problems) {
        self.attach_special_files(classes, problems);
        self.sources.retain(|source| source.rule.kind != AssetKind::Ignore);
    }

    /// The assets that have no art yet.
    pub fn placeholders(&self) -> BTreeSet<&str> {
        let sources =
            self.sources.iter().filter(|it| matches!(it.input, Input::Placeholder { .. }));
        sources.map(|source| Name::of(source).asset).collect()
    }

    /// Makes each `hero@R2.png` a part of the source `hero`, whose rules and drops it follows.
    fn attach_special_files(&mut self, classes: &[Class], problems: &Problems) {
        let target = |source: &Source| {
            let (stem, class) = source.stem().rsplit_once('@')?;
            let class = classes.iter().position(|it| it.name.eq_ignore_ascii_case(class))?;
            Some((stem.to_owned(), class))
        };
        let special: Vec<_> = self.sources.extract_if(.., |it| target(it).is_some()).collect();
        let mut namesakes: HashMap<String, Vec<SourceId>> = HashMap::new();
        for (id, source) in self.sources.iter().enumerate() {
            namesakes.entry(source.stem().to_owned()).or_default().push(id);
        }

        let wanted = special.iter().filter(|source| source.rule.kind != AssetKind::Ignore);
        for (source, (stem, class)) in wanted.filter_map(|it| Some((it, target(it)?))) {
            let path = &source.path;
            let Some(id) = namesakes.get(&stem).and_then(|ids| self.replaced_by(source, ids))
            else {
                let is_data = source.input.format().medium() == Medium::Data;
                let usual = if is_data { stem + source.extension() } else { stem };
                let error = Diagnostic::error(format!(
                    "{path} replaces `{usual}` in one class, but there is no `{usual}`"
                ));
                problems.push(error.help(
                    "add the file for the other classes, or take the class out of this name",
                ));
                continue;
            };
            if self.sources[id].by_class.insert(class, source.input.clone()).is_some() {
                let error = Diagnostic::error(format!(
                    "{path} is not the only file for `{stem}` in its class"
                ));
                problems.push(error.help("remove one of them"));
            }
        }
    }

    /// Which of its `namesakes` the `special` file is for. Art and sound may differ in format.
    fn replaced_by(&self, special: &Source, namesakes: &[SourceId]) -> Option<SourceId> {
        let medium = special.input.format().medium();
        let ranked = namesakes.iter().filter_map(|&id| {
            let source = &self.sources[id];
            let is_twin = source.extension().eq_ignore_ascii_case(special.extension());
            let is_akin = medium != Medium::Data && medium == source.input.format().medium();
            (is_twin || is_akin).then_some((source.rule.kind != AssetKind::Ignore, is_twin, id))
        });
        ranked.max().map(|(.., id)| id)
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
        let (pattern, glob) = glob(node)?;
        let found: Vec<_> =
            (0..self.sources.len()).filter(|&id| glob.is_match(&self.sources[id].path)).collect();
        if found.is_empty() {
            let error = node.error(format!("`{pattern}` matches no asset"));
            return Err(error.help(self.remedy(&pattern)));
        }
        Ok(found)
    }

    /// The warning for the table at `place`, if it asks for a conversion of files that are all
    /// plain data. Art and sound in a foreign format are named one by one, as they are copied.
    pub(super) fn only_data(&self, ids: &BTreeSet<SourceId>, place: &Place) -> Option<Diagnostic> {
        let mut sources = ids.iter().map(|&id| &self.sources[id]);
        let first = sources.clone().next()?;
        let is_data = |source: &Source| source.is_unread() && source.foreign_medium().is_none();
        sources.all(is_data).then(|| {
            let message = "this converts nothing, since all its files are copied as they are";
            let note = format!("dropfit does not read the format of {}", first.path);
            place.warning(message).note(note).help("match images, sounds or fonts, or remove it")
        })
    }

    /// The top-level folders that `node` names or matches, as they are spelled on disk.
    pub(super) fn folders(&self, node: &Node) -> Parsed<Vec<String>> {
        let folders = self.sources.iter().filter_map(|it| Some(it.path.split_once('/')?.0));
        let folders = BTreeSet::from_iter(folders).into_iter();
        let folders = Vec::from_iter(folders.map(String::from));
        let named = node.position_in("folder", folders.iter().map(String::as_str));
        named.map(|index| vec![folders[index].clone()]).or_else(|unknown| {
            let glob = glob(node)?.1;
            let matched = Vec::from_iter(folders.iter().filter(|it| glob.is_match(it)).cloned());
            if matched.is_empty() { Err(unknown) } else { Ok(matched) }
        })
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

/// The glob that `node` holds, as text and compiled.
fn glob(node: &Node) -> Parsed<(String, GlobMatcher)> {
    let pattern = node.text()?.replace('\\', "/");
    let pattern = pattern.trim_start_matches("./");
    let glob = GlobBuilder::new(pattern).literal_separator(true).case_insensitive(true).build();
    let glob = glob.map_err(|error| {
        node.place
            .error(format!("`{pattern}` is not a glob: {}", error.kind()))
            .help("`*` matches within a name, and `**` any number of folders")
    })?;
    Ok((pattern.to_owned(), glob.compile_matcher()))
}

/// The files below `folder`, through links, less the litter of editors and file managers.
pub fn files_in(folder: &Path, root: &Path, problems: &Problems) -> Vec<PathBuf> {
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
