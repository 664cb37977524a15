use super::super::{Glyph, font};
use super::{WHITE, make, pixels, refusal};

fn boxes() -> Vec<u8> {
    make::font::file("Boxes", false)
}

#[test]
fn glyphs_have_their_shape_place_and_advance() {
    let face = font(&boxes(), 10, "BA AB").unwrap();
    assert_eq!((&*face.family, face.line_height, face.ascent), ("Boxes", 10, 8));
    let measure = |it: &Glyph| (it.letter, it.image.dimensions(), it.left, it.advance);
    let measures = Vec::from_iter(face.glyphs.iter().map(measure));
    assert_eq!(measures, [('B', (2, 6), 0, 6), ('A', (3, 7), 1, 6), (' ', (0, 0), 0, 6)]);
    assert_eq!((face.glyphs[0].top, face.glyphs[1].top), (4, 1));
    assert_eq!(pixels(&face.glyphs[1].image), [WHITE; 21]);
}

#[test]
fn a_partly_covered_pixel_is_white_and_partly_clear() {
    let face = font(&boxes(), 5, "A").unwrap();
    let [red, green, blue, alpha] = face.glyphs[0].image[(0, 1)].0;
    assert_eq!([red, green, blue], [255; 3]);
    assert!((120..=136).contains(&alpha), "{alpha}");
}

#[test]
fn kerning_scales_and_is_dropped_below_half_a_pixel() {
    let kerning = |size| font(&boxes(), size, "AB ").unwrap().kerning;
    assert_eq!(kerning(10), [('A', 'B', -2)]);
    assert_eq!(kerning(30), [('A', 'B', -6)]);
    assert_eq!(kerning(2), []);
}

#[test]
fn every_missing_letter_is_named_once() {
    assert_eq!(refusal(font(&boxes(), 10, "AéB雪é")), "it lacks 'é' (U+00E9), '雪' (U+96EA)");
}

#[test]
fn the_size_is_limited() {
    for size in [0, 8193] {
        assert_eq!(refusal(font(&boxes(), size, "A")), "its size must be 1 to 8192 pixels");
    }
}

#[test]
fn what_is_no_font_is_refused() {
    assert_eq!(refusal(font(b"wOF2 and so on", 10, "A")), "it is not a TTF or OTF font");
}

#[test]
#[ignore = "needs Debian's fonts-dejavu-core"]
fn a_real_font_is_hinted_and_kerned() {
    let file = std::fs::read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").unwrap();
    let face = font(&file, 32, "HAVTofig").unwrap();
    assert_eq!((&*face.family, face.line_height, face.ascent), ("DejaVu Sans", 38, 30));

    let [h, .., g] = &face.glyphs[..] else { panic!("eight letters were asked for") };
    assert_eq!((h.advance, h.top + h.image.height() as i32), (24, 30));
    assert!(g.top + g.image.height() as i32 > 35, "it descends");
    let stem = Vec::from_iter((0..h.image.height()).map(|y| h.image[(1, y)][3]));
    assert_eq!(stem, [255; 23], "it ends on whole pixels");

    for pair in [('A', 'V', -2), ('V', 'A', -2), ('T', 'o', -5)] {
        assert!(face.kerning.contains(&pair), "{pair:?} is not in {:?}", face.kerning);
    }
    assert!(face.kerning.iter().all(|&(first, second, _)| (first, second) != ('f', 'i')));
}
