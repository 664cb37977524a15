//! What conversion must do to pixels.

use image::Rgba;
use image::RgbaImage;

use super::decode::{Picture, picture};
use super::*;
use crate::load::Alpha;

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const CLEAR: [u8; 4] = [0; 4];
const HALF: Scale = Scale { class_side: 240, art_side: 480 };

fn image(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)))
}

fn convert(picture: &Picture, scale: Scale, depth: Depth, colors: Option<u16>) -> RgbaImage {
    read_png(&render(picture, Look { scale, depth, colors }, None)).unwrap()
}

fn scaled(image: RgbaImage, scale: Scale) -> RgbaImage {
    convert(&Picture::Bitmap(image), scale, Depth::FULL, None)
}

fn svg(body: &str) -> Result<Picture, String> {
    let text = format!("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='4'>{body}</svg>");
    picture(text.as_bytes(), Format::Svg)
}

#[test]
fn white_beside_clear_black_gets_no_dark_fringe() {
    let result = scaled(image(16, 16, |x, _| if x < 7 { WHITE } else { CLEAR }), HALF);
    assert!(result.pixels().any(|pixel| (1..255).contains(&pixel[3])));
    assert!(result.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255; 3]));
}

#[test]
fn a_checkerboard_is_averaged_in_linear_light() {
    let result = scaled(image(16, 16, |x, y| if (x + y) % 2 == 0 { WHITE } else { BLACK }), HALF);
    assert!(result.pixels().all(|pixel| pixel[0].abs_diff(188) <= 1 && pixel[3] == 255));
}

#[test]
fn a_flat_colour_survives_scaling_exactly() {
    for value in 0..=255 {
        let color = [value, 255 - value, 7, 255];
        assert!(scaled(image(5, 5, |_, _| color), HALF).pixels().all(|pixel| pixel.0 == color));
    }
}

#[test]
fn sizes_round_half_up_and_never_reach_zero_or_grow() {
    let size = |side| {
        scaled(image(1, 150, |_, _| WHITE), Scale { class_side: side, art_side: 480 }).dimensions()
    };
    assert_eq!([128, 176, 40, 960].map(size), [(1, 40), (1, 55), (1, 13), (1, 150)]);
}

#[test]
fn a_half_clear_white_svg_shape_is_white_at_any_size() {
    let shape = svg("<rect width='8' height='4' fill='#fff' opacity='0.5'/>").unwrap();
    let result = convert(&shape, Scale { class_side: 3, art_side: 1 }, Depth::FULL, None);
    assert_eq!(result.dimensions(), (24, 12));
    assert!(result.pixels().all(|pixel| pixel.0 == [255, 255, 255, 128]));
}

#[test]
fn an_svg_may_not_depend_on_this_machine() {
    let reason = |body| svg(body).err().unwrap();
    assert!(reason("<text font-family='DejaVu Sans'>Go</text>").contains("DejaVu Sans"));
    assert!(reason("<image href='photo.png' width='1' height='1'/>").contains("photo.png"));
}

#[test]
fn colours_are_those_that_the_screen_has() {
    let on = |color_bits| Depth { color_bits, alpha: Alpha::Full }.nearest([200, 100, 50, 255]);
    assert_eq!(on(24), [200, 100, 50, 255]);
    assert_eq!(on(16), [197, 101, 49, 255]);
    assert_eq!(on(12), [204, 102, 51, 255]);
    assert_eq!(on(2), [85, 85, 85, 255]);
    assert_eq!(on(1), BLACK);
}

#[test]
fn alpha_is_kept_cut_or_flattened() {
    let with = |alpha, value| Depth { color_bits: 24, alpha }.nearest([255, 255, 255, value]);
    assert_eq!(with(Alpha::Full, 100), [255, 255, 255, 100]);
    assert_eq!([127, 128].map(|value| with(Alpha::Binary, value)), [CLEAR, WHITE]);
    assert_eq!(with(Alpha::None, 100), [100, 100, 100, 255]);
}

#[test]
fn a_small_palette_keeps_clear_and_opaque_exact() {
    let source =
        image(64, 64, |x, y| [x as u8 * 4, y as u8 * 4, 90, [0, 3, 250, 255][x as usize % 4]]);
    for colors in [2, 3, 4, 16] {
        let result =
            convert(&Picture::Bitmap(source.clone()), Scale::ONE, Depth::FULL, Some(colors));
        assert!(HashSet::<_>::from_iter(result.pixels()).len() <= colors.into());
        let mut pairs = source.pixels().zip(result.pixels());
        assert!(
            pairs.all(|(before, after)| ![0, 255].contains(&before[3]) || before[3] == after[3])
        );
    }
}
