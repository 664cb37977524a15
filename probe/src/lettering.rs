//! Writes a profile's lines as they must be typed. The engine's font has capitals only.

use dropfit_engine::{Canvas, Color, Point, TextStyle};

/// The columns that a character takes, with the gap after it.
pub const ADVANCE: i32 = 6;

/// Strokes on the font's grid of 5×7 dots, each dot as its column and its row.
fn strokes(character: u8) -> Option<&'static [&'static [u8]]> {
    Some(match character {
        b'e' => &[&[4, 44, 43, 32, 12, 3, 5, 16, 36]],
        b'f' => &[&[40, 30, 21, 26], &[12, 42]],
        b'm' => &[&[6, 2, 32, 43, 46], &[22, 26]],
        b'o' => &[&[12, 3, 5, 16, 36, 45, 43, 32, 12]],
        b'p' => &[&[8, 2, 32, 43, 45, 36, 6]],
        b'r' => &[&[2, 6], &[4, 22, 32, 43]],
        b'y' => &[&[2, 5, 16, 46], &[42, 47, 38, 18]],
        b'=' => &[&[2, 42], &[4, 44]],
        b'"' => &[&[10, 11], &[30, 31]],
        _ => return None,
    })
}

/// Writes `text` in characters of one width, from the middle of its left end.
pub fn write(canvas: &mut Canvas, text: &[u8], at: Point, pitch: i32, color: Color) {
    for (&character, index) in text.iter().zip(0..) {
        let corner = at.offset(index * ADVANCE * pitch, -7 * pitch / 2);
        let dot = |it: u8| corner.offset(i32::from(it / 10) * pitch, i32::from(it % 10) * pitch);
        let Some(strokes) = strokes(character) else {
            let middle = Point::new(corner.x + 5 * pitch / 2, at.y);
            canvas.text([character], middle, TextStyle::new(pitch, color));
            continue;
        };
        for ends in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
            let [from, to] = [ends[0], ends[1]].map(|it| dot(it).offset(pitch / 2, pitch / 2));
            canvas.line(from, to, pitch + pitch / 4, color);
        }
    }
}
