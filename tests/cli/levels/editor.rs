//! The editor in Chromium. `tests/browser/editor.mjs` has the tours.

use super::server::Editor;
use super::*;
use crate::play::Running;

#[test]
#[ignore = "needs Chromium and `npm ci`"]
fn a_level_is_built_around_an_imported_model_and_is_unchanged_after_a_restart() {
    let project = yard();
    project
        .file("art/Old Chest.obj", CHEST)
        .file("art/chest.mtl", CHEST_MATERIALS)
        .file("art/lid paint.png", png(2, 2, |_, _| BLUE));
    let folder = project.root.to_str().unwrap();
    let built =
        node("editor.mjs", &[&Editor::start(&project, "levels/town --new").url, "build", folder]);
    let saved = project.read("assets-src/levels/town.toml");
    assert!(saved.starts_with("format = 1\nsize = \"12x15\" # in cells\n"), "{saved}");
    let chest = "asset = \"props/old-chest\"\nat = [208, 96, 0]\nturn = 90\nlayer = 1\nessential = true\nparameters = { gold = 3 }\n";
    assert!(saved.contains(chest), "{saved}");

    assert_eq!(
        node("editor.mjs", &[&Editor::start(&project, "town").url, "reopen", folder]),
        built
    );
    assert_eq!(project.read("assets-src/levels/town.toml"), saved);
    project.run("assets --class R6", 0);
    assert_eq!(json(&project, "R6/levels/town.json")["objects"].as_array().unwrap().len(), 16);
}

#[test]
#[ignore = "needs Chromium and `npm ci`"]
fn other_pages_are_kept_out_and_unsaved_work_is_not_lost() {
    let project = yard();
    node(
        "editor.mjs",
        &[&Editor::start(&project, "yard").url, "guards", project.root.to_str().unwrap()],
    );
    assert_eq!(project.read("assets-src/levels/yard.toml"), YARD.replace("10x8", "11x8"));
}

#[test]
#[ignore = "needs Chromium, `npm ci` and Rust's wasm32 target"]
fn a_device_shows_its_drops_and_bytes_and_a_save_reaches_a_running_game() {
    let project = engine::game();
    project.device("site", "platform = 'web'");
    let game = Running::start(&mut project.command("run site --watch --port 0"));
    game.says("http://127.0.0.1:");
    let bytes = node("editor.mjs", &[&Editor::start(&project, "yard").url, "device"]);
    assert!(game.says("Reloading").contains("0 compiles"));
    project.run("build small", 0);
    assert_eq!(bytes.trim(), project.row("small")["bytes"].to_string());
}
