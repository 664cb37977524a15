//! The HTML page. `tests/browser/report.mjs` uses it in Chromium, as a reader would.

use std::process::Command;

use serde_json::json;

use super::reports::{self, Draft, HOSTILE, dropped};
use crate::support::{Project, noise, png};

/// Has `report.mjs` follow its `tour` of the page that `report` prints, given these `arguments`.
#[track_caller]
fn browse(project: &Project, arguments: &str, tour: &[&str]) {
    project.file("report.html", page(project, arguments));
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/report.mjs"));
    let output = node.arg(project.root.join("report.html")).args(tour).output();
    let output = output.expect("Node.js is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn page(project: &Project, arguments: &str) -> String {
    project.run(&format!("report {arguments} --format html"), 0).stdout
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci`"]
fn the_page_shows_merged_reports_and_opens_a_package() {
    let project = Project::new();
    reports::mixed(&mut Draft::new(&project, "out"));
    let mut other = Draft::new(&project, "other");
    let package = other.package(json!({ "file": { "index.html": 700 } }));
    other.device("tv", [&package, &json!({ "class": "R10" })]).thumbnail(&package, &png(0, 32, 24));
    other.save();
    browse(&project, "out other", &["mixed"]);
}

#[test]
#[ignore = "needs the target wasm32-unknown-unknown, Chromium, Node.js and `npm ci`"]
fn a_game_that_was_built_and_played_is_explored_on_a_desktop_and_on_a_phone() {
    let mut game = crate::init::folder(&[]);
    game.run("new demo", 0);
    game.root.push("demo");
    std::fs::remove_file(game.root.join("profiles/desktop.toml")).unwrap();
    game.run("build handset", 0);
    let memory = game.row("handset")["memory"].as_u64().unwrap() - 4000;
    game.file("profiles/tight.toml", format!("inherits = 'handset'\nmemory = {memory}"));
    game.run("build --all", 0);
    game.run("shot --recording recordings/flight.toml --frame 90", 0);
    browse(&game, "", &["built"]);
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci`"]
fn any_name_stays_text() {
    let project = Project::new();
    reports::hostile(&mut Draft::new(&project, "out"));
    browse(&project, "", &[&["hostile"][..], &HOSTILE].concat());
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci`"]
fn a_device_is_found_among_25_000_in_a_page_that_stays_small() {
    let project = Project::new();
    let mut draft = Draft::new(&project, "out");
    let assets = serde_json::Map::from_iter((0..100).map(|it| (format!("{it}.png"), json!(1))));
    let packages = Vec::from_iter((0..2500).map(|index: usize| {
        let drops = (0..12).filter(|bit| index >> bit & 1 == 1);
        let parts = json!({ "asset": assets, "container": { index.to_string(): index + 1 } });
        (draft.package(parts), dropped(drops.map(|bit| format!("drop-{bit}:size"))))
    }));
    for (index, (package, drops)) in (0..25_000).zip(packages.iter().cycle()) {
        let own = match index % 100 {
            0 => json!({ "status": "failed", "package": null, "message": index.to_string() }),
            _ => json!({ "name": format!("Model {index}"), "budget": 4000 + index }),
        };
        draft.device(&format!("device-{index:05}"), [package, drops, &own]);
    }
    draft.save();
    browse(&project, "", &["fleet"]);
    assert!(project.read("report.html").len() < 1 << 20);
}

#[test]
fn a_page_carries_only_so_many_thumbnails_and_none_of_another_package() {
    const MB: usize = 1 << 20;
    let project = Project::new();
    let mut draft = Draft::new(&project, "out");
    let packages = Vec::from_iter((1..=20).map(|it| draft.package(json!({ "code": { "a": it } }))));
    for (seed, package) in (0..).zip(&packages) {
        draft.thumbnail(package, &noise(seed, MB as u64 / 4));
    }
    let newer = draft.package(json!({ "code": { "a": 21 } }));
    draft.device("phone", [&newer]).save();
    assert!(page(&project, "").len() < MB / 4);

    for (index, package) in packages.iter().enumerate() {
        draft.device(&index.to_string(), [package]);
    }
    draft.save();
    let whole = page(&project, "");
    assert!((2 * MB..3 * MB).contains(&whole.len()));

    // They go along with their packages.
    project.run("report out --into dist", 0);
    assert!(project.tree("dist/thumbnails") == project.tree("out/thumbnails"));
}
