//! Palettes, colour depth, dithering and alpha.

use super::*;
use crate::support::png;

/// The `image` in its own class, converted with `flags`.
fn reduced(image: &RgbaImage, flags: &str) -> RgbaImage {
    let project = Project::art("");
    project.draw("a.png", image).convert(&format!("--class R6 {flags}"));
    project.image("R6/a.png")
}

fn rainbow() -> RgbaImage {
    picture(64, 64, |x, y| [4 * x as u8, 4 * y as u8, 2 * (x + y) as u8, 255])
}

#[test]
fn without_a_limit_no_colour_changes() {
    assert_eq!(reduced(&rainbow(), "--dither"), rainbow());
}

#[test]
fn a_palette_has_as_many_colours_as_were_asked_for() {
    for (flags, colors) in [("2", 2), ("16", 16), ("16 --dither", 16), ("256", 256)] {
        assert_eq!(palette(&reduced(&rainbow(), &format!("--colors {flags}"))).len(), colors);
    }
}

#[test]
fn a_palette_of_few_colours_keeps_clear_and_opaque_exact() {
    let alpha = |x: u32| (8 * x).saturating_sub(64).min(255) as u8;
    let fade = picture(64, 64, |x, y| [4 * y as u8, 255 - 4 * y as u8, 90, alpha(x)]);
    for flags in ["--colors 2", "--colors 4", "--colors 4 --dither"] {
        for (was, is) in fade.pixels().zip(reduced(&fade, flags).pixels()) {
            assert!(was[3] == is[3] || !matches!(was[3], 0 | 255), "{flags}: {was:?} → {is:?}");
        }
    }
}

#[test]
fn depth_goes_down_to_black_and_white() {
    let levels = |bits: u32| {
        let colors = palette(&reduced(&rainbow(), &format!("--color-bits {bits}")));
        [0, 1, 2].map(|channel| BTreeSet::from_iter(colors.iter().map(|it| it[channel])).len())
    };
    assert_eq!([16, 12, 8, 2].map(levels), [[32, 63, 32], [16; 3], [8, 8, 4], [4; 3]]);
    assert_eq!(palette(&reduced(&rainbow(), "--color-bits 1")), [BLACK, WHITE].into());
}

#[test]
fn a_palette_holds_only_colours_that_the_screen_has() {
    let image = reduced(&rainbow(), "--color-bits 12 --colors 8 --dither");
    assert!(palette(&image).len() <= 8 && image.iter().all(|value| value % 17 == 0));
}

#[test]
fn dithering_mixes_a_shade_that_the_screen_lacks() {
    let grey = plain(32, 32, [100, 100, 100, 255]);
    assert_eq!(reduced(&grey, "--color-bits 1"), plain(32, 32, BLACK));
    let dithered = reduced(&grey, "--color-bits 1 --dither");
    assert_eq!(palette(&dithered), [BLACK, WHITE].into());
    let white = dithered.pixels().filter(|pixel| pixel.0 == WHITE).count();
    assert!((100..450).contains(&white), "{white} of 1024");
}

#[test]
fn alpha_is_kept_or_cut_or_flattened_on_the_matte() {
    let row = |colors: [Color; 3]| picture(3, 1, |x, _| colors[x as usize]);
    let veil = row([CLEAR, [255, 0, 0, 51], [255, 0, 0, 204]]);
    assert_eq!(reduced(&veil, "--alpha full"), veil);
    assert_eq!(reduced(&veil, "--alpha binary"), row([CLEAR, CLEAR, RED]));
    assert_eq!(reduced(&veil, "--alpha none"), row([BLACK, [51, 0, 0, 255], [204, 0, 0, 255]]));
    assert_eq!(
        reduced(&veil, "--alpha none --matte '#0000ff'"),
        row([BLUE, [51, 0, 204, 255], [204, 0, 51, 255]])
    );
}

#[test]
fn the_lower_limit_of_a_rule_and_a_flag_wins() {
    let project = Project::art(
        "[[asset]]\nmatch = 'few.png'\ncolors = 4\n[[asset]]\nmatch = 'many.png'\ncolors = 64",
    );
    project.draw("few.png", &rainbow()).draw("many.png", &rainbow()).convert("--colors 16");
    let colors = |path| palette(&project.image(path)).len();
    assert_eq!(["R4/few.png", "R4/many.png"].map(colors), [4, 16]);
}

#[test]
fn a_tiny_image_does_not_grow() {
    let project = Project::art("");
    for side in 1..=8 {
        project.source(&format!("{side}.png"), png(side, side, side));
    }
    project.convert("--colors 256");
    for (name, source) in project.tree("assets-src") {
        for class in CLASSES {
            let length = project.converted(&format!("{class}/{name}")).len();
            assert!(length <= source.len(), "{class}/{name}: {} → {length}", source.len());
        }
    }
}
