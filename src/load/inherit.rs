//! Finds the profiles' files and follows `inherits` from each up to the defaults.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::catalog::files_in;
use super::document::{Node, SourceText, Table};
use super::profile::{BUILT_IN, Profile};
use super::project::Project;
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};

/// By their ids in lower case.
pub(super) struct Files(BTreeMap<String, File>);

/// One profile's file. Ids are compared in lower case, as some file systems compare names.
struct File {
    id: String,
    /// `None` if it could not be parsed.
    document: Option<Node>,
    name: String,
}

/// A profile with all that it inherits.
#[derive(Clone)]
struct Resolved {
    profile: Profile,
    /// False if its chain is broken, in which case a missing key is not news.
    is_whole: bool,
}

/// Every profile, bases too, in the order of their ids.
pub(super) fn profiles(
    project: &Project,
    defaults: Option<Table>,
    Files(files): Files,
    lacks_engine: bool,
    problems: &Problems,
) -> impl Iterator<Item = Profile> + use<> {
    let defaults = Resolved { profile: read_defaults(project, defaults, problems), is_whole: true };

    let mut resolved: BTreeMap<&str, Resolved> = BTreeMap::new();
    let mut parents = Parents { files: &files, problems, named: HashSet::new(), unknown: 0 };
    for start in files.keys() {
        parents.named = HashSet::from([start.as_str()]);
        // Climb to a profile that is resolved already, then apply the files on the way back down.
        let mut chain: Vec<(&str, Option<Table>)> = Vec::new();
        let mut next = Ok(Some(start.as_str()));
        while let Ok(Some(key)) = next
            && !resolved.contains_key(key)
        {
            let mut table = files[key].document.as_ref().map(|it| Table::new(it, problems));
            let inherits = table.as_mut().map(|table| table.get("inherits"));
            chain.push((key, table));
            next = match inherits {
                Some(Some(node)) => parents.find(node, &chain).map(Some).ok_or(()),
                Some(None) => Ok(None),
                None => Err(()),
            };
        }
        let mut current = match next {
            Ok(Some(key)) => resolved[key].clone(),
            Ok(None) => defaults.clone(),
            Err(()) => Resolved { is_whole: false, ..defaults.clone() },
        };
        for (key, table) in chain.into_iter().rev() {
            current.profile.id.clone_from(&files[key].id);
            if let Some(table) = table {
                current.apply(table, project, lacks_engine);
            }
            resolved.insert(key, current.clone());
        }
    }
    Vec::from_iter(resolved.into_values().map(|it| it.profile)).into_iter()
}

impl Resolved {
    fn apply(&mut self, mut table: Table, project: &Project, lacks_engine: bool) {
        let (place, problems) = (table.place, table.problems);
        table.check_format();
        self.profile.apply(table, project);
        if lacks_engine {
            self.profile.platform = self.profile.platform.without_engine();
        }
        if self.is_whole && !self.profile.is_base() {
            self.profile.check(project, problems);
            if !self.profile.origins.contains_key("screen") {
                let error = place.error(format!("`{}` has no `screen`", self.profile.id));
                problems
                    .push(error.help("add a line such as screen = \"240x320\", or inherit one"));
            }
        }
    }
}

/// Follows `inherits` one link at a time.
struct Parents<'a> {
    files: &'a BTreeMap<String, File>,
    problems: &'a Problems,
    /// The keys of the chain that is being climbed.
    named: HashSet<&'a str>,
    /// How many links have led nowhere.
    unknown: usize,
}

impl<'a> Parents<'a> {
    /// The key of the profile that `inherits` names, unless it is missing or already in `chain`.
    fn find(&mut self, inherits: &Node, chain: &[(&str, Option<Table>)]) -> Option<&'a str> {
        /// A suggestion searches every id, and a whole fleet may have lost its base.
        const SUGGESTIONS: usize = 20;
        let Self { files, problems, .. } = *self;
        let name = problems.check(inherits.text())?;
        let Some((key, _)) = files.get_key_value(&name.to_lowercase()) else {
            let error = inherits.error(format!("there is no profile `{name}` to inherit from"));
            self.unknown += 1;
            problems.push(match self.unknown {
                ..=SUGGESTIONS => error.suggest(name, files.values().map(|file| &file.id)),
                _ => error.help(format!("add {name}.toml to the profiles, or correct the id")),
            });
            return None;
        };
        if !self.named.insert(key) {
            let circle = chain.iter().map(|(link, _)| *link).skip_while(|link| link != key);
            let circle = Vec::from_iter(circle.map(|link| &*files[link].id));
            let message = format!("`inherits` runs in a circle: {} → {name}", circle.join(" → "));
            problems.push(inherits.place.error(message).help("remove `inherits` from one of them"));
            return None;
        }
        Some(key)
    }
}

fn read_defaults(project: &Project, defaults: Option<Table>, problems: &Problems) -> Profile {
    let built_in = SourceText(SourceFile { name: String::new(), text: BUILT_IN.to_owned() });
    let built_in = built_in.parse().expect("the built-in values are valid TOML");
    let mut profile = Profile::default();
    for table in [Some(Table::new(&built_in, problems)), defaults].into_iter().flatten() {
        profile.apply(table, project);
    }
    profile
}

pub(super) fn read_files(
    project: &Project,
    unsaved: Vec<SourceText>,
    problems: &Problems,
) -> Files {
    let (folder, root) = (&project.layout.profiles, &project.layout.root);
    let (saved, others): (Vec<_>, Vec<_>) = files_in(folder, root, problems)
        .into_iter()
        .partition(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")));
    others.iter().filter_map(|path| misnamed(path, root)).for_each(|it| problems.push(it));
    let parse = |path: &PathBuf| SourceText::read(path, root).and_then(SourceText::parse);
    let saved: Vec<_> =
        saved.par_iter().map(|it| (crate::text::relative(it, root), parse(it))).collect();
    let unsaved = unsaved.into_iter().map(|text| (text.0.name.clone(), text.parse()));

    let mut files = BTreeMap::new();
    for (name, document) in saved.into_iter().chain(unsaved) {
        let id = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let document = problems.check(document);
        match files.entry(id.to_lowercase()) {
            Entry::Vacant(entry) => drop(entry.insert(File { id, document, name })),
            Entry::Occupied(first) => {
                let start = document.map(|it| it.place).unwrap_or_else(|| Place {
                    file: Arc::new(SourceFile { name, text: String::new() }),
                    span: 0..0,
                });
                let message = format!("the id `{id}` is taken by {}", first.get().name);
                problems
                    .push(start.error(message).help("rename one of the files: its name is the id"));
            }
        }
    }
    Files(files)
}

/// The warning for a file that is not read as a profile, if its name or its text suggests one.
fn misnamed(path: &Path, root: &Path) -> Option<Diagnostic> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let has_keys = || {
        let file = SourceText::read(path, root).ok();
        file.and_then(|it| it.0.text.parse::<toml::Table>().ok()).is_some_and(|it| !it.is_empty())
    };
    let is_so_named = [".toml", ".yaml", ".yml"].iter().any(|it| name.contains(it));
    (!name.starts_with('_') && (is_so_named || has_keys())).then(|| {
        let name = crate::text::relative(path, root);
        Diagnostic::warning(format!("{name} is not read, since its name does not end in `.toml`"))
            .help("rename it if it is a device's profile; if it is not, start its name with `_`")
    })
}
