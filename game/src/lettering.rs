//! The game's own letters. They come in four sizes, and stand in for the engine's font wherever one
//! of them is about as large as the text that was asked for.

use dropfit_engine::{Canvas, Lettering, Point, TextStyle};

use crate::art::lettering::{BODY, CALL, COUNTDOWN, HEADING};

const CHARACTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?-+<>";
/// Gold with a cap of snow, as in the logo, from the largest. Neighbours share their outline.
const OUTLINED: [Lettering; 3] = [
    Lettering { sprite: COUNTDOWN, characters: b"123GO!FINSH", spacing: -6 },
    Lettering { sprite: HEADING, characters: CHARACTERS, spacing: -6 },
    Lettering { sprite: CALL, characters: CHARACTERS, spacing: -6 },
];

/// Letters that are fewer pixels high than this are a blur, where the engine's font is crisp.
const LEAST_HEIGHT: i32 = 15;
/// The most of the font's dots that a letter's frame may be high.
const MOST_DOTS: i32 = 12;

/// Draws `text` as [`Canvas::text`] would, and returns whether any of the sizes was fit for that.
pub fn draw(canvas: &mut Canvas, text: &[u8], at: Point, style: TextStyle) -> bool {
    let body = [Lettering { sprite: BODY.dyed(style.color), characters: CHARACTERS, spacing: 7 }];
    let sizes: &[Lettering] = if style.outline.is_some() { &OUTLINED } else { &body };
    let room = style.width(text) + 3 * style.pitch;
    let heights = LEAST_HEIGHT..=MOST_DOTS * style.pitch;
    let is_fit = |[width, height]: [i32; 2]| width <= room && heights.contains(&height);
    let fit = sizes.iter().find(|it| canvas.letters_size(text, **it).is_some_and(is_fit));
    fit.inspect(|it| canvas.letters(text, at, **it, style.align)).is_some()
}
