//! Atlases, read as a loader reads them.

use image::imageops;
use serde_json::json;

use super::*;
use crate::support::png;

struct Page {
    json: Value,
    image: RgbaImage,
}

impl Project {
    /// Makes the atlas of `class`, and loads the first page and those that it lists.
    #[track_caller]
    fn pages(&self, class: &str) -> Vec<Page> {
        self.convert(&format!("--class {class} --layout atlas"));
        let load = |name: &str| {
            let json = self.json(&format!("{class}/{name}"));
            let image = self.image(&format!("{class}/{}", json["meta"]["image"].as_str().unwrap()));
            assert_eq!(numbers(&json["meta"]["size"], ["w", "h"]), [image.width(), image.height()]);
            Page { json, image }
        };
        let first = load("atlas-0.json");
        let others = first.json["meta"]["related_multi_packs"].as_array().cloned();
        let others = others.into_iter().flatten().map(|name| load(name.as_str().unwrap()));
        [first].into_iter().chain(others).collect()
    }

    #[track_caller]
    fn page(&self, class: &str) -> Page {
        let mut pages = self.pages(class);
        assert_eq!(pages.len(), 1);
        pages.remove(0)
    }
}

impl Page {
    fn names(&self) -> impl Iterator<Item = &str> {
        self.json["frames"].as_object().unwrap().keys().map(String::as_str)
    }

    fn place(&self, name: &str) -> [u32; 4] {
        numbers(&self.json["frames"][name]["frame"], ["x", "y", "w", "h"])
    }

    /// The frame as it is drawn, with what was trimmed put back.
    fn frame(&self, name: &str) -> RgbaImage {
        let (frame, [x, y, w, h]) = (&self.json["frames"][name], self.place(name));
        let [width, height] = numbers(&frame["sourceSize"], ["w", "h"]);
        let [left, top] = numbers(&frame["spriteSourceSize"], ["x", "y"]);
        let mut whole = RgbaImage::new(width, height);
        let part = imageops::crop_imm(&self.image, x, y, w, h).to_image();
        imageops::replace(&mut whole, &part, left.into(), top.into());
        whole
    }
}

#[track_caller]
fn numbers<const N: usize>(object: &Value, keys: [&str; N]) -> [u32; N] {
    keys.map(|key| object[key].as_u64().unwrap() as u32)
}

/// A clear 40×40 frame with 10×6 pixels of noise at this place.
fn speck(x: i64, y: i64) -> RgbaImage {
    let mut frame = RgbaImage::new(40, 40);
    imageops::replace(&mut frame, &pixels(&png(0, 10, 6)), x, y);
    frame
}

#[test]
fn trimmed_frames_keep_their_place_and_their_anchor_in_every_class() {
    let project = Project::art("[[asset]]\nmatch = '*'\nanchor = 'bottom'");
    let names = ["jump_f0.png", "jump_f1.png", "jump_f2.png"];
    for (name, (x, y)) in names.into_iter().zip([(0, 34), (13, 7), (30, 0)]) {
        project.draw(name, &speck(x, y));
    }
    for class in CLASSES {
        project.convert(&format!("--class {class}"));
        let untrimmed = names.map(|name| project.image(&format!("{class}/{name}")));
        let page = project.page(class);
        assert_eq!(names.map(|name| page.frame(name)), untrimmed, "{class}");
        for frame in names.map(|name| &page.json["frames"][name]) {
            assert_eq!(frame["trimmed"], true);
            assert_eq!(frame["anchor"], json!({ "x": 0.5, "y": 1.0 }));
        }
    }
}

#[test]
fn logical_sizes_are_the_same_in_every_class() {
    let project = Project::art("");
    project.draw("a.png", &plain(50, 31, RED)).source("b.svg", svg(50, 31, ""));
    project.draw("c.png", &plain(50, 31, RED)).draw("c@R2.png", &plain(13, 8, BLUE));
    for class in CLASSES {
        for (name, frame) in project.page(class).json["frames"].as_object().unwrap() {
            assert_eq!(frame["logicalSize"], json!({ "w": 50, "h": 31 }), "{class}/{name}");
        }
    }
}

#[test]
fn each_page_states_the_scale_that_its_frames_really_have() {
    let project = Project::art("[classes]\nsmall = 240\nbig = 960");
    project.draw("bitmap.png", &plain(8, 8, RED)).source("vector.svg", svg(8, 8, ""));
    assert_eq!(project.page("small").json["meta"]["scale"], "0.5");

    let pages = project.pages("big");
    let scale = |name| {
        &pages.iter().find(|page| page.names().any(|it| it == name)).unwrap().json["meta"]["scale"]
    };
    assert_eq!(["bitmap.png", "vector.png"].map(scale), ["1", "2"]);
}

#[test]
fn the_trimmed_edge_is_extruded() {
    let project = Project::art("[atlas]\nextrude = 2\npower_of_two = false");
    let page = project.draw("a.png", &speck(9, 9)).page("R6");
    assert_eq!(page.place("a.png"), [2, 2, 10, 6]);
    let noise = pixels(&png(0, 10, 6));
    assert_eq!(
        page.image,
        picture(14, 10, |x, y| noise[(x.clamp(2, 11) - 2, y.clamp(2, 7) - 2)].0)
    );
}

#[test]
fn trimming_can_be_turned_off() {
    let project = Project::art("[atlas]\ntrim = false");
    let page = project.draw("a.png", &speck(9, 9)).draw("b.png", &speck(3, 3)).page("R6");
    assert_eq!(page.place("a.png")[2..], [40, 40]);
    assert_eq!([page.frame("a.png"), page.frame("b.png")], [speck(9, 9), speck(3, 3)]);
}

