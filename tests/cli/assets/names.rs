//! What the names of sources mean, and what the results are called.

use serde_json::json;

use super::*;

#[test]
fn sources_are_distinct_wherever_their_results_are() {
    let project = Project::art("");
    project.source("tone.wav", wav(440.0)).convert("--class R6 --sound-format ogg");
    project.source("tone.ogg", project.converted("R6/tone.ogg"));
    project.draw("a/1.png", &plain(2, 2, RED)).draw("b/1.webp", &plain(2, 2, BLUE));

    project.convert("--class R6");
    assert_eq!(project.listing("R6"), "a/1.png b/1.png tone.ogg tone.wav");
    assert_eq!(project.image("R6/b/1.png"), plain(2, 2, BLUE));
    project.run("assets --sound-format ogg", 2).says(&["tone.ogg and tone.wav would both be"]);
}

#[test]
fn two_sources_with_one_result_are_named_with_the_rule_that_settles_it() {
    for layout in ["files", "atlas"] {
        let (project, flags) = (Project::art(""), format!("--class R6 --layout {layout}"));
        project.draw("hero.png", &plain(2, 2, RED)).source("hero.svg", svg(2, 2, ""));
        let rule = ["[[asset]]", "match = \"hero.svg\"", "kind = \"ignore\""];
        let output = project.run(&format!("assets {flags}"), 2);
        output.says(&["hero.png and hero.svg would both be"]).says(&rule);
        project.settings(&rule.join("\n")).convert(&flags);
    }
}

#[test]
fn litter_is_ignored_and_capitals_are_read() {
    let project = Project::art("[[asset]]\nmatch = 'hero.png'\nalpha = 'none'");
    for litter in [".DS_Store", "a/Thumbs.db", "a.png~", "a.png.bak", "#a.svg#", "__MACOSX/a.png"] {
        project.source(litter, "litter");
    }
    project.draw("HERO.PNG", &plain(4, 4, CLEAR)).convert("--class R4");
    assert_eq!(project.listing("R4"), "HERO.PNG");
    assert_eq!(project.image("R4/HERO.PNG"), plain(2, 2, BLACK));
}

#[cfg(unix)]
#[test]
fn a_link_loop_is_named() {
    let project = Project::art("");
    project.source("a/map.txt", "");
    std::os::unix::fs::symlink("..", project.root.join("assets-src/a/up")).unwrap();
    project.run("assets", 2).says(&["assets-src/a/up links to a folder that holds it"]);
}

#[test]
fn a_file_drawn_for_one_class_replaces_the_scaled_one_there() {
    let project = Project::art("[[asset]]\nmatch = 'hero.svg'\nalpha = 'binary'");
    project.source("hero.svg", svg(30, 30, "<rect width='30' height='30' fill='red'/>"));
    project.draw("hero@R2.png", &plain(9, 9, [0, 0, 255, 200]));
    project.draw("icon@2x.png", &plain(4, 4, RED)).convert("");
    assert_eq!(project.listing("R2"), "hero.png icon@2x.png");
    assert_eq!(project.image("R2/hero.png"), plain(9, 9, BLUE));
    assert_eq!(project.image("R4/hero.png"), plain(15, 15, RED));
}

#[test]
fn a_file_for_one_class_replaces_the_namesake_in_its_own_format() {
    let project = Project::art("");
    project.source("map.json", "json").source("map.txt", "text").source("map@R2.json", "small");
    project.convert("--class R2");
    assert_eq!(project.converted("R2/map.json"), b"small");
    assert_eq!(project.converted("R2/map.txt"), b"text");

    project.source("map@R2.csv", "").run("assets", 2).says(&["there is no `map.csv`"]);
}

#[test]
fn a_file_for_one_class_needs_the_usual_one_and_is_ignored_with_it() {
    let project = Project::art("");
    project.source("map.txt", "").draw("hero@R2.png", &plain(1, 1, RED));
    project.run("assets", 2).says(&["hero@R2.png replaces", "there is no `hero`"]);

    project.settings("[[asset]]\nmatch = 'hero.png'\nkind = 'ignore'");
    project.draw("hero.png", &plain(4, 4, RED)).convert("");
    assert_eq!(project.listing("R2"), "map.txt");

    project.source("hero.svg", svg(4, 4, "")).convert("");
    assert_eq!(project.image("R2/hero.png"), plain(1, 1, RED));
}

#[test]
fn frames_and_views_combine_and_mirrored_views_are_free() {
    let project = Project::art("");
    let names = ["hero_d0_f9", "hero_d0_f10", "hero_f0_d45", "hero_f1_d45"];
    for (name, color) in names.into_iter().zip([RED, GREEN, BLUE, WHITE]) {
        project.draw(&format!("{name}.png"), &plain(4, 4, color));
    }
    project.convert("--class R6 --layout atlas");
    let page = project.json("R6/atlas-0.json");
    let animations = json!({
        "hero_d0": ["hero_d0_f9.png", "hero_d0_f10.png"],
        "hero_d45": ["hero_f0_d45.png", "hero_f1_d45.png"],
    });
    assert_eq!(page["animations"], animations);
    assert_eq!(page["meta"]["mirrors"], json!({ "hero_d315": "hero_d45" }));
    assert_eq!(page["frames"].as_object().unwrap().len(), 4);
}

#[test]
fn a_missing_frame_is_named() {
    let project = Project::art("");
    project.draw("run_f0.png", &plain(1, 1, RED)).draw("run_f2.png", &plain(1, 1, RED));
    project
        .run("assets --layout atlas", 2)
        .says(&["frame 1 is missing between run_f0.png and run_f2.png"]);
}

#[test]
fn a_placeholder_stands_in_until_its_art_is_drawn() {
    let project = Project::art(
        "[[asset]]\nmatch = 'foes/big boss.png'\nplaceholder = { size = '40x20', frames = 2 }",
    );
    project.source("foes/big boss.txt", "not its art");
    project.convert("--class R4").says(&["still placeholders: foes/big boss"]);
    let [first, second] = [0, 1].map(|it| project.image(&format!("R4/foes/big boss_f{it}.png")));
    assert_eq!(first.dimensions(), (20, 10));
    assert_ne!(first, second);

    let output = project.source("foes/big boss.svg", svg(8, 8, "")).convert("--class R4");
    assert!(!output.stderr.contains("placeholder"));
    assert_eq!(project.listing("R4"), "foes/big boss.png foes/big boss.txt");
}

#[test]
fn a_placeholder_can_stand_in_for_one_view() {
    let project = Project::art("[[asset]]\nmatch = 'hero_d90.png'\nplaceholder.size = '4x4'");
    project.draw("hero_d0.png", &plain(4, 4, RED)).convert("--class R6");
    assert_eq!(project.listing("R6"), "hero_d0.png hero_d90.png");
    project.draw("hero_d90.png", &plain(4, 4, BLUE)).convert("--class R6");
    assert_eq!(project.image("R6/hero_d90.png"), plain(4, 4, BLUE));
}

#[test]
fn the_placeholder_of_a_copied_image_is_a_png_of_its_full_size() {
    let project =
        Project::art("[[asset]]\nmatch = 'logo.png'\nkind = 'copy'\nplaceholder.size = '8x6'");
    project.convert("--class R2");
    assert_eq!(project.image("R2/logo.png").dimensions(), (8, 6));
}
