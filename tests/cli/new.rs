//! `dropfit new`, and the game that it writes.

use std::process::Command;

use serde_json::json;

use crate::init::folder;
use crate::support::{Project, drops, manifest, pixels};

/// Makes a game in `path`, which then is the project.
fn new(mut outer: Project, path: &str) -> Project {
    let output = outer.run(&format!("new {path}"), 0);
    assert!(!output.stderr.contains("warning"), "{}", output.stderr);
    assert!(output.stdout.contains("dropfit run desktop"));
    outer.root.push(path);
    outer
}

/// The hearts in the corner show it.
fn fire_starts_a_flight(game: &Project, id: &str) {
    assert_eq!(drops(&game.row(id)), "", "its levels would take two drops from it");
    game.file("start.toml", "[input]\n10 = 'fire'\n12 = []");
    let has_hearts = |frame: u32| {
        game.run(&format!("shot {id} --recording start.toml --frame {frame}"), 0);
        pixels(&game.tree("out/shots")[&format!("{id}.png")]).get_pixel(9, 9)[0] > 200
    };
    assert_eq!([5, 20].map(has_hearts), [false, true]);
}

#[test]
fn a_new_game_inside_a_workspace_passes_its_tests_and_plays_as_a_small_core() {
    let outer = manifest("outer") + "[workspace]";
    let game = new(folder(&[("Cargo.toml", &outer), ("src/lib.rs", "")]), "games/demo");
    let names = game.read("src/art.rs");
    game.file(
        "profiles/core.toml",
        "inherits = 'handset'\nplatform = 'libretro'\nperf = 'unlimited'",
    );
    assert_eq!(game.run("-q build core", 0).stderr, "");
    assert_eq!(game.read("src/art.rs"), names, "copy it to starter/game/src");
    assert!(game.unzipped("core").contains_key("demo.pak"));
    fire_starts_a_flight(&game, "core");

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--offline", "--lib"]).env_remove("CARGO_TARGET_DIR");
    let output = cargo.current_dir(&game.root).output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(stdout.contains("ok. 2 passed") && !stderr.contains("warning"), "{stdout}{stderr}");
}

#[test]
#[ignore = "needs the target wasm32-unknown-unknown, Chromium and `npm ci`"]
fn a_new_game_plays_on_a_handset_and_in_a_browser() {
    let game = new(folder(&[]), "demo");
    assert_eq!(game.run("-q build handset web", 0).stderr, "");
    assert!(game.unzipped("handset").contains_key("Game.class"));
    fire_starts_a_flight(&game, "handset");
    let script = json!([
        ["clock"],
        ["open"],
        ["frames", [100_000]],
        ["look"],
        ["keys", ["Space"]],
        ["frames", [100_000, 100_000, 100_000]],
        ["look"],
    ]);
    let visit = crate::chromium::visit(game.package_path("web"), script);
    let has_hearts = visit.looks.iter().map(|look| look.canvas().get_pixel(32, 32)[0] > 200);
    assert_eq!(Vec::from_iter(has_hearts), [false, true]);
}

#[test]
fn a_folder_in_use_and_an_odd_name_are_refused() {
    let project = folder(&[("taken/.keep", ""), ("file", "")]);
    project.run("new taken", 2).says(&["is not empty", "dropfit init"]);
    project.run("new file", 2).says(&["is a file"]);
    for name in
        ["'My Game'", "2048", "jeu-d-été", "a\\\"b", "core", "dropfit_engine", "a --name ''"]
    {
        project.run(&format!("new {name}"), 2).says(&["cannot be the name", "--name"]);
    }
    assert_eq!(std::fs::read_dir(&project.root).unwrap().count(), 2);

    assert!(project.run("new 'My Game' --name mine", 0).stdout.contains("My Game'\n"));
    assert!(project.read("My Game/Cargo.toml").contains("name = \"mine\""));
}

#[test]
fn a_workspace_whose_glob_takes_the_game_in_is_told_to_exclude_it() {
    let project = folder(&[
        ("Cargo.toml", "[workspace]\nmembers = ['games/*']\nresolver = '3'"),
        ("games/old/Cargo.toml", &manifest("old")),
        ("games/old/src/lib.rs", ""),
    ]);
    project.run("new games/demo", 0).says(&["add \"games/demo\" to `exclude`"]);
    project
        .append("Cargo.toml", "\nexclude = ['games/demo']")
        .run("init", 2)
        .says(&["no crate with"]);
}
