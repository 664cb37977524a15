//! What becomes of art in a package for the `cargo` platform.

use std::collections::BTreeMap;

use serde_json::json;

use super::*;
use crate::support::png;

fn program(settings: &str) -> Project {
    Project::art(settings).program("fn main() {}")
}

impl Project {
    /// The assets in the device's package, by their paths from the assets' folder.
    pub(super) fn shipped(&self, id: &str) -> BTreeMap<String, Vec<u8>> {
        let files = self.unzipped(id).into_iter();
        files
            .filter_map(|(path, file)| Some((path.strip_prefix("assets-src/")?.into(), file)))
            .collect()
    }
}

/// A PNG whose palette is in no natural order, with a clear magenta and an unused entry.
fn indexed_png() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 2);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[250, 0, 250, 1, 2, 3, 0, 0, 0, 255, 0, 0][..]);
    encoder.set_trns(&[0][..]);
    encoder.write_header().unwrap().write_image_data(&[3, 0, 2, 3]).unwrap();
    file
}

#[test]
fn files_keep_their_name_and_format_unless_a_rule_asks() {
    let project = program("[[asset]]\nmatch = 'ui/*'\nimage_format = 'png'");
    for name in ["photo.JPEG", "hero.webp", "ui/panel.jpg"] {
        project.draw(name, &plain(16, 16, RED));
    }
    project.source("logo.svg", svg(16, 16, "")).source("ui/icon.svg", svg(16, 16, ""));
    project.source("text.ttf", "a font").source("lamp.png", apng(&[RED, GREEN]));
    project.build().says(&["assets-src/lamp.png: only its first frame is kept"]);

    let files = project.shipped("phone");
    let halved = [
        ("photo.JPEG", ImageFormat::Jpeg),
        ("hero.webp", ImageFormat::WebP),
        ("ui/panel.png", ImageFormat::Png),
        ("ui/icon.png", ImageFormat::Png),
    ];
    for (name, format) in halved {
        let image = image::load_from_memory_with_format(&files[name], format).unwrap();
        assert_eq!((image.width(), image.height()), (8, 8), "{name}");
    }
    assert_eq!(files["logo.svg"], svg(16, 16, "").as_bytes());
    assert_eq!(files["text.ttf"], b"a font");
    assert_eq!(files.len(), 7);
}

#[test]
fn a_file_whose_pixels_need_not_change_keeps_its_bytes() {
    let project = program("[classes]\nbig = 960");
    project.source("indexed.png", indexed_png()).source("lamp.png", apng(&[RED, GREEN]));
    project.draw("photo.jpg", &pixels(&png(0, 16, 16))).draw("hero.webp", &plain(4, 4, RED));
    let output = project.device("old", "color_bits = 12\nalpha = 'binary'\ncolors = 4").build();
    assert!(!output.stderr.contains("warning"), "{}", output.stderr);
    for id in ["phone", "old"] {
        assert_eq!(project.shipped(id), project.tree("assets-src"), "{id}");
    }

    let scale: Value = serde_json::from_slice(&project.unzipped("old")["dropfit.json"]).unwrap();
    assert_eq!([&scale["scale"], &scale["bitmap_scale"]], [2.0, 1.0]);
}

#[test]
fn a_stub_is_a_clear_image_of_the_same_name_and_size() {
    let project = program("[[drop]]\nname = 'scenery'\nstub = ['*']");
    project.draw("tree.png", &plain(16, 8, GREEN)).source("cloud.svg", svg(15, 7, "<g/>"));
    project.device("phone", "drop = ['scenery']").build();
    let files = project.shipped("phone");
    assert_eq!(pixels(&files["tree.png"]), plain(8, 4, CLEAR));
    assert!(str::from_utf8(&files["cloud.svg"]).unwrap().ends_with(r#"width="15" height="7"/>"#));
}

#[test]
fn a_drop_sets_depth_dither_and_alpha_for_the_files_that_it_names() {
    let project = program(
        "[[drop]]\nname = 'flat'\nonly = ['fog.png']\n\
         color_bits = 1\ndither = true\nalpha = 'none'\nmatte = '#ffffff'",
    );
    let veil = [0, 0, 0, 128];
    project.draw("fog.png", &plain(16, 16, veil)).draw("ghost.png", &plain(16, 16, veil));
    project.device("phone", "drop = ['flat']").build();
    let files = project.shipped("phone");
    assert_eq!(palette(&pixels(&files["fog.png"])), [BLACK, WHITE].into());
    assert_eq!(palette(&pixels(&files["ghost.png"])), [veil].into());
}

#[test]
fn the_atlas_layout_ships_pages_without_what_was_dropped() {
    let project = program("layout = 'atlas'\n[[drop]]\nname = 'trees'\nassets = ['tree.png']");
    project.draw("hero.png", &plain(8, 8, RED)).draw("tree.png", &plain(8, 8, GREEN));
    project.source("map.txt", "").device("old", "drop = ['trees']").build();
    for (id, frames) in [("phone", &["hero.png", "tree.png"][..]), ("old", &["hero.png"])] {
        let files = project.shipped(id);
        assert!(files.keys().eq(["atlas-0.json", "atlas-0.png", "map.txt"]));
        let page: Value = serde_json::from_slice(&files["atlas-0.json"]).unwrap();
        assert!(page["frames"].as_object().unwrap().keys().eq(frames), "{id}");
    }

    project.draw("hero.png", &plain(8, 8, BLUE)).build().says(&["0 compiles, 1 conversion"]);
    assert_eq!(palette(&pixels(&project.shipped("old")["atlas-0.png"])), [CLEAR, BLUE].into());
}

#[test]
fn placeholders_are_built_and_reported_and_fail_the_check() {
    let project = program("[[asset]]\nmatch = 'boss.png'\nplaceholder = { size = '32x16' }");
    assert!(project.build().stdout.contains("placeholders: boss"));
    assert_eq!(pixels(&project.shipped("phone")["boss.png"]).dimensions(), (16, 8));
    let report: Value = serde_json::from_str(&project.read("out/report.json")).unwrap();
    assert_eq!(report["placeholders"], json!(["boss"]));

    project.run("check", 1).says(&["still placeholders: boss"]);
    project.draw("boss.png", &plain(32, 16, RED)).run("check", 0);
}
