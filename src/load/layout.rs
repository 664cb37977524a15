//! The project's folders, and the rule that keeps output apart from sources.

use std::env;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::document::{Node, Parsed, Table};
use super::values::parse_size;
use crate::diagnostic::{Diagnostic, Result};
use crate::store::{Cache, Out};
use crate::text;

const CACHE_VARIABLE: &str = "DROPFIT_CACHE";
const CACHE_SIZE_VARIABLE: &str = "DROPFIT_CACHE_SIZE";
const DEFAULT_CACHE_SIZE: u64 = 10 << 30;

/// Absolute paths, with links resolved. Only `root` is sure to exist.
pub struct Layout {
    pub root: PathBuf,
    pub krate: PathBuf,
    pub assets: PathBuf,
    pub profiles: PathBuf,
    pub out: PathBuf,
    pub cache: PathBuf,
    /// `None` is no limit.
    cache_size: Option<u64>,
}

impl Layout {
    /// Reads the folders' keys from the table `[game]`.
    pub(super) fn read(root: &Path, game: &mut Table) -> Self {
        let mut folder = |key, default, must_exist: bool| {
            let named = game.read(key, |node| {
                let path = resolve(root, node.text()?);
                if path.is_dir() || !(must_exist || path.exists()) {
                    return Ok(path);
                }
                let error = node.place.error(format!("there is no folder {}", path.display()));
                Err(error.help(format!("create it, or correct `{key}`")))
            });
            named.unwrap_or_else(|| resolve(root, default))
        };
        let krate = folder("crate", ".", true);
        let assets = folder("assets", "assets-src", true);
        let profiles = folder("profiles", "profiles", false);
        let out = folder("out", "out", false);

        // The variables win: where a cache lives is a matter for the machine.
        let cache = game.read("cache", |node| Ok(resolve(root, node.text()?)));
        let cache = cache_from_variable().or(cache).unwrap_or_else(|| out.join(Out::CACHE));
        let cache_size = game.read("cache_size", |node| node.limit(Node::size));
        let cache_size = cache_size_from_variable()
            .and_then(|size| game.problems.check(size))
            .or(cache_size)
            .unwrap_or(Some(DEFAULT_CACHE_SIZE));

        let layout =
            Self { root: root.to_owned(), krate, assets, profiles, out, cache, cache_size };
        if let Some(clash) = layout.clash() {
            let place = game.get("out").map_or(game.place, |node| &node.place);
            let error = place.error(format!("the output folder {clash}"));
            game.problems
                .push(error.help("set `out` in [game] to a folder of its own, such as \"out\""));
        } else if let Some(clash) = layout.cache_clash() {
            let message = format!("the cache {} {clash}", layout.cache.display());
            let help =
                format!("set `cache` in [game], or {CACHE_VARIABLE}, to a folder of its own");
            game.problems.push(Diagnostic::error(message).help(help));
        }
        layout
    }

    /// Has this project use the cache of an `other`.
    pub fn share_cache(&mut self, other: &Self) {
        (self.cache, self.cache_size) = (other.cache.clone(), other.cache_size);
    }

    pub fn open_cache(&self) -> Result<Cache> {
        Cache::open(&self.cache, self.cache_size)
    }

    /// How the folder that we are to fill, `ours`, overlaps the sources, if it does.
    fn overlap(&self, ours: &Path) -> Option<String> {
        let sources = [
            ("the project", &self.root, false),
            ("the crate", &self.krate, false),
            ("the assets", &self.assets, true),
            ("the profiles", &self.profiles, true),
        ];
        for (name, folder, is_read_whole) in sources {
            if folder.starts_with(ours) {
                return Some(format!("holds {name}"));
            } else if is_read_whole && ours.starts_with(folder) {
                return Some(format!("lies among {name}"));
            }
        }
        None
    }

    fn cache_clash(&self) -> Option<String> {
        let holds_out = self.out.starts_with(&self.cache);
        self.overlap(&self.cache).or(holds_out.then(|| "holds the output folder".to_owned()))
    }

    /// Why the output folder cannot be used, if it cannot.
    fn clash(&self) -> Option<String> {
        if let Some(overlap) = self.overlap(&self.out) {
            return Some(overlap);
        } else if Out::is_in_use(&self.out) {
            return None;
        }
        let is_source = |path: &Path| {
            path.ends_with("Cargo.toml") || path.extension().is_some_and(|it| it == "rs")
        };
        let entries =
            WalkDir::new(&self.out).into_iter().filter_entry(|it| it.path() != self.cache);
        let source = entries.flatten().find(|it| is_source(it.path()))?;
        Some(format!("holds sources, such as {}", text::relative(source.path(), &self.root)))
    }
}

/// A relative path starts at the current folder, as the shell that set it would expect.
fn cache_from_variable() -> Option<PathBuf> {
    let path = std::path::absolute(env::var_os(CACHE_VARIABLE)?).ok()?;
    Some(resolve_path(Path::new(""), &path))
}

fn cache_size_from_variable() -> Option<Parsed<Option<u64>>> {
    let value = env::var_os(CACHE_SIZE_VARIABLE)?;
    match value.to_string_lossy().trim() {
        "" => None,
        text if text.eq_ignore_ascii_case("unlimited") => Some(Ok(None)),
        text => Some(parse_size(text).filter(|size| *size > 0).map(Some).ok_or_else(|| {
            Diagnostic::error(format!("{CACHE_SIZE_VARIABLE} is `{text}`, not a size above zero"))
                .help("set it to a size such as 2GB, or to `unlimited`")
        })),
    }
}

/// `path` from `root`, with links resolved as far as it exists.
pub(super) fn resolve(root: &Path, path: &str) -> PathBuf {
    resolve_path(root, Path::new(&path.replace('\\', "/")))
}

pub fn resolve_path(root: &Path, path: &Path) -> PathBuf {
    let mut resolved = root.to_owned();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(component),
        }
        resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
    }
    resolved
}
