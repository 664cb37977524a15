//! The two games on the engine. `.ci/run games` runs their own tests, and their measured fits.

use super::example;
use crate::replay::{ONE_PAD, Replay, TWO_PADS};
use crate::support::ENGINE;

/// These spare the test a search, and change no rule.
const UNFITTED: &str = "measured = false\nshrink = false\nbudget = 'unlimited'";

/// `settings` describe the device `handset` to the test handset.
fn each_recording_saves_the_same(name: &str, keyboard: &[&str], handset: &str, settings: &str) {
    let project = example(name);
    project
        .file("Cargo.toml", project.read("Cargo.toml").replace("../../engine/crate", ENGINE))
        .file("profiles/core.toml", format!("inherits = 'desktop'\nscreen = '320x240'\n{UNFITTED}"))
        .file("profiles/page.toml", format!("inherits = 'web'\nscreen = '240x176'\n{UNFITTED}"))
        .file("profiles/jar.toml", format!("inherits = '{handset}'\nmemory = '1 MB'\n{UNFITTED}"))
        .run("build core page jar", 0);
    let recordings = project.tree("recordings");
    assert!(!recordings.is_empty());
    for recording in recordings.keys().map(|it| format!("recordings/{it}")) {
        let replay = Replay(&project, &recording);
        let save = replay.in_the_tool("core").save;
        assert_eq!(replay.in_chromium("page", keyboard).save, save, "{recording} in the page");
        assert_eq!(replay.on_java("jar", settings).save, save, "{recording} on Java");
    }
}

#[test]
#[ignore = "needs Chromium, `npm ci`, Java, and Rust's wasm32 target"]
fn the_puzzle_ends_the_same_on_every_platform() {
    each_recording_saves_the_same("gravity", ONE_PAD, "nokia-3200", "midp=1.0");
}

#[test]
#[ignore = "needs Chromium, `npm ci`, Java, and Rust's wasm32 target"]
fn both_modes_of_the_artillery_game_end_the_same_on_every_platform() {
    each_recording_saves_the_same("artillery", TWO_PADS, "handset", "width=176 height=220");
}