#[test]
fn a_wholly_clear_frame_stays_a_frame_with_its_size() {
    let project = Project::art("");
    project.draw("blink_f0.png", &speck(0, 0)).draw("blink_f1.png", &plain(40, 40, CLEAR));
    let page = project.page("R4");
    assert_eq!(page.frame("blink_f1.png"), plain(20, 20, CLEAR));
    assert_eq!(page.json["animations"]["blink"], json!(["blink_f0.png", "blink_f1.png"]));
}

#[test]
fn equal_pixels_are_stored_once() {
    let project = Project::art("");
    let page = project.draw("a/1.png", &speck(0, 0)).draw("b/1.png", &speck(20, 5)).page("R6");
    assert_eq!(page.place("a/1.png"), page.place("b/1.png"));
    assert_eq!(page.frame("b/1.png"), speck(20, 5));
    assert_eq!(page.image.dimensions(), (16, 8));
}

#[test]
fn frames_fill_padded_pages_whose_sides_are_powers_of_two() {
    let project = Project::art("[atlas]\nmax_size = 64\npadding = 3\nextrude = 0");
    let source = |seed| png(seed, 5 + seed * 7 % 23, 4 + seed * 5 % 19);
    for seed in 0..40 {
        project.source(&format!("{seed}.png"), source(seed));
    }
    let pages = project.pages("R6");
    assert!((3..=5).contains(&pages.len()), "{} pages", pages.len());
    assert_eq!(pages.iter().flat_map(Page::names).count(), 40);
    for page in &pages {
        let sides = [page.image.width(), page.image.height()];
        assert!(sides.iter().all(|side| side.is_power_of_two() && *side <= 64), "{sides:?}");
        for name in page.names() {
            let seed = name.trim_end_matches(".png").parse().unwrap();
            assert_eq!(page.frame(name), pixels(&source(seed)));
            for other in page.names().filter(|other| *other != name) {
                let (a, b) = (page.place(name), page.place(other));
                let is_before =
                    |a: [u32; 4], b: [u32; 4]| a[0] + a[2] + 3 <= b[0] || a[1] + a[3] + 3 <= b[1];
                assert!(is_before(a, b) || is_before(b, a), "{a:?} is too near {b:?}");
            }
        }
    }
}

#[test]
fn an_animation_stays_on_one_page_unless_no_page_holds_it() {
    let project = Project::art("[atlas]\nmax_size = 64");
    for (name, frames) in [("a", 0..3), ("b", 3..6), ("long", 6..12)] {
        for frame in frames {
            project.source(&format!("{name}_f{frame}.png"), png(frame, 28, 28));
        }
    }
    let pages = project.pages("R6");
    assert_eq!(pages.iter().flat_map(Page::names).count(), 12);
    let whole = pages.iter().flat_map(|page| page.json["animations"].as_object().unwrap().keys());
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(whole)), ["a", "b"]);
}

#[test]
fn a_sprite_as_large_as_the_page_fits_or_the_error_shows_the_sum() {
    let project = Project::art("[atlas]\nmax_size = 64\nextrude = 0");
    assert_eq!(project.draw("sky.png", &plain(64, 64, BLUE)).page("R6").image, plain(64, 64, BLUE));

    project.settings("[atlas]\nmax_size = 64\n[[asset]]\nmatch = 'sky.png'\ncolors = 4");
    project.draw("sea.png", &plain(70, 1, BLUE)).run("assets --layout atlas", 2).says(&[
        "sky.png does not fit on an atlas page: 64 + 2 × 1 of extrusion = 66 pixels",
        "sea.png does not fit",
        "atlas = false",
    ]);
}

#[test]
fn masks_and_what_a_rule_keeps_out_stay_files() {
    let project = Project::art(
        "[[asset]]\nmatch = 'map.png'\nkind = 'mask'\n[[asset]]\nmatch = 'sky.png'\natlas = false",
    );
    for name in ["hero.png", "map.png", "sky.png"] {
        project.draw(name, &plain(4, 4, RED));
    }
    assert!(project.source("a.txt", "").page("R4").names().eq(["hero.png"]));
    assert_eq!(project.listing("R4"), "a.txt atlas-0.json atlas-0.png map.png sky.png");
}

#[test]
fn cells_of_a_sheet_and_frames_of_an_animated_file_are_numbered() {
    let project = Project::art("[[asset]]\nmatch = 'tiles.png'\ntile = '8x8'");
    project.draw("tiles.png", &picture(16, 8, |x, _| if x < 8 { RED } else { BLUE }));
    let page = project.source("lamp.png", apng(&[RED, GREEN])).page("R4");
    assert_eq!(page.frame("tiles_f1.png"), plain(4, 4, BLUE));
    assert_eq!(page.frame("lamp_f1.png"), plain(4, 4, GREEN));
    assert_eq!(page.json["frames"]["lamp_f1.png"]["duration"], 50);
}

#[test]
fn a_page_keeps_to_the_palette_and_follows_a_changed_source() {
    let project = Project::art("[[asset]]\nmatch = '*'\ncolors = 8");
    project.source("a.png", png(0, 9, 9)).source("b.png", png(1, 9, 9));
    let before = project.page("R6").image;
    assert_eq!(palette(&before).len(), 8);

    project.source("b.png", png(2, 9, 9));
    project.convert("--class R6 --layout atlas").says(&[": 1 conversion"]);
    assert_ne!(project.image("R6/atlas-0.png"), before);
}
