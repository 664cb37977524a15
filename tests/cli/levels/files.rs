//! Levels in TOML: what other games get of them, and what is refused.

use serde_json::json;

use super::*;

#[test]
fn a_level_keeps_its_units_and_has_each_of_its_turns_and_scales_rendered() {
    let project = yard();
    project.run("assets --class R6,R4", 0);
    let [large, small] = ["R6", "R4"].map(|it| json(&project, &format!("{it}/levels/yard.json")));
    assert_eq!((&large["objects"], &small["cell_pixels"]), (&small["objects"], &json!([16, 16])));
    assert_eq!(small["parameters"], json!({ "time": 90, "title": "The yard" }));
    let chest = json!({
        "sprite": 2, "at": [160, 128, 0], "turn": 45, "scale": 1.5, "layer": 1,
        "parameters": { "gold": 2.5, "locked": true },
    });
    assert_eq!((&small["objects"][3], &small["objects"][2]["sprite"]), (&chest, &Value::Null));
    let sprite = json!({
        "asset": "props/chest", "frames": ["props/chest--s150-t45.png"], "anchor": [0.5, 0.75],
        "scale": 0.5, "mirrored": false,
    });
    assert_eq!(small["sprites"][2], sprite);
    assert_eq!(image(&project, "R4/props/chest--s150-t45.png").dimensions(), (48, 48));

    let picture = drawn(&project, "R6/levels/yard.json");
    let colors = [(8, 8), (8, 24), (56, 40), (40, 40)].map(|(x, y)| picture.get_pixel(x, y).0);
    assert_eq!(colors, [RED, BLUE, RED, BLUE], "the second flag's top is at its right");
}

#[test]
fn a_turned_sprite_keeps_its_anchor_and_one_with_drawn_views_is_not_turned() {
    let project = yard();
    let objects = "object = [
        { asset = 'post', at = [32, 32], turn = 90 }, { asset = 'CAR', at = [0, 40], turn = 270 },
        { asset = 'fire', at = [0, 50], frame = 1 }, { asset = 'fire', at = [0, 60], scale = 2 },
        { asset = 'sheet.png', at = [0, 70], frame = 1 }]";
    project.file("assets-src/levels/yard.toml", format!("size = '2x2'\ncell = 32\n{objects}"));
    for name in ["post", "car_d0", "car_d90", "fire_f0", "fire_f1"] {
        project.file(&format!("assets-src/{name}.png"), png(4, 20, |_, _| GREEN));
    }
    project.file("assets-src/sheet.png", png(16, 8, |x, _| if x < 8 { RED } else { BLUE }));
    let rules = "[[asset]]\nmatch = 'post.png'\nanchor = 'bottom'\n[[asset]]\nmatch = 'sheet.png'\ntile = '8x8'";
    project.append("dropfit.toml", rules).run("assets --class R6", 0);
    let sprites = json(&project, "R6/levels/yard.json")["sprites"].take();
    let frames = Vec::from_iter(sprites.as_array().unwrap().iter().map(|it| &it["frames"]));
    let expected = json!([
        ["post--t90.png"],
        ["car_d90.png"],
        ["fire_f1--alone.png"],
        ["fire--s200_f0.png", "fire--s200_f1.png"],
        ["sheet--f1.png"]
    ]);
    assert_eq!(json!(frames), expected);
    assert_eq!(
        (&sprites[0]["anchor"], &sprites[1]["mirrored"]),
        (&json!([0.0, 0.5]), &json!(true))
    );
    assert!(image(&project, "R6/sheet--f1.png").pixels().all(|it| it.0 == BLUE));
}

