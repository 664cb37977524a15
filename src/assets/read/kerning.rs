//! Measures a font's kerning by shaping pairs of letters, which covers `kern` and `GPOS` alike.

use std::collections::HashMap;

use harfrust::{Buffer, Direction, Feature, Font, ShapeOptions, ShapePlan, ShaperFont, Tag};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_width::UnicodeWidthChar;

/// The pairs that move by a whole pixel, given the pixels in one unit of the font.
pub fn pairs(bytes: &[u8], letters: &[(char, GlyphId)], scale: f32) -> Vec<(char, char, i32)> {
    let (Some(font), Ok(tables)) = (Font::new(bytes.to_vec(), 0), FontRef::from_index(bytes, 0))
    else {
        return Vec::new();
    };
    let advances = tables.glyph_metrics(Size::unscaled(), LocationRef::default());
    let shaper = ShaperFont::new(&font);
    let no_ligatures = [b"liga", b"clig", b"calt"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
    // Full-width letters are set on a grid, and come in thousands: millions of pairs.
    let letters: Vec<_> = letters.iter().filter(|(letter, _)| letter.width() == Some(1)).collect();

    let mut plans = HashMap::new();
    let mut buffer = Buffer::new();
    let mut measure = |(first, first_id): (char, GlyphId), (second, second_id): (char, GlyphId)| {
        buffer.clear();
        buffer.push_str(&String::from_iter([first, second]));
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        let plan = plans.entry(buffer.script()).or_insert_with_key(|&script| {
            ShapePlan::new(&font, Direction::LeftToRight, script, None, &no_ligatures)
        });
        let options = ShapeOptions::new().features(&no_ligatures).plan(Some(plan));
        harfrust::shape(&shaper, &mut buffer, options).ok()?;
        let [left, right] = buffer.glyph_positions() else { return None };
        let shaped = buffer.glyph_infos().iter().map(|glyph| GlyphId::new(glyph.glyph_id));
        let gap = left.x_advance as f32 - left.x_offset as f32 + right.x_offset as f32;
        let pixels = ((gap - advances.advance_width(first_id)?) * scale).round() as i32;
        (pixels != 0 && shaped.eq([first_id, second_id])).then_some((first, second, pixels))
    };
    let all = letters.iter().flat_map(|first| letters.iter().map(move |second| (first, second)));
    all.filter_map(|(first, second)| measure(**first, **second)).collect()
}
