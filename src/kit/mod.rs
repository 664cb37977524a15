//! The sources that the tool carries, so that it needs no checkout: the engine, the probe and
//! the game that `new` starts from.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

use crate::diagnostic::Result;
use crate::load::PROJECT_FILE;
use crate::store::write_file;

static ENGINE: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/src");
static PROBE: Dir = include_dir!("$CARGO_MANIFEST_DIR/probe/src");
static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter/game");

// A package cannot hold a Cargo.toml below its root, so these stand in for the crates' own.
const ENGINE_MANIFEST: &str = include_str!("engine.toml");
const PROBE_MANIFEST: &str = include_str!("probe.toml");
const STARTER_MANIFEST: &str = include_str!("starter.toml");

/// Writes the probe's project, which has one device with no limits.
pub fn write_probe(root: &Path) -> Result<()> {
    write_engine(root)?;
    write_folder(&PROBE, &root.join("src"))?;
    write_texts(
        root,
        &[
            ("Cargo.toml", PROBE_MANIFEST),
            (PROJECT_FILE, "game.name = 'probe'"),
            ("profiles/any.toml", "screen = '320x240'"),
        ],
    )
}

/// Writes the starter game's project, with a crate of this `name`.
pub fn write_starter(root: &Path, name: &str) -> Result<()> {
    write_engine(root)?;
    write_folder(&STARTER, root)?;
    let manifest = STARTER_MANIFEST.replace("{name}", name);
    write_texts(root, &[("Cargo.toml", &manifest), (".gitignore", "/out\n/target\n")])
}

/// Writes the engine's crate into `root`/engine.
fn write_engine(root: &Path) -> Result<()> {
    write_folder(&ENGINE, &root.join("engine/src"))?;
    let manifest = ENGINE_MANIFEST.replace("{version}", env!("CARGO_PKG_VERSION"));
    write_texts(root, &[("engine/Cargo.toml", &manifest)])
}

fn write_texts(root: &Path, files: &[(&str, &str)]) -> Result<()> {
    files.iter().try_for_each(|(path, text)| write_file(&root.join(path), text.as_bytes(), false))
}

fn write_folder(folder: &Dir, root: &Path) -> Result<()> {
    folder.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => write_folder(inner, root),
        DirEntry::File(file) => write_file(&root.join(file.path()), file.contents(), false),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifests_have_the_features_of_the_crates_own() {
        let features = |text: &str| text.parse::<toml::Table>().unwrap()["features"].clone();
        let manifests =
            [(ENGINE_MANIFEST, "engine"), (PROBE_MANIFEST, "probe"), (STARTER_MANIFEST, "starter")];
        for (ours, name) in manifests {
            let own = format!("{}/{name}/crate/Cargo.toml", env!("CARGO_MANIFEST_DIR"));
            assert_eq!(features(ours), features(&std::fs::read_to_string(own).unwrap()));
        }
    }
}
