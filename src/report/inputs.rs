//! A fingerprint of what a project is built from, by which reports tell that they belong together.
//!
//! It is the same for every checkout of one commit: at any path, and with either line ending in
//! its Rust and TOML files. The other files that a compile reads are the report's `sources`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::load::{Input, Inputs, PROJECT_FILE, Profile, Project};
use crate::store::Digest;
use crate::text;

pub fn fingerprint(Inputs { project, manifest, profiles, .. }: &Inputs) -> String {
    let settings = lines(&project.layout.root.join(PROJECT_FILE), |_| true);
    let code = manifest.as_ref().map(|manifest| code(project, &manifest.workspace));
    let data = data(project, profiles);
    let devices: Vec<_> = profiles.par_iter().map(device).collect();
    format!("{:.16}", Digest::of((env!("CARGO_PKG_VERSION"), settings, code, data, devices)))
}

/// Those of a compile's `sources` that the fingerprint does not cover.
pub fn beyond_fingerprint(sources: BTreeMap<String, Digest>) -> BTreeMap<String, String> {
    let beyond = sources.into_iter().filter(|(name, _)| !is_code(name) && name != "Cargo.lock");
    beyond.map(|(name, digest)| (name, format!("{digest:.16}"))).collect()
}

fn is_code(name: &str) -> bool {
    name.ends_with(".rs") || name.split('/').any(|part| part == "src" || part == "Cargo.toml")
}

fn device(profile: &Profile) -> Digest {
    let mut text = profile.id.clone();
    for (key, place) in &profile.origins {
        text.extend(["\n", key, "=", place.text()]);
    }
    Digest::of(text.replace('\r', ""))
}

/// The assets, the recordings, and the profiles' own files.
fn data(project: &Project, profiles: &[Profile]) -> Digest {
    let sources = project.catalog.sources.iter();
    let assets = sources.flat_map(|it| it.by_class.values().chain([&it.input]));
    let assets = assets.filter_map(|input| match input {
        Input::File(path) => Some(path),
        Input::Placeholder { .. } => None,
    });
    let extras = profiles.iter().flat_map(Profile::own_files);
    // A recording is the same with either line ending.
    let recordings = Vec::from_iter(project.recording_files().iter().map(|it| lines(it, |_| true)));
    let files = BTreeSet::from_iter(assets.chain(&project.catalog.files).chain(extras));
    let named = files.into_par_iter().map(|path| {
        // A file outside the project's folder may be elsewhere on another machine.
        let name = path.strip_prefix(&project.layout.root).unwrap_or(Path::new(""));
        (text::relative(name, Path::new("")), Digest::of_file(path).ok())
    });
    Digest::of((named.collect::<BTreeSet<_>>(), recordings))
}

/// The workspace's manifests, its Rust files, all else in a `src` folder, and the locked versions.
fn code(project: &Project, workspace: &Path) -> Digest {
    let layout = &project.layout;
    let holds_no_code = |entry: &DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        name.starts_with('.')
            || entry.file_type().is_dir()
                && (["target", "node_modules"].contains(&&*name)
                    || [&layout.out, &layout.assets, &layout.profiles].iter().any(|it| *it == path)
                    || path.join("CACHEDIR.TAG").exists())
    };
    let walk = WalkDir::new(workspace).min_depth(1).into_iter();
    let files = walk.filter_entry(|it| !holds_no_code(it)).flatten().filter_map(|entry| {
        let name = text::relative(entry.path(), workspace);
        (is_code(&name) && entry.file_type().is_file())
            .then(|| (name, lines(entry.path(), |_| true)))
    });
    // The rest of a lock file follows from the manifests, and cargo may not have written it yet.
    let is_pin = |line: &str| line.starts_with("source = ") || line.starts_with("checksum = ");
    Digest::of((BTreeSet::from_iter(files), lines(&workspace.join("Cargo.lock"), is_pin)))
}

/// The `wanted` lines of a file. One that cannot be read has none.
fn lines(path: &Path, wanted: impl Fn(&str) -> bool) -> Digest {
    let bytes = fs::read(path).unwrap_or_default();
    match str::from_utf8(&bytes) {
        Ok(text) => Digest::of(Vec::from_iter(text.lines().filter(|line| wanted(line)))),
        Err(_) => Digest::of_bytes(&bytes),
    }
}
