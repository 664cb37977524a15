//! A model's views, and the files that they are rendered from.

use super::*;

fn chest(settings: &str) -> Project {
    let project = yard();
    project
        .file("assets-src/levels/yard.toml", "size = '1x1'\ncell = 1")
        .append("dropfit.toml", settings);
    project
}

/// The left, top, right and bottom of what is mostly opaque.
fn bounds(image: &RgbaImage) -> [u32; 4] {
    let solid = image.enumerate_pixels().filter(|(.., it)| it[3] > 127);
    solid.fold([u32::MAX, u32::MAX, 0, 0], |[a, b, c, d], (x, y, _)| {
        [a.min(x), b.min(y), c.max(x + 1), d.max(y + 1)]
    })
}

fn red_pixels(image: &RgbaImage) -> usize {
    image.pixels().filter(|it| it[0] > 150 && it[1] < 20).count()
}

#[test]
fn each_class_gets_each_view_at_one_scale_and_anchor_and_none_of_the_parts() {
    let project = chest("");
    project.run("assets --class R6,R4", 0).says(&["3 assets"]);
    let views = "props/chest.json props/chest_d0.png props/chest_d180.png props/chest_d270.png props/chest_d90.png";
    assert_eq!(listing(&project, "R4"), format!("ground/flag.png levels/yard.json {views}"));

    let [front, side, small] = ["R6/props/chest_d0", "R6/props/chest_d90", "R4/props/chest_d0"]
        .map(|it| image(&project, &format!("{it}.png")));
    assert_eq!([front.dimensions(), small.dimensions()], [(64, 64), (32, 32)]);
    // Its diagonal fills the box, so a unit of the model is 64 ÷ √20 pixels, and its foot is 16 from the bottom.
    assert_eq!([bounds(&front), bounds(&side)], [[3, 16, 61, 55], [18, 9, 46, 62]]);
    assert_eq!(
        json(&project, "R4/props/chest.json")["anchor"],
        serde_json::json!({ "x": 0.5, "y": 0.75 })
    );
    assert!(red_pixels(&front) > 1000 && red_pixels(&side) == 0);
    assert!(front.pixels().any(|it| (1..255).contains(&it[3])), "its edges are smooth");
    assert!(
        side.get_pixel(32, 20)[1] > side.get_pixel(32, 55)[1],
        "its top is lighter than its side"
    );

    project.run("assets --class R6 --layout atlas", 0);
    let atlas = json(&project, "R6/atlas-0.json");
    assert_eq!(atlas["frames"]["props/chest_d90.png"]["anchor"]["y"], 0.75);
}

#[test]
fn views_turn_clockwise_and_the_settings_beside_a_model_win() {
    let project = chest("");
    project.file(
        "assets-src/props/chest.dropfit.toml",
        "views = 8\noutline = '#0000ff'\noutline_width = 3",
    );
    project.run("assets --class R6", 0);
    let view = image(&project, "R6/props/chest_d45.png");
    let left = imageops::crop_imm(&view, 0, 0, 32, 64).to_image();
    assert!(red_pixels(&left) > red_pixels(&view) * 2 / 3, "its front has turned to the left");
    let front = image(&project, "R6/props/chest_d0.png");
    let row = Vec::from_iter((0..64).map(|x| front.get_pixel(x, 40).0).filter(|it| it[3] == 255));
    assert_eq!([row[0], row[1], row[row.len() - 1]], [BLUE; 3]);
    assert!(!listing(&project, "R6").contains("toml"));
}

#[test]
fn a_changed_material_or_texture_renders_again_and_a_missing_one_is_named() {
    let project = chest("");
    let convert = |conversions: &str| _ = project.run("assets --class R6", 0).says(&[conversions]);
    convert("5 conversions");
    convert("0 conversions");
    project.file("assets-src/props/maps/lid paint.png", png(2, 2, |_, _| BLUE));
    convert("4 conversions");
    assert_eq!(red_pixels(&image(&project, "R6/props/chest_d0.png")), 0);
    project.file("assets-src/props/chest.mtl", CHEST_MATERIALS.replace("0 1 0", "1 0 0"));
    convert("4 conversions");
    assert!(red_pixels(&image(&project, "R6/props/chest_d0.png")) > 500);

    std::fs::remove_file(project.root.join("assets-src/props/maps/lid paint.png")).unwrap();
    project
        .run("assets", 2)
        .says(&["props/chest.obj: line 2 of chest.mtl names the texture `maps\\Lid Paint.png`"]);
}

#[test]
fn a_part_ships_if_it_is_standalone_and_a_model_with_no_rule_is_copied() {
    let project = chest("[[asset]]\nmatch = 'props/maps/*'\nstandalone = true");
    project.file("assets-src/raw/chest.obj", CHEST).run("assets --class R6", 0);
    assert!(listing(&project, "R6").ends_with("props/maps/lid paint.png raw/chest.obj"));
}

#[test]
fn a_wrong_rule_is_refused() {
    let rules = "[[asset]]\nmatch = 'ground/*'\nmodel = { views = 7, size = '4000x1', up = 'x' }\nkind = 'level'";
    let faults = [
        "divides 360",
        "at most 2048 pixels",
        "unknown value `x`",
        "matches no model",
        "matches no level",
    ];
    chest(rules).run("assets", 2).says(&faults);
}
