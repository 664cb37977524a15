//! Text in a game's own letters, which are the frames of a sprite.

use core::ops::Range;

use crate::{Align, Canvas, Point, Sprite};

/// An alphabet that is drawn as art. Each letter is as wide as its pixels, but every digit takes
/// the room of `0`, so that a running clock stands still.
///
/// ```
/// # use dropfit_engine::{Align, Canvas, Lettering, Point, Sprite};
/// # const LETTERS: Sprite = Sprite::new(0);
/// const SCORE: Lettering = Lettering { sprite: LETTERS, characters: b"0123456789", spacing: 5 };
///
/// fn draw(canvas: &mut Canvas) {
///     canvas.letters("250", Point::new(8, 20), SCORE, Align::Left);
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    /// Has a frame for each character. If it is [dyed](Sprite::dyed), so is the text.
    pub sprite: Sprite,
    /// In the order of the frames. A space needs none, and is a third of the sprite's height.
    pub characters: &'static [u8],
    /// The gap between letters, in percent of the sprite's height. Below 0 they overlap.
    pub spacing: i32,
}

/// The columns that a letter covers when it is drawn at the origin, and the room that it takes.
struct Letter {
    sprite: Option<Sprite>,
    columns: Range<i32>,
    width: i32,
}

impl Canvas<'_> {
    /// The width and height of `text`. It is `None` if the lettering is not loaded or lacks one of
    /// the characters, so that a game can fall back on [`text`](Self::text).
    pub fn letters_size(&self, text: impl AsRef<[u8]>, lettering: Lettering) -> Option<[i32; 2]> {
        let height = self.resources.bounds(lettering.sprite).height;
        let gap = height * lettering.spacing / 100;
        let mut width = -gap;
        for &character in text.as_ref() {
            width += self.letter(character, lettering, height)?.width + gap;
        }
        (height > 0).then_some([if text.as_ref().is_empty() { 0 } else { width }, height])
    }

    /// Draws one line, half above `at` and half below, unless it has no [size](Self::letters_size).
    pub fn letters(
        &mut self,
        text: impl AsRef<[u8]>,
        at: Point,
        lettering: Lettering,
        align: Align,
    ) {
        let Some([width, height]) = self.letters_size(&text, lettering) else { return };
        let top = self.resources.bounds(lettering.sprite).y;
        let mut pen = at.offset(-width * align as i32 / 2, -top - height / 2);
        for &character in text.as_ref() {
            let Some(Letter { sprite, columns, width }) = self.letter(character, lettering, height)
            else {
                continue;
            };
            if let Some(sprite) = sprite {
                self.sprite(
                    sprite,
                    pen.offset((width - columns.len() as i32) / 2 - columns.start, 0),
                );
            }
            pen.x += width + height * lettering.spacing / 100;
        }
    }

    fn letter(&self, character: u8, lettering: Lettering, height: i32) -> Option<Letter> {
        let find = |character| {
            let frame = lettering.characters.iter().position(|&it| it == character)?;
            let sprite = lettering.sprite.frame(frame as i32);
            Some((sprite, self.resources.arena.columns(sprite)?))
        };
        if character == b' ' {
            return Some(Letter { sprite: None, columns: 0..0, width: height / 3 });
        }
        let (sprite, columns) = find(character)?;
        let zero = character.is_ascii_digit().then(|| find(b'0')).flatten();
        let width = zero.map_or(columns.len(), |(_, zero)| zero.len()) as i32;
        Some(Letter { sprite: Some(sprite), columns, width })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{ARROW, device, sketch};

    /// A shape of four columns, and a single pixel.
    const WORDS: Lettering = Lettering { sprite: ARROW, characters: b"A.", spacing: 50 };

    #[test]
    fn each_letter_is_as_wide_as_its_pixels_and_either_end_can_lie_at_the_point() {
        for (align, x) in [(Align::Left, 0), (Align::Center, 4), (Align::Right, 8)] {
            let picture =
                sketch(&device(8, 2), |it| it.letters(".A.", Point::new(x, 1), WORDS, align));
            assert_eq!(picture, ["..#.....", "#.##+#.#"]);
        }
    }

    #[test]
    fn every_digit_takes_the_room_of_zero() {
        let digits = Lettering { characters: b"01", ..WORDS };
        let picture =
            sketch(&device(9, 2), |it| it.letters("10", Point::new(0, 1), digits, Align::Left));
        assert_eq!(picture, [".....#...", ".#...##+#"]);
    }

    #[test]
    fn text_that_cannot_be_drawn_whole_has_no_size_and_is_left_out() {
        let unloaded = Lettering { sprite: Sprite::new(99), ..WORDS };
        let picture = sketch(&device(4, 2), |canvas| {
            let sizes = ["", "A", "A A", "AB"].map(|text| canvas.letters_size(text, WORDS));
            assert_eq!(sizes, [Some([0, 2]), Some([4, 2]), Some([10, 2]), None]);
            assert_eq!(canvas.letters_size(" ", unloaded), None);
            canvas.letters("AB", Point::new(0, 1), WORDS, Align::Left);
        });
        assert_eq!(picture, ["....", "...."]);
    }
}
