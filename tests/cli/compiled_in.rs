//! What a profile can choose about a crate's compile: the artifact, Cargo's profile, constants and
//! embedded assets.

use std::process::Command;

use crate::support::{Project, drops, noise, png};

/// What the device's `raw` package prints.
fn output(project: &Project, id: &str) -> String {
    String::from_utf8(Command::new(project.package_path(id)).output().unwrap().stdout).unwrap()
}

fn raw_program(main: &str) -> Project {
    let project = Project::new().program(main);
    project.file("dropfit.toml", "defaults.package = 'raw'\n");
    project
}

#[test]
fn a_device_may_get_an_example_and_another_cargo_profile() {
    let project = raw_program(r#"fn main() { print!("bin {}", cfg!(debug_assertions)) }"#);
    project
        .file("examples/demo.rs", r#"fn main() { print!("example") }"#)
        .file("examples/plugin.rs", "#[unsafe(no_mangle)] pub fn plug() {}")
        .append("Cargo.toml", "[profile.checked]\ninherits = 'release'\ndebug-assertions = true\n")
        .append("Cargo.toml", "[[example]]\nname = 'plugin'\ncrate-type = ['cdylib']\n")
        .device("checked", "cargo_profile = 'checked'")
        .device("demo", "artifact = 'Example:Demo'")
        .device("plugin", "artifact = 'example:plugin'")
        .build();
    let outputs = ["phone", "checked", "demo"].map(|id| output(&project, id));
    assert_eq!(outputs, ["bin false", "bin true", "example"]);
    assert!(
        project.package_path("plugin").to_string_lossy().ends_with(std::env::consts::DLL_SUFFIX)
    );

    project.run("run plugin", 2).says(&["the package of `plugin` is a library"]);

    project.file("examples/demo.rs", r#"fn main() { print!("changed") }"#).run("build demo", 0);
    assert_eq!(output(&project, "demo"), "changed");
    project.device("checked", "cargo_profile = 'tiny'").run("build checked", 1).says(&["`tiny`"]);
    project.device("demo", "artifact = 'demo'").run("build demo", 2).says(&["`example:demo`?"]);
}

#[test]
fn constants_reach_the_compile_only_on_request_and_split_only_what_they_tell_apart() {
    let names = ["CLASS", "CLASS_SIDE", "SCALE", "BITMAP_SCALE", "SCREEN_WIDTH", "SCREEN_HEIGHT"];
    let values = names.map(|name| format!("option_env!(\"DROPFIT_{name}\").unwrap_or(\"-\")"));
    let project = raw_program(&format!(
        "fn main() {{ print!(\"{{}}\", [{}].join(\" \")) }}",
        values.join(",")
    ));
    project
        .append("dropfit.toml", "game.art_side = 160")
        .device("all", "constants = ['class', 'Scale', 'screen']")
        .device("tall", "constants = 'class'")
        .file("profiles/wide.toml", "screen = '400x240'\nconstants = 'class'");
    project.build().says(&[": 3 compiles"]);
    let outputs = ["phone", "all", "wide"].map(|id| output(&project, id));
    assert_eq!(outputs, ["- - - - - -", "R4 240 1.5 1 240 320", "R4 240 - - - -"]);
}

#[test]
fn embedded_assets_are_fitted_and_attributed_like_any_others() {
    let project = raw_program(
        r#"fn main() {
            let hero = std::hint::black_box(include_bytes!(concat!(env!("DROPFIT_ASSETS"), "/art/hero.png")));
            print!("{} {}", hero[19], include_str!(concat!(env!("DROPFIT_ASSETS"), "/dropfit.json")));
        }"#,
    );
    project.file("assets-src/art/hero.png", png(0, 128, 128));
    project.append("dropfit.toml", "game.art_side = 480\n[[drop]]\nname = 'color'\ncolors = 4");
    project.run("plan", 2).says(&["embed = true"]);

    project.device("phone", "embed = true").build();
    assert!(output(&project, "phone").starts_with("64 {"), "it is scaled, and the scale is stated");
    let rich = project.parts("phone")["asset"]["art/hero.png"];
    let budget = project.package("phone").len() - 1;
    project.device("phone", &format!("embed = true\nbudget = {budget}")).build();
    assert_eq!(drops(&project.row("phone")), "color:size");
    assert!(project.parts("phone")["asset"]["art/hero.png"] < rich / 4);

    let costs = project.run("costs", 0).stdout;
    let row = Vec::from_iter(costs.lines().nth(1).unwrap().split_whitespace());
    assert!(row[2].replace(',', "").parse::<u64>().unwrap() > rich / 2, "{costs}");

    project.build().says(&[": 0 compiles"]);
    project.file("assets-src/art/hero.png", png(1, 64, 64)).build();
    assert!(output(&project, "phone").starts_with("32 "));
}

#[test]
fn a_build_script_that_does_not_say_what_it_reads_still_sees_each_variants_assets() {
    let project = raw_program(r#"fn main() { print!(env!("FILES")) }"#);
    project.file(
        "build.rs",
        r#"fn main() {
            let files = std::fs::read_dir(std::env::var("DROPFIT_ASSETS").unwrap()).unwrap();
            println!("cargo::rerun-if-changed=build.rs\ncargo::rustc-env=FILES={}", files.count());
        }"#,
    );
    project.file("assets-src/a.bin", noise(0, 9)).file("assets-src/b.bin", noise(1, 9));
    project.append("dropfit.toml", "[[drop]]\nname = 'a'\nassets = 'a.bin'");
    project.device("phone", "embed = true").device("lean", "embed = true\ndrop = 'a'");
    assert!(!project.run("build --all -j 1", 0).stderr.contains("warning"));
    assert_eq!(["phone", "lean"].map(|id| output(&project, id)), ["2", "1"]);
}

#[test]
#[ignore = "needs Rust's wasm32-unknown-unknown target"]
fn a_variant_that_the_linker_has_no_room_for_counts_as_over_the_budget() {
    let project = raw_program(
        r#"fn main() { #[cfg(feature = "music")] std::hint::black_box(include_bytes!("music.bin")); }"#,
    );
    let flags = "['-Clink-arg=--initial-memory=65536', '-Clink-arg=-zstack-size=8192']";
    project
        .file("src/music.bin", noise(0, 70_000))
        .file(
            ".cargo/config.toml",
            format!("build.target = 'wasm32-unknown-unknown'\nbuild.rustflags = {flags}"),
        )
        .append("Cargo.toml", "[features]\ndefault = ['music']\nmusic = []\n")
        .append("dropfit.toml", "[[drop]]\nname = 'music'\nfeatures = 'music'");
    project.device("phone", "budget = '1 MB'").build();
    assert_eq!(drops(&project.row("phone")), "music:size");
    assert!(
        project.run("explain phone", 0).stdout.contains("With it, the game is too large to link")
    );

    project.device("phone", "budget = '1 MB'\nkeep = 'music'");
    for command in ["build phone", "explain phone"] {
        project.run(command, 1).says(&["initial memory too small"]);
    }
}
