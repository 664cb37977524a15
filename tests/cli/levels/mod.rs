//! Models as sprites, levels, and their editor.

#[cfg(target_os = "linux")]
mod editor;
mod engine;
mod files;
mod models;
mod peers;
#[cfg(target_os = "linux")]
mod server;
mod tiled;

use std::io::Cursor;
use std::process::Command;

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use serde_json::Value;

use crate::support::{Project, pixels};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

const RULES: &str = "
[game]
art_side = 480

[[asset]]
match = 'props/*'
model = { size = '64x64', views = 4 }

[[asset]]
match = 'levels/*'
kind = 'level'
";

/// A box that is twice as wide as it is deep. Its front has a texture, and the rest is green.
const CHEST: &str = "mtllib chest.mtl
v -2 0 1\nv 2 0 1\nv 2 2 1\nv -2 2 1\nv -2 0 -1\nv 2 0 -1\nv 2 2 -1\nv -2 2 -1\nvt 0 0
usemtl front\nf 1/1 2/1 3/1 4/1
usemtl rest\nf 2 6 7 3\nf 6 5 8 7\nf 5 1 4 8\nf 4 3 7 8\nf 5 6 2 1
";
const CHEST_MATERIALS: &str = "newmtl front\nmap_Kd maps\\Lid Paint.png\nnewmtl rest\nKd 0 1 0\n";

const YARD: &str = r#"# The yard
size = "10x8"
cell = 32
turn_step = 45
parameters = { time = 90, title = "The yard" }

[[object]]
asset = "props/chest"
at = [160, 128]
turn = 50
scale = 1.4
layer = 1
parameters = { gold = 2.5, locked = true }

[[object]]
asset = "ground/flag" # it marks the gate
at = [48, 48]
turn = 90

[[object]]
asset = "ground/flag"
at = [16, 16, 0]

[[object]]
at = [64, 200, 8]
parameters = { name = "start" }
"#;

/// A project with the model `props/chest`, the sprite `ground/flag` and the level `levels/yard`.
fn yard() -> Project {
    let project = Project::new();
    project
        .file("dropfit.toml", RULES)
        .file("assets-src/props/chest.obj", CHEST)
        .file("assets-src/props/chest.mtl", CHEST_MATERIALS)
        .file("assets-src/props/maps/lid paint.png", png(2, 2, |_, _| RED))
        .file("assets-src/ground/flag.png", png(32, 32, |_, y| if y < 16 { RED } else { BLUE }))
        .file("assets-src/levels/yard.toml", YARD);
    project
}

fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, |x, y| Rgba(color(x, y)))
        .write_to(&mut file, ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

/// `path` starts with the class, here and below.
#[track_caller]
fn image(project: &Project, path: &str) -> RgbaImage {
    pixels(&std::fs::read(project.root.join("out/assets").join(path)).expect(path))
}

#[track_caller]
fn json(project: &Project, path: &str) -> Value {
    serde_json::from_str(&project.read(&format!("out/assets/{path}"))).unwrap()
}

fn listing(project: &Project, class: &str) -> String {
    Vec::from_iter(project.tree(&format!("out/assets/{class}")).into_keys()).join(" ")
}

/// Draws a level from its JSON, as the manual says that a game should.
fn drawn(project: &Project, path: &str) -> RgbaImage {
    let (level, class) = (json(project, path), path.split('/').next().unwrap());
    let number = |it: &Value| it.as_f64().unwrap();
    let [cell, step, size] =
        ["cell", "cell_pixels", "size"].map(|key| [0, 1].map(|it| number(&level[key][it])));
    let mut picture = RgbaImage::new((size[0] * step[0]) as u32, (size[1] * step[1]) as u32);
    let sprites = level["sprites"].as_array().unwrap().iter();
    let sprites =
        Vec::from_iter(sprites.map(|it| {
            (image(project, &format!("{class}/{}", it["frames"][0].as_str().unwrap())), it)
        }));
    for object in level["objects"].as_array().unwrap() {
        let Some((image, sprite)) = object["sprite"].as_u64().map(|it| &sprites[it as usize])
        else {
            continue;
        };
        let at = [number(&object["at"][0]), number(&object["at"][1]) - number(&object["at"][2])];
        let [left, top] = [(0, image.width()), (1, image.height())].map(|(axis, side)| {
            let round = |it: f64| (it + 0.5).floor() as i64;
            round(at[axis] * step[axis] / cell[axis])
                - round(number(&sprite["anchor"][axis]) * f64::from(side))
        });
        imageops::overlay(&mut picture, image, left, top);
    }
    picture
}

/// Runs one of the scripts in `tests/browser`, and gives what it prints.
#[track_caller]
fn node(script: &str, arguments: &[&str]) -> String {
    let mut node = Command::new("node");
    node.arg(format!("{}/tests/browser/{script}", env!("CARGO_MANIFEST_DIR"))).args(arguments);
    let output = node.output().expect("Node.js is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
