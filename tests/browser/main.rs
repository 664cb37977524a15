//! What `dropfit assets` writes is drawn by PixiJS and by Phaser in headless Chromium, and must
//! look exactly as its sources would.

#[expect(dead_code, reason = "most of it serves the tests of builds")]
#[path = "../cli/support.rs"]
mod support;

use std::io::Cursor;
use std::process::Command;

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use support::{Project, noise, pixels};

const SCREEN: [u32; 2] = [256, 128];
const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

/// The classes at scale 1 and at scale ½.
const CLASSES: [&str; 2] = ["R6", "R4"];

/// A page has one palette, so the limit of colours puts the hero on a second page.
const PROJECT: &str = "
    game = { art_side = 480 }
    asset = [
        { match = '**', kind = 'pixel' },
        { match = 'hero/*', anchor = 'bottom', colors = 256 },
        { match = 'wall.png', anchor = 'top-left' },
    ]
";

/// A source: a patch of noise on a clear ground.
struct Art {
    name: &'static str,
    size: [u32; 2],
    /// Left, top, width and height.
    patch: [u32; 4],
    /// Where the project's rules put its anchor.
    anchor: [i64; 2],
    /// Where the scene puts it.
    at: [i64; 2],
}

const ART: [Art; 5] = [
    Art { name: "wall.png", size: [32, 32], patch: [0, 0, 30, 30], anchor: [0, 0], at: [4, 6] },
    Art { name: "gem.png", size: [80, 72], patch: [54, 6, 14, 10], anchor: [40, 36], at: [60, 80] },
    run("hero/run_f0.png", [2, 8, 12, 20], [120, 60]),
    run("hero/run_f1.png", [20, 2, 8, 14], [160, 80]),
    run("hero/run_f2.png", [10, 30, 18, 10], [200, 100]),
];

const fn run(name: &'static str, patch: [u32; 4], at: [i64; 2]) -> Art {
    Art { name, size: [32, 40], patch, anchor: [16, 40], at }
}

impl Art {
    /// Its noise is in blocks of 2×2, so that half the resolution loses nothing.
    fn image(&self) -> RgbaImage {
        let ([width, height], [left, top, w, h]) = (self.size, self.patch);
        let colors = noise(left, u64::from(w * h));
        let patch = RgbaImage::from_fn(w, h, |x, y| {
            let [red, green, blue] = colors.as_chunks().0[(y / 2 * w / 2 + x / 2) as usize];
            Rgba([red, green, blue, 255])
        });
        let mut image = RgbaImage::new(width, height);
        imageops::replace(&mut image, &patch, left.into(), top.into());
        image
    }

    fn as_frame(&self) -> Value {
        json!({ "frame": self.name, "at": self.at })
    }
}

fn project() -> Project {
    let project = Project::new();
    for art in &ART {
        let mut file = Cursor::new(Vec::new());
        art.image().write_to(&mut file, ImageFormat::Png).unwrap();
        project.file(&format!("assets-src/{}", art.name), file.into_inner());
    }
    project.file("dropfit.toml", PROJECT);
    project
}

fn blank_screen() -> RgbaImage {
    RgbaImage::from_pixel(SCREEN[0], SCREEN[1], BLACK)
}

/// Has `engine` draw a scene from the assets of `class`; `draw.mjs` says what a scene holds.
fn draw(engine: &str, project: &Project, class: &str, mut scene: Value) -> RgbaImage {
    scene["size"] = json!(SCREEN);
    let output = Command::new("node")
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/draw.mjs"), engine])
        .arg(project.root.join("out/assets").join(class))
        .arg(scene.to_string())
        .output()
        .expect("node is on PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    pixels(&output.stdout)
}

#[track_caller]
fn assert_same(drawn: &RgbaImage, expected: &RgbaImage, what: &str) {
    assert_eq!(drawn.dimensions(), expected.dimensions(), "{what}");
    for (x, y, pixel) in drawn.enumerate_pixels() {
        assert_eq!(*pixel, expected[(x, y)], "{what}, at {x},{y}");
    }
}

/// In every class, `items` must look like the untrimmed sources, each with its anchor in place.
fn assert_draws_the_sources(engine: &str, items: &[Value]) {
    let mut expected = blank_screen();
    for art @ Art { at, anchor, .. } in &ART {
        imageops::overlay(&mut expected, &art.image(), at[0] - anchor[0], at[1] - anchor[1]);
    }
    let project = project();
    project.run("assets --layout atlas", 0);
    for class in CLASSES {
        let page = project.read(&format!("out/assets/{class}/atlas-1.json"));
        let page: Value = serde_json::from_str(&page).unwrap();
        assert_eq!(page["frames"]["hero/run_f1.png"]["trimmed"], true);

        let drawn = draw(engine, &project, class, json!({ "items": items }));
        assert_same(&drawn, &expected, class);
    }
}

#[test]
#[ignore = "needs chromium, node and `npm ci`"]
fn pixijs_puts_trimmed_frames_and_animations_in_place_at_their_logical_size() {
    let (stills, frames) = ART.split_at(2);
    let frames = frames.iter().enumerate();
    let frames =
        frames.map(|(index, art)| json!({ "animation": "hero/run", "index": index, "at": art.at }));
    let items = stills.iter().map(Art::as_frame).chain(frames);
    assert_draws_the_sources("pixi", &Vec::from_iter(items));
}

#[test]
#[ignore = "needs chromium, node and `npm ci`"]
fn phaser_puts_trimmed_frames_in_place() {
    assert_draws_the_sources("phaser", &ART.each_ref().map(Art::as_frame));
}

/// The number in `attribute`, on the first line of a BMFont file that holds `tag`.
fn number(font: &str, tag: &str, attribute: &str) -> i64 {
    let line = font.lines().find(|line| line.contains(tag)).unwrap();
    let (_, rest) = line.split_once(&format!(" {attribute}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs chromium, node, `npm ci` and Debian's fonts-dejavu-core"]
fn both_engines_set_kerned_text_in_our_bitmap_font() {
    let project = project();
    let rule = "asset = [{ match = 'sans.ttf', font_size = 48, glyphs = 'Ty', alpha = 'binary' },";
    project
        .file("assets-src/sans.ttf", std::fs::read(FONT).unwrap())
        .file("dropfit.toml", PROJECT.replace("asset = [", rule))
        .run("assets --layout atlas --class R4", 0);

    let font = project.read("out/assets/R4/sans.fnt");
    let page = pixels(&project.tree("out/assets/R4")["sans.png"]);
    let kerning = number(&font, r#"first="84" second="121""#, "amount");
    assert!(kerning < 0);
    let (mut expected, mut pen) = (blank_screen(), 10);
    for letter in "Ty".bytes() {
        let get = |attribute| number(&font, &format!("<char id=\"{letter}\""), attribute);
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|it| get(it) as u32);
        let glyph = imageops::crop_imm(&page, x, y, width, height);
        imageops::overlay(&mut expected, &*glyph, pen + get("xoffset"), 10 + get("yoffset"));
        pen += get("xadvance") + kerning;
    }

    // PixiJS sets the text of any BMFont file lower, by the part of a line below its base.
    let descent = number(&font, "<common", "lineHeight") - number(&font, "<common", "base");
    for (engine, top) in [("pixi", 10 - descent), ("phaser", 10)] {
        let scene = json!({ "font": "sans", "items": [{ "text": "Ty", "at": [10, top] }] });
        assert_same(&draw(engine, &project, "R4", scene), &expected, engine);
    }
}