#[test]
fn a_device_loses_the_objects_whose_asset_it_drops_unless_they_are_essential() {
    let project = yard().program("fn main() {}");
    project.append("dropfit.toml", "[[drop]]\nname = 'chests'\nassets = 'props/**'");
    assert!(!project.device("small", "drop = 'chests'").build().stderr.contains("warning"));
    let objects = |id| {
        let level: Value =
            serde_json::from_slice(&project.unzipped(id)["assets-src/levels/yard.json"]).unwrap();
        (
            level["objects"].as_array().unwrap().len(),
            project.unzipped(id).keys().filter(|it| it.contains("chest")).count(),
        )
    };
    assert_eq!(["phone", "small"].map(objects), [(4, 6), (3, 0)]);
    assert!(project.parts("phone")["asset"].contains_key("levels/yard.toml"));

    project.file("assets-src/levels/yard.toml", YARD.replace("layer = 1", "essential = true"));
    project.run("build phone", 0);
    let error = "essential, but the drop `chests` of `small` leaves out `props/chest`";
    project.run("build small", 2).says(&[error, "levels/yard.toml:8", "keep = [\"chests\"]"]);
}

#[test]
fn each_fault_of_a_level_is_named_with_its_line() {
    let project = yard();
    project.file("assets-src/raw.obj", CHEST);
    for (old, new, expected) in [
        ("props/chest", "props/chets", ["yard.toml:8", "did you mean `props/chest`?"]),
        ("props/chest", "raw", ["raw.obj is not made into a sprite", "model = {"]),
        ("[48, 48]", "[48]", ["yard.toml:17", "two or three numbers"]),
        ("turn = 90", "trun = 90", ["yard.toml:18", "did you mean `turn`?"]),
        ("scale = 1.4", "scale = 0", ["yard.toml:11", "from 0.01 to 32"]),
        ("time = 90", "time = [9]", ["yard.toml:5", "a number, text, true or false"]),
        ("cell = 32", "format = 2", ["this file has format 2", "`cell` is missing"]),
        ("turn = 90", "frame = 3", ["ground/flag.png", "its frame 3"]),
    ] {
        project
            .file("assets-src/levels/yard.toml", YARD.replace(old, new))
            .run("assets", 2)
            .says(&expected);
    }
}

#[test]
fn art_in_two_scenes_and_settings_with_no_model_get_warnings() {
    let project = yard();
    project.file("dropfit.toml", RULES.replace("[game]", "[game]\nscenes = ['ground', 'props']"));
    project.file("assets-src/props/chess.dropfit.toml", "views = 1");
    project
        .run("assets --class R2", 0)
        .says(&["the scenes `ground` and `props`", "chess.dropfit.toml has no model"]);
}

#[test]
fn a_level_is_found_by_its_name_or_its_path() {
    let project = yard();
    for name in ["yard", "levels/yard", "LEVELS/yard.toml", "./assets-src/levels/yard.toml"] {
        assert_eq!(
            project.run(&format!("export {name}"), 0).stdout,
            "out/scenes/levels/yard.glb\n"
        );
    }
    project
        .run("export yrad --to a.glb", 2)
        .says(&["there is no level `yrad`", "levels/yard.toml"]);
    project.run("export yard --to dropfit.toml", 2).says(&["end it in .glb"]);
    project.run("edit levels/yard --new", 2).says(&["exists already"]);
    project.run("edit ../outside --new", 2).says(&["leads out of the assets' folder"]);
    project.run("edit maps/town --new", 2).says(&["match = \"maps/*\"", "kind = \"level\""]);
    assert!(!project.root.join("assets-src/maps/town.toml").exists());
}

#[test]
fn the_examples_of_the_manual_are_accepted() {
    let project = yard();
    let blocks = |page: &'static str| {
        page.split("```toml\n").skip(1).map(|it| it.split("```").next().unwrap())
    };
    project.file("dropfit.toml", "").file("assets-src/props/tree.obj", CHEST);
    for block in blocks(include_str!("../../../docs/models.md"))
        .chain(blocks(include_str!("../../../docs/levels.md")))
    {
        match block.lines().next().unwrap().strip_prefix("# ").unwrap() {
            "dropfit.toml" => project.append("dropfit.toml", block),
            path => project.file(path, block),
        };
    }
    project.run("assets --class R6", 0);
    assert_eq!(json(&project, "R6/levels/harbour.json")["objects"].as_array().unwrap().len(), 2);
}
