//! Touchdown is a cart in a workspace, with linker flags of its own and embedded art.

use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use serde_json::json;

use super::{budget_and_full_size, example};
use crate::support::{Project, drops};

/// The gamepad, with nothing down and with the button that burns.
const COAST: u8 = 0;
const BURN: u8 = 1;

#[derive(Deserialize)]
struct Played {
    imports: Vec<String>,
    tones: u32,
    /// The red, green and blue of each pixel.
    screens: Vec<Vec<u8>>,
}

/// Holds each state of the gamepad for so many frames, and then looks at the screen.
fn play(cart: &Path, script: &[(u8, u32)]) -> Played {
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/examples/wasm4.mjs"));
    let output = node.arg(cart).arg(json!(script).to_string()).output();
    let output = output.expect("Node.js is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The screen must be the world's own picture, but for the ship and the text.
#[track_caller]
fn assert_shows(project: &Project, screen: &[u8], world: &str) {
    let picture = image::open(project.root.join(format!("assets/worlds/{world}.png"))).unwrap();
    let picture = picture.into_rgb8();
    let covered = picture.chunks(3).zip(screen.chunks(3)).filter(|(a, b)| a != b).count();
    assert!((100..2500).contains(&covered), "{covered} pixels differ from {world}");
}

#[test]
#[ignore = "needs Node.js and Rust's wasm32 target"]
fn the_cart_is_over_64_kb_until_it_is_fitted_and_then_plays() {
    let project = example("wasm4");
    project.run("build wasm4 -j 1", 0).says(&[", for wasm32-unknown-unknown"]);
    assert_eq!(drops(&project.row("wasm4")), "far-worlds:size");
    let [budget, full] = budget_and_full_size(&project, "wasm4");
    assert!(budget == 65_536 && full > budget && project.package("wasm4").len() as u64 <= budget);

    let holds = |id, world: &str| String::from_utf8_lossy(&project.package(id)).contains(world);
    assert!(holds("full", "7-PLUTO") && !holds("wasm4", "7-PLUTO") && holds("wasm4", "5-IO"));

    let cart = project.package_path("wasm4");
    let landing = play(&cart, &[(COAST, 1), (BURN, 1), (COAST, 130), (BURN, 70), (COAST, 200)]);
    assert_eq!(landing.imports, ["env.memory", "env.tone"]);
    assert_shows(&project, &landing.screens[0], "1-moon");
    assert_shows(&project, &landing.screens[4], "2-mars");

    let crash = play(&cart, &[(BURN, 1), (COAST, 400)]);
    assert_eq!(crash.tones, 1);
    assert_shows(&project, &crash.screens[1], "1-moon");
}
