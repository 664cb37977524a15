//! Putting back, and the two commands that say what a fit did and what each drop is worth.

use crate::support::{COST, Project, drops, noise};

/// A game whose last drop is worth more than the two before it, and a budget that needs it gone.
fn with_a_tight_device() -> (Project, u64) {
    let project = Project::game();
    project.file("assets-src/trees/more.bin", noise(7, 8 * COST)).build();
    let budget = project.row("phone")["bytes"].as_u64().unwrap() - 11 * COST;
    project.device("tight", &format!("budget = {budget}\nmemory = '2 MB'"));
    (project, budget)
}

fn line_with<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let line = text.lines().find(|line| line.trim_start().starts_with(start));
    line.unwrap_or_else(|| panic!("no {start:?} in:\n{text}")).split_whitespace().collect()
}

fn number(word: &str) -> i64 {
    word.replace([',', ':'], "").parse().unwrap()
}

#[test]
fn the_most_valued_drop_that_fits_again_is_put_back_whatever_else_is_built() {
    let (project, budget) = with_a_tight_device();
    project.run("build tight", 0);
    let alone = project.row("tight");
    assert_eq!(drops(&alone), "snow:size trees:size");
    assert!(
        project.package("tight").len() as u64 <= budget && project.ships("tight", "code-of-crowd")
    );

    project.run("clean", 0);
    project.device("tighter", &format!("budget = {}", budget - 2 * COST)).build();
    assert_eq!(project.row("tight"), alone);
}

#[test]
fn explain_gives_the_arithmetic_the_steps_and_the_budget_that_the_next_feature_needs() {
    let (project, _) = with_a_tight_device();
    let text = project.run("explain tight", 0).stdout;
    for part in [
        "R4: the largest class whose side, 240, fits on 240x320",
        "10 × (4,194,304 − 2,097,152) ÷ (4,194,304 − 204,800) = 5.26",
        "put back crowd",
        "default, full, snow, trees",
    ] {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    assert_eq!(line_with(&text, "snow")[..2], ["snow", "size"]);
    assert_eq!(line_with(&text, "crowd"), ["crowd", "-"]);

    let next = line_with(&text, "The next feature is trees.");
    let needed = number(next[10]);
    project.device("enough", &format!("budget = {needed}\ndrop = ['snow']"));
    project.device("short", &format!("budget = {}\ndrop = ['snow']", needed - 1)).build();
    assert_eq!(drops(&project.row("enough")), "snow:profile");
    assert_ne!(drops(&project.row("short")), "snow:profile");
}

#[test]
fn explain_fails_for_a_device_that_nothing_fits_and_takes_only_one() {
    let project = Project::new().program("fn main() {}");
    project.device("pebble", "budget = 10");
    assert!(project.run("explain pebble", 1).stdout.contains("Nothing fits."));
    project.run("explain 'p*'", 2).says(&["matches 2 devices"]);
}

#[test]
fn costs_tells_code_from_assets_and_points_out_a_drop_that_saves_nothing() {
    let project = Project::game();
    project.file(
        "Cargo.toml",
        project.read("Cargo.toml").replace("['full']", "['full', 'idle']\nidle = []"),
    );
    project.append("dropfit.toml", "[[drop]]\nname = 'idle'\nfeatures = ['idle']\n");
    let output = project.file("assets-src/trees/more.bin", noise(7, COST)).run("costs", 0);
    for (name, files) in [("snow", 1), ("trees", 2)] {
        let row = line_with(&output.stdout, name);
        assert!(number(row[1]).abs_diff(COST as i64) < COST / 4, "{row:?}");
        assert!(number(row[2]).abs_diff(files * COST as i64) < COST / 10, "{row:?}");
    }
    assert_eq!(line_with(&output.stdout, "idle")[4..], ["saves", "nothing"]);
    assert_eq!(
        output.says(&["the drop `idle` saves nothing"]).stderr.matches("saves nothing").count(),
        1
    );
}

#[test]
fn a_drop_takes_along_those_whose_features_need_it_and_keep_holds_against_that() {
    let (project, budget) = with_a_tight_device();
    project
        .file("Cargo.toml", project.read("Cargo.toml").replace("crowd = []", "crowd = ['trees']"));
    project
        .device("named", "drop = ['trees']")
        .device("kept", &format!("budget = {budget}\nkeep = ['crowd']"));
    project.run("build --all", 1);
    assert_eq!(drops(&project.row("tight")), "crowd:size trees:size");
    assert_eq!(drops(&project.row("named")), "crowd:profile trees:profile");
    assert!(!project.unzipped("named").contains_key("assets-src/crowd/data.bin"));
    let kept = project.row("kept");
    assert!(kept["status"] == "over-budget" && drops(&kept) == "snow:size", "{kept}");
    assert!(project.run("explain tight", 0).stdout.contains("its features need those of trees"));

    project.device("torn", "keep = ['crowd']\ndrop = ['trees']");
    project.run("plan", 2).says(&["torn.toml:2", "its features need those of `trees`"]);
}

#[test]
fn a_drop_whose_feature_is_off_anyway_is_not_made_for_size() {
    let project = Project::game();
    let muted = "[[drop]]\nname = 'mute'\nunless = 'sound'\nfeatures = ['snow']\n";
    project.file(
        "dropfit.toml",
        project.read("dropfit.toml").replace("assets = ['snow/**']\n", "") + muted,
    );
    project.device("phone", "sound = false\ndrop = ['crowd']").build();
    let budget = project.row("phone")["bytes"].as_u64().unwrap() + COST / 10;
    project.device("tight", &format!("sound = false\nbudget = {budget}")).build();
    assert_eq!(drops(&project.row("tight")), "crowd:size mute:capability");
}

#[test]
fn costs_gives_the_other_rows_when_one_drop_does_not_build_alone() {
    let project = Project::game();
    project
        .append("src/main.rs", "#[cfg(not(feature = \"crowd\"))]\ncompile_error!(\"no crowd\");\n");
    let output = project.device("phone", "drop = ['snow']").run("costs", 1);
    output.says(&["no crowd"]);
    assert!(line_with(&output.stdout, "crowd").join(" ").ends_with("does not build alone"));
    assert!(line_with(&output.stdout, "snow").join(" ").ends_with("always makes it"));
    assert!(number(line_with(&output.stdout, "trees")[1]) > 0);
}
