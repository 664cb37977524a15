//! The tool is built for Windows and run under Wine, and must do what it does on Linux.

#![cfg(target_os = "linux")]

mod twins;
mod wine;

use std::fs;
use std::path::Path;

use twins::Twins;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// A project with real art, sound and profiles. It has no crate, since Wine has no cargo.
fn project() -> Twins {
    let twins = Twins::new();
    for (from, to) in [
        ("starter/game/assets-src", "assets-src"),
        ("examples/wasm4/assets", "assets-src/Größe/1 bit"),
        ("examples/macroquad/assets/sound", "assets-src/effects"),
        ("profiles", "profiles"),
        ("web", "web"),
    ] {
        twins.copy(&Path::new(REPOSITORY).join(from), to);
    }
    twins
}

#[test]
#[ignore = "needs Wine, MinGW's gcc and Rust's x86_64-pc-windows-gnu target"]
fn under_wine_assets_writes_the_same_files() {
    let twins = project();
    twins.file(
        "dropfit.toml",
        "game.art_side = 480\r\nasset = { match = '*.toml', kind = 'level' }",
    );
    twins.file(
        "assets-src/tent.obj",
        "v 0 2 0\nv 1 0 1\nv -1 0 1\nv 0 0 -1\ns 1\nf 1 3 2\nf 1 2 4\nf 1 4 3",
    );
    twins.file("assets-src/tent.dropfit.toml", "outline = '#203040'");
    let objects = "{ asset = 'tent', at = [0, 0], turn = 15 }, { asset = 'sky/star', at = [9, 9], turn = 30 }";
    twins.file("assets-src/camp.toml", format!("size = '2x2'\ncell = 32\nobject = [{objects}]"));
    twins.run("assets --class R2,R3", 0);
    let files = twins.same_files("out/assets");
    for file in ["R2/Größe/1 bit/worlds/1-moon.png", "R3/tent--t15.png", "R3/camp.json"] {
        assert!(files.contains(&file.to_owned()), "{files:?}");
    }
    twins.run("export camp", 0);
    assert_eq!(twins.same_files("out/scenes"), ["camp.glb"]);

    let [_, again] = twins.run("assets --class R2,R3", 0);
    assert!(again.contains(": 0 conversions"), "{again}");

    twins.run("assets --class R2 --layout atlas --colors 16 --dither --sample-rate 8000", 0);
    assert!(twins.same_files("out/assets").contains(&"R2/atlas-0.json".to_owned()));

    twins.run("clean", 0);
    assert!(twins.roots().iter().all(|root| !root.join("out").exists()));
}

#[test]
#[ignore = "needs Wine, MinGW's gcc and Rust's x86_64-pc-windows-gnu target"]
fn under_wine_plan_gives_the_same_plans_and_names_the_same_faults() {
    let twins = project();
    let ladder = "[[drop]]\nname = 'worlds'\naxes = ['size', 'memory']\nassets = ['*/*/worlds/**']\n\
        [[drop]]\nname = 'snowfall'\ncolors = 16";
    twins.file("dropfit.toml", format!("\u{feff}game.assets = '.\\assets-src'\r\n{ladder}"));
    for arguments in ["plan", "plan --json", "plan nokia-*", "profile show nokia-3200"] {
        twins.run(arguments, 0);
    }

    twins::run(wine::dropfit(), &twins.roots()[1], "profile add NUL --screen 240x320", 2);

    twins.file("profiles/new/typo.toml", "screen = '240x320'\r\nbudgte = 1\r\n");
    let [linux, windows] = twins.run("plan", 2);
    assert!(windows.contains("profiles/new/typo.toml:2:"), "{windows}");
    assert_eq!(linux, windows);
}

#[test]
#[ignore = "needs Wine, MinGW's gcc and Rust's x86_64-pc-windows-gnu target"]
fn under_wine_report_shows_and_merges_a_build_from_linux_alike() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("demo");
    twins::run(twins::dropfit(), folder.path(), "new demo", 0);
    twins::run(twins::dropfit(), &game, "build handset", 0);

    let twins = Twins::new();
    twins.file("dropfit.toml", "");
    twins.file("out/report.json", fs::read(game.join("out/report.json")).unwrap());
    twins.copy(&game.join("out/packages"), "out/packages");
    for format in ["table", "json", "markdown", "html"] {
        twins.run(&format!("report --format {format}"), 0);
    }
    twins.run("report --parts handset", 0);
    twins.run("report out --format json", 0);
    twins.run("report out --into dist/all", 0);
    assert_eq!(twins.same_files("dist/all/packages").len(), 2, "a JAR and its JAD");
}

#[test]
#[ignore = "needs Wine, MinGW's gcc and Rust's x86_64-pc-windows-gnu target"]
fn under_wine_a_game_built_for_windows_runs_and_has_no_date_in_it() {
    let twins = Twins::new();
    twins.file("Cargo.toml", "[package]\nname = 'game'\nedition = '2024'");
    twins.file("src/main.rs", "fn main() { print!(\"hello\") }");
    twins.file("dropfit.toml", "");
    twins.file(
        "profiles/pc.toml",
        "screen = '640x480'\ntarget = 'x86_64-pc-windows-gnu'\npackage = 'raw'",
    );
    let [first, second] = twins.roots().map(|root| {
        twins::run(twins::dropfit(), &root, "build pc", 0);
        // The date in a Windows program counts in seconds.
        std::thread::sleep(std::time::Duration::from_secs(1));
        fs::read_dir(root.join("out/packages")).unwrap().next().unwrap().unwrap().path()
    });
    assert!(fs::read(&first).unwrap() == fs::read(second).unwrap());
    assert_eq!(wine::program(&first).output().unwrap().stdout, b"hello");
}
