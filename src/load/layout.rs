//! The project's folders, and the rule that keeps output apart from sources.

use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::document::Table;
use crate::store::Out;
use crate::text;

/// Absolute paths, with links resolved. Only `root` is sure to exist.
pub struct Layout {
    pub root: PathBuf,
    pub krate: PathBuf,
    pub assets: PathBuf,
    pub profiles: PathBuf,
    pub out: PathBuf,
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
        let layout = Self {
            root: root.to_owned(),
            krate: folder("crate", ".", true),
            assets: folder("assets", "assets-src", true),
            profiles: folder("profiles", "profiles", false),
            out: folder("out", "out", false),
        };
        if let Some(clash) = layout.clash() {
            let place = game.get("out").map_or(game.place, |node| &node.place);
            let error = place.error(format!("the output folder {clash}"));
            game.problems
                .push(error.help("set `out` in [game] to a folder of its own, such as \"out\""));
        }
        layout
    }

    /// How the output folder overlaps the sources, if it does.
    fn clash(&self) -> Option<String> {
        let sources = [
            ("the project", &self.root, false),
            ("the crate", &self.krate, false),
            ("the assets", &self.assets, true),
            ("the profiles", &self.profiles, true),
        ];
        for (name, folder, is_read_whole) in sources {
            if folder.starts_with(&self.out) {
                return Some(format!("holds {name}"));
            } else if is_read_whole && self.out.starts_with(folder) {
                return Some(format!("lies among {name}"));
            }
        }
        if Out::is_in_use(&self.out) {
            return None;
        }
        let is_source = |path: &Path| {
            path.ends_with("Cargo.toml") || path.extension().is_some_and(|it| it == "rs")
        };
        let source =
            WalkDir::new(&self.out).into_iter().flatten().find(|it| is_source(it.path()))?;
        Some(format!("holds sources, such as {}", text::relative(source.path(), &self.root)))
    }
}

/// `path` from `root`, with links resolved as far as it exists.
pub(super) fn resolve(root: &Path, path: &str) -> PathBuf {
    let mut resolved = root.to_owned();
    for component in Path::new(&path.replace('\\', "/")).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(component),
        }
        resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
    }
    resolved
}
