//! Inputs that are large in one way: an image, a file that is copied, and a ladder of drops.

use std::fs::File;
use std::io::{self, Cursor, Read};

use image::{ImageFormat, RgbImage};

use crate::project::{Project, Run, best_of, bytes_in};

pub fn image() {
    // The second has a tenth of the first one's pixels.
    let [large, small] = [8192, 2590].map(|side| {
        let project = Project::new();
        project.write("assets-src/map.png", photograph(side));
        project
    });
    for (name, flags) in [("full colour", "--layout files"), ("256 colours", "--colors 256")] {
        let [large, small] = [&large, &small].map(|project| best_of(|| project.cold(flags)));
        println!(
            "{name}: {:.2} s, {:.1} x a tenth of the pixels, peak {} MB",
            large.seconds,
            large.seconds / small.seconds,
            large.peak_kb / 1024
        );
    }
}

/// Gradients with grain, which has millions of colours and compresses about as a photograph does.
fn photograph(side: u32) -> Vec<u8> {
    let mut image = RgbImage::new(side, side);
    blake3::Hasher::new().finalize_xof().fill(&mut image);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let gradients = [x, y, (7 * x + 5 * y) % side].map(|it| (it * 240 / side) as u8);
        pixel.0 = [0, 1, 2].map(|channel| gradients[channel] + pixel[channel] % 16);
    }
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn copy() {
    let project = program();
    project.write("assets-src/intro.mp4", "");
    let mut noise = blake3::Hasher::new().finalize_xof().take(800 << 20);
    io::copy(&mut noise, &mut File::create(project.path("assets-src/intro.mp4")).unwrap()).unwrap();
    project.write("profiles/desktop.toml", "screen = '640x480'");
    // The compiler's own memory would count too.
    project.write("dropfit.toml", "[[asset]]\nmatch = '*.mp4'\nkind = 'ignore'");
    project.build("desktop");
    project.write("dropfit.toml", "");

    for (name, Run { seconds, peak_kb, .. }) in
        [("assets", project.warm("--class R6")), ("build", project.build("desktop"))]
    {
        println!("800 MB through `{name}`: {seconds:.1} s, peak {} MB", peak_kb / 1024);
    }
}

pub fn drops() {
    const FILES_A_DROP: u64 = 5;
    const BYTES: u64 = 1000;
    let [few, many] = [20, 200].map(|count| {
        let (project, mut ladder) = (program(), String::new());
        let mut noise = blake3::Hasher::new().finalize_xof();
        for drop in 0..count {
            ladder += &format!("[[drop]]\nname = 'd{drop}'\nassets = ['d{drop}/*']\n");
            for file in 0..FILES_A_DROP {
                let mut bytes = [0; BYTES as usize];
                noise.fill(&mut bytes);
                project.write(format!("assets-src/d{drop}/{file}.bin"), bytes);
            }
        }
        project.write("dropfit.toml", ladder);
        // It has room for the program and about half of the files.
        project.write("profiles/phone.toml", "screen = '240x320'\nlevels.size = 10");
        project.build("phone");
        let bare = bytes_in(&project.path("out/packages"));
        let budget = bare + count * FILES_A_DROP * BYTES / 2;
        project.write("profiles/phone.toml", format!("screen = '240x320'\nbudget = {budget}"));
        project.build("phone");
        best_of(|| project.build("phone")).seconds
    });
    println!(
        "a warm build: {few:.3} s with 20 drops, {many:.3} s with 200, or {:.1} x",
        many / few
    );
}

fn program() -> Project {
    let project = Project::new();
    project.write("Cargo.toml", "package = { name = 'game', edition = '2024' }\n[workspace]");
    project.write("src/main.rs", "fn main() {}");
    project
}
