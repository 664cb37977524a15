//! The games in `examples/` are built and played.

mod bindgen;
mod cortex_m;
mod gba;
mod macroquad;
mod on_engine;
mod wasm4;

use std::fs;
use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use crate::chromium::{Browser, Visit};
use crate::support::Project;

/// A copy of the example, without what earlier builds left in it.
fn example(name: &str) -> Project {
    let project = Project::named(name);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
    let entries = WalkDir::new(&source).into_iter();
    for entry in entries.filter_entry(|it| it.file_name() != "out" && it.file_name() != "target") {
        let entry = entry.unwrap();
        let copy = project.root.join(entry.path().strip_prefix(&source).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy).unwrap();
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
    project
}

/// What `cargo new` makes with these `arguments`, given the example's Rust, assets and dependencies.
fn from_cargo_new(name: &str, arguments: &str) -> Project {
    let (source, project) = (example(name), Project::new());
    project.shell(&format!("rm dropfit.toml; cargo new {arguments} --vcs none new; mv new/* ."), 0);
    let manifest = source.read("Cargo.toml");
    let (_, other_tables) = manifest.split_once("\n\n").unwrap();
    project.file("Cargo.toml", project.read("Cargo.toml").replace("[dependencies]", other_tables));
    copy(&source, &project, &["src/", "assets/", "Cargo.lock"]);
    project
}

/// Copies the files whose paths have one of these `starts`.
fn copy(from: &Project, to: &Project, starts: &[&str]) {
    for (path, bytes) in from.tree("") {
        if starts.iter().any(|it| path.starts_with(it)) {
            to.file(&path, bytes);
        }
    }
}

/// Follows `script` in each browser, on the zip of `web` and on the same game as one file.
fn visits_to_zip_and_file(project: &Project, script: &Value) -> Vec<Visit> {
    project.file("profiles/file.toml", "inherits = 'web'\npackage = 'html'");
    project.run("check web file", 0).says(&[": 0 compiles"]);
    let (folder, file) = (project.extract("web", "web"), project.package_path("file"));
    let visits = Browser::ALL.into_iter().flat_map(|browser| {
        let from_disk = browser.visit(&file, script.clone());
        assert_eq!(from_disk.requests, [""; 0], "{browser:?}");
        [browser.visit(&folder, script.clone()), from_disk]
    });
    visits.collect()
}

/// The device's budget, and the size of its package when there is none.
fn budget_and_full_size(project: &Project, id: &str) -> [u64; 2] {
    project.file("profiles/full.toml", format!("inherits = '{id}'\nbudget = 'unlimited'"));
    project.run("build full -j 1", 0);
    [project.row(id)["budget"].as_u64().unwrap(), project.package("full").len() as u64]
}
