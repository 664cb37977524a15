//! Measures loading and rendering models, and the level editor. docs/benchmarks.md gives the method.

#[expect(dead_code, reason = "most of it serves the tests")]
#[path = "../../tests/cli/support.rs"]
mod support;

use std::f32::consts::TAU;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{Project, png};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const MODELS: usize = 100;

fn main() {
    // Cargo adds `--bench`; any other argument picks the parts to run.
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let parts: [(&str, fn()); _] =
        [("loading", loading), ("rendering", rendering), ("editor", editor)];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n== {name}");
            part();
        }
    }
}

/// A ring of so many `triangles`, with normals and texture coordinates, as Blender would write it.
fn ring(triangles: usize, thickness: f32) -> String {
    let rows = (triangles / 4).isqrt();
    let columns = triangles / 2 / rows;
    let (mut text, mut faces) = (String::new(), String::new());
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
        let ((across, along), (up, out)) = ((u * TAU).sin_cos(), (v * TAU).sin_cos());
        let radius = 1.0 + thickness * out;
        text += &format!("v {:.6} {:.6} {:.6}\n", radius * along, thickness * up, radius * across);
        text += &format!("vt {u:.6} {v:.6}\nvn {:.4} {up:.4} {:.4}\n", out * along, out * across);
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, right)| {
            format!("{0}/{0}/{0}", 1 + (row + down) % rows * columns + (column + right) % columns)
        });
        faces += &format!("f {a} {b} {c}\nf {a} {c} {d}\n");
    }
    text + &faces
}

/// The least seconds of three runs.
fn best(mut run: impl FnMut()) -> f64 {
    let times = (0..3).map(|_| {
        let started = Instant::now();
        run();
        started.elapsed().as_secs_f64()
    });
    times.fold(f64::MAX, f64::min)
}

/// Of `dropfit assets` for one class, on so many threads and from an empty cache.
fn converting(project: &mut Project, model: &str, threads: &str) -> f64 {
    project.file("dropfit.toml", format!("[[asset]]\nmatch = '*'\nmodel = {{ {model} }}"));
    project.env("RAYON_NUM_THREADS", threads);
    best(|| {
        let _ = fs::remove_dir_all(project.root.join("out"));
        project.run("assets --class R6", 0);
    })
}

fn loading() {
    let (mut objs, mut glbs) = (Project::new(), Project::new());
    for number in 0..MODELS {
        objs.file(&format!("assets-src/{number}.obj"), ring(10_000, 0.2 + number as f32 / 400.0));
    }
    let from = objs.root.display().to_string();
    glbs.shell(&format!("mkdir assets-src; for it in $(seq 0 {}); do assimp export '{from}'/assets-src/$it.obj assets-src/$it.glb -jiv; done", MODELS - 1), 0);
    for (format, project) in [("OBJ", &mut objs), ("GLB", &mut glbs)] {
        project.shell(&format!("cc -O2 '{CHECKOUT}/benches/models/load.c' -lassimp -o load"), 0);
        let theirs = best(|| assert_eq!(project.shell("./load assets-src/*", 0).stdout, "1000000"));
        println!("{format} in assimp: {theirs:.3} s");
        for threads in ["1", "2"] {
            let ours = converting(project, "size = '4x4', views = 1", threads);
            println!(
                "{format} in dropfit, threads = {threads}: {ours:.3} s, {:.1} x as fast",
                theirs / ours
            );
        }
    }
}

fn rendering() {
    let mut before = None;
    for triangles in [10_000, 100_000, 1_000_000] {
        let mut project = Project::new();
        project.file("assets-src/ring.obj", ring(triangles, 0.4));
        let seconds = converting(&mut project, "size = '96x96', views = 24", "1");
        let ratio = before
            .replace(seconds)
            .map_or_else(String::new, |it| format!(", {:.1} x", seconds / it));
        println!("{triangles:9} triangles: {seconds:.3} s{ratio}");
    }
}

fn editor() {
    let [few, many] = [[5, 8], [50, 80]].map(|[rows, columns]| {
        let project = Project::new();
        let rules = "[[asset]]\nmatch = '*.obj'\nmodel.size = '32x32'\n[[asset]]\nmatch = '*.toml'\nkind = 'level'";
        let mut level = format!("size = '{columns}x{rows}'\ncell = 32\n");
        for cell in 0..rows * columns {
            let at = format!("at = [{}, {}]", cell % columns * 32 + 16, cell / columns * 32 + 16);
            level += &format!("[[object]]\nasset = 'tile'\n{at}\n");
            if cell % 4 == 0 {
                level += &format!("[[object]]\nasset = 'ring'\n{at}\nturn = {}\nlayer = 1\n", cell % 360);
            }
        }
        project.file("dropfit.toml", rules).file("assets-src/level.toml", level);
        project.file("assets-src/tile.png", png(0, 32, 32)).file("assets-src/ring.obj", ring(100, 0.4));

        let mut tool = project.command("-q edit level --no-open").stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(tool.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let tour = [&format!("{CHECKOUT}/tests/browser/editor.mjs"), &url, "timing"];
        let output = Command::new("node").args(tour).stderr(Stdio::inherit()).output().unwrap();
        tool.kill().and_then(|()| tool.wait()).unwrap();
        serde_json::from_slice::<Vec<(String, f64)>>(&output.stdout).unwrap()
    });
    for ((name, few), (_, many)) in few.into_iter().zip(many) {
        println!(
            "{name:36}{few:6.1} ms with 50 objects,{many:6.1} ms with 5,000: {:.1} x",
            many / few
        );
    }
}
