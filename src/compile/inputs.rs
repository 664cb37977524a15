//! The files and environment variables that a compile read, and their present state.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::messages::Messages;
use crate::diagnostic::{Context, Result};
use crate::load::Manifest;
use crate::store::{Digest, Out};

/// Stands for every package that is not local. Cargo may write it while it builds.
const LOCK_FILE: &str = "Cargo.lock";

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// Files and folders, from the workspace's folder where they lie in it.
    pub paths: BTreeSet<PathBuf>,
    variables: BTreeSet<String>,
}

/// The contents of each path, or `None` where there is nothing.
pub type Contents = BTreeMap<PathBuf, Option<Digest>>;

#[derive(Hash)]
pub struct State {
    pub files: Contents,
    variables: Vec<(String, Option<OsString>)>,
    /// The workspace's folder, if anything outside it was read. From another folder, the same
    /// `../engine` may lead to other files.
    place: Option<PathBuf>,
}

impl Inputs {
    /// Gathers what cargo and rustc left in `target_dir` about the compile that just ended.
    pub fn collect(messages: &Messages, manifest: &Manifest, target_dir: &Path) -> Result<Self> {
        let dep_info = messages.artifact.with_extension("d");
        let mut paths = prerequisites(&fs::read_to_string(&dep_info).cannot("read", &dep_info)?);
        paths.extend(messages.manifests.iter().cloned());
        paths.extend(["Cargo.toml", LOCK_FILE].map(PathBuf::from));

        let mut variables = BTreeSet::new();
        for script in &messages.build_scripts {
            let output = fs::read(script.out_dir.with_file_name("output")).unwrap_or_default();
            let output = String::from_utf8_lossy(&output);
            let orders = output.lines().filter_map(|line| line.strip_prefix("cargo:"));
            let orders = orders.filter_map(|order| order.trim_start_matches(':').split_once('='));
            let reruns: Vec<_> = orders.filter(|(key, _)| key.starts_with("rerun-if-")).collect();
            if reruns.is_empty() {
                // A script that doesn't say what it reads depends on its whole package.
                paths.extend(script.package.clone());
            }
            let names = reruns.into_iter().filter(|(key, _)| *key == "rerun-if-env-changed");
            variables.extend(names.map(|(_, name)| name.to_owned()));
        }

        // Only rustc's own lists name what `env!` read. Those of other variants add harmless names.
        let lists =
            WalkDir::new(target_dir).into_iter().flatten().map(walkdir::DirEntry::into_path);
        for list in lists.filter(|path| path.extension().is_some_and(|it| it == "d")) {
            let text = fs::read_to_string(list).unwrap_or_default();
            let read =
                text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
            variables.extend(read.map(String::from));
        }
        variables.retain(|name| !is_set_by_cargo(name));

        let paths = paths.into_iter().filter(|path| !path.starts_with(target_dir));
        let portable =
            |path: PathBuf| path.strip_prefix(&manifest.workspace).unwrap_or(&path).to_owned();
        Ok(Self { paths: paths.map(portable).collect(), variables })
    }

    /// The state that `digest_at` gives the paths, and that the variables have.
    pub fn state(&self, workspace: &Path, digest_at: impl Fn(&Path) -> Option<Digest>) -> State {
        let files = self.paths.iter().map(|it| (it.clone(), digest_at(&workspace.join(it))));
        State {
            files: files.collect(),
            variables: self.variables.iter().map(|it| (it.clone(), std::env::var_os(it))).collect(),
            place: self.paths.iter().any(|it| it.is_absolute()).then(|| workspace.to_owned()),
        }
    }

    /// Whether any file was saved between `start` and now. A date in the future says nothing.
    pub fn were_saved_since(&self, start: SystemTime, workspace: &Path) -> bool {
        self.paths
            .iter()
            .flat_map(|path| files_at(&workspace.join(path)))
            .filter(|file| !file.ends_with(LOCK_FILE))
            .filter_map(|file| fs::metadata(file).ok()?.modified().ok())
            .any(|saved| (start..=SystemTime::now()).contains(&saved))
    }
}

/// The contents of the file or the folder at `path`, if there is one.
pub fn digest_at(path: &Path) -> Option<Digest> {
    let entry = |file: PathBuf| (Digest::of_file(&file).ok(), crate::text::relative(&file, path));
    path.exists().then(|| Digest::of(Vec::from_iter(files_at(path).map(entry))))
}

/// The file at `path`, or those in that folder, less hidden ones and the output of builds.
pub fn files_at(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_source = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_output =
            || Out::is_in_use(entry.path()) || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_output())
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(is_source).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

/// The paths after the colon of a Makefile rule, in which a space within a path is `\ `.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\ ", "\0");
    let list = rule.lines().next().and_then(|line| line.split_once(": ")).unwrap_or_default().1;
    list.split(' ').filter(|it| !it.is_empty()).map(|it| it.replace('\0', " ").into()).collect()
}

/// Cargo derives these from inputs that are tracked already. In our own environment they would
/// describe dropfit, when it is started by `cargo run`.
fn is_set_by_cargo(name: &str) -> bool {
    let prefixes = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_CRATE_", "CARGO_BIN_", "CARGO_CFG_"];
    ["CARGO", "OUT_DIR"].contains(&name) || prefixes.iter().any(|prefix| name.starts_with(prefix))
}
