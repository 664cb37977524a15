//! The frame being drawn: clipping, filled rows and sprites.

use core::ops::Range;

use crate::resources::Run;
use crate::{Color, Point, Rect, Resources, Sprite};

/// The frame that a game draws on, in pixels. Whatever falls outside it is cut off.
///
/// It starts with the remains of earlier frames, so a game covers all of it each time.
#[derive(Debug)]
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    /// The words from one row to the next.
    stride: usize,
    /// The first of `pixels`. Only a canvas that reaches beyond the bitmap hides any before it.
    #[cfg(feature = "bitmap")]
    pub(super) corner: Point,
    pub(in crate::graphics) width: i32,
    height: i32,
    pub(in crate::graphics) blends: bool,
    pub(in crate::graphics) resources: &'a Resources<'a>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        pixels: &'a mut [u32],
        stride: usize,
        [width, height]: [i32; 2],
        blends: bool,
        resources: &'a Resources<'a>,
    ) -> Self {
        Self {
            pixels,
            stride,
            #[cfg(feature = "bitmap")]
            corner: Point::default(),
            width,
            height,
            blends,
            resources,
        }
    }

    #[inline(always)]
    pub(super) fn corner(&self) -> Point {
        #[cfg(feature = "bitmap")]
        return self.corner;
        #[cfg(not(feature = "bitmap"))]
        Point::new(0, 0)
    }

    /// Fills `rect`.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        for y in self.visible_rows(rect.y..rect.y + rect.height) {
            self.span(rect.x..rect.x + rect.width, y, color);
        }
    }

    /// Fills `rect` with opaque colours that change evenly from its `top` row to its `bottom` one.
    pub fn gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        for y in self.visible_rows(rect.y..rect.y + rect.height) {
            let share = (y - rect.y) * 255 / (rect.height - 1).max(1);
            self.span(rect.x..rect.x + rect.width, y, bottom.with_alpha(share as u8).over(top));
        }
    }

    /// Draws `sprite` with its anchor at `at`. One that is not loaded draws nothing.
    pub fn sprite(&mut self, sprite: Sprite, at: Point) {
        let Some((anchor, mirrored, runs)) = self.resources.arena.runs(sprite) else { return };
        for run @ Run { start, length, .. } in runs {
            let (offset, length) = (start.x - anchor.x, length as i32);
            let left = if mirrored { at.x - offset - length } else { at.x + offset };
            let hidden = (self.corner().x - left).max(0) as usize;
            let row = self.row(left..left + length, at.y + start.y - anchor.y);
            if !row.is_empty() {
                blit(row, &run, hidden, mirrored, sprite.dye);
            }
        }
    }

    /// Fills `columns` of row `y`.
    pub(super) fn span(&mut self, columns: Range<i32>, y: i32, color: Color) {
        let alpha = if self.blends { color.alpha() } else { color.alpha() / 128 * 255 };
        let row = self.row(columns, y);
        match alpha {
            0 => {}
            255 => fill(row, color.0),
            _ => row.iter_mut().for_each(|pixel| *pixel = color.over(Color(*pixel)).0),
        }
    }

    pub(super) fn visible_rows(&self, rows: Range<i32>) -> Range<i32> {
        rows.start.max(0)..rows.end.min(self.height)
    }

    /// The visible part of `columns` in row `y`, for effects of the game's own. A pixel's low 24
    /// bits are `0xRRGGBB`.
    pub fn row(&mut self, columns: Range<i32>, y: i32) -> &mut [u32] {
        let corner = self.corner();
        let (left, right) = (columns.start.max(corner.x), columns.end.min(self.width));
        if left >= right || y < corner.y || y >= self.height {
            return &mut [];
        }
        let start = (y - corner.y) as usize * self.stride;
        &mut self.pixels[start + (left - corner.x) as usize..start + (right - corner.x) as usize]
    }
}

/// A build for size stores one pixel at a time. Copying what is already filled is far quicker.
fn fill(row: &mut [u32], pixel: u32) {
    let mut filled = row.len().min(16);
    row[..filled].fill(pixel);
    while filled < row.len() {
        row.copy_within(..filled.min(row.len() - filled), filled);
        filled *= 2;
    }
}

/// Draws a run over `row`, leaving out the `hidden` pixels that fell off the frame's left edge.
fn blit(row: &mut [u32], run: &Run, hidden: usize, mirrored: bool, dye: Color) {
    let is_dyed = dye != Color::UNDYED;
    if !mirrored
        && !is_dyed
        && let Some(pixels) = run.solid()
    {
        return row.copy_from_slice(&pixels[hidden..][..row.len()]);
    }
    for (index, pixel) in (hidden..).zip(row) {
        let source = Color(run.pixel(if mirrored { run.length - 1 - index } else { index }));
        let source = if is_dyed { source.dyed(dye) } else { source };
        *pixel = if source.alpha() == 255 { source } else { source.over(Color(*pixel)) }.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::pack::Device;
    use crate::testing::{ARROW, DOT, device, sketch};

    #[test]
    fn the_nearest_view_is_drawn_and_a_missing_one_is_mirrored() {
        use crate::testing::NEEDLE;
        let drawn =
            |sprite| sketch(&device(4, 2), |canvas| canvas.sprite(sprite, Point::new(2, 0)));
        assert_eq!(drawn(NEEDLE.facing(-20)), [".#..", "...."]);
        assert_eq!(drawn(NEEDLE.facing(70)), ["....", "..#."]);
        assert_eq!(drawn(NEEDLE.facing(70).frame(1)), ["....", "...#"]);
        assert_eq!(drawn(NEEDLE.facing(-90).frame(3)), ["....", "#..."]);
    }

    #[test]
    fn a_sprite_lands_on_its_anchor_and_mirrors_about_it() {
        let drawn = |sprite| sketch(&device(6, 2), |c| c.sprite(sprite, Point::new(3, 2)));
        assert_eq!(drawn(ARROW), ["..#...", "..##+#"]);
        assert_eq!(drawn(ARROW.mirrored(true)), ["...#..", "#+##.."]);
    }

    #[test]
    fn frames_wrap_around_and_may_be_clear() {
        let drawn =
            |frame| sketch(&device(4, 2), |c| c.sprite(ARROW.frame(frame), Point::new(1, 2)));
        assert_eq!(drawn(1), ["....", "..#."]);
        assert_eq!(drawn(2), ["....", "...."]);
        assert_eq!([drawn(3), drawn(-2)], [drawn(0), drawn(1)]);
    }

    #[test]
    fn a_screen_that_cannot_blend_draws_all_or_nothing() {
        let picture = sketch(&Device { abilities: 0, ..device(4, 3) }, |canvas| {
            canvas.sprite(ARROW, Point::new(1, 2));
            canvas.rect(Rect::new(0, 2, 2, 1), Color::WHITE.with_alpha(127));
            canvas.rect(Rect::new(2, 2, 2, 1), Color::WHITE.with_alpha(128));
        });
        assert_eq!(picture, ["#...", "####", "..##"]);
    }

    #[test]
    fn a_missing_sprite_draws_nothing() {
        let picture = sketch(&device(2, 1), |canvas| {
            canvas.sprite(Sprite::new(99), Point::new(0, 0));
            canvas.tile(Sprite::new(99), Point::new(0, 0));
        });
        assert_eq!(picture, [".."]);
    }

    #[test]
    fn tiles_reach_both_edges_from_anywhere() {
        let picture = sketch(&device(9, 3), |canvas| {
            canvas.tile(ARROW, Point::new(-397, 2));
            canvas.tile(DOT, Point::new(1000, 2));
        });
        assert_eq!(picture, ["..#...#..", "+###+###+", "#########"]);
    }

    #[test]
    fn a_gradient_ends_on_its_two_colours() {
        let fade = |c: &mut Canvas| c.gradient(Rect::new(0, 0, 1, 3), Color::BLACK, Color::WHITE);
        assert_eq!(sketch(&device(1, 3), fade), [".", "+", "#"]);
    }

    #[test]
    fn clipping_only_cuts_off() {
        let mut rng = Rng::new(1);
        for _ in 0..300 {
            let at = Point::new(rng.range(-6..11), rng.range(-6..11));
            let (mirrored, shape) = (rng.one_in(2), rng.range(0..4));
            let draw = |canvas: &mut Canvas, at: Point| match shape {
                0 => canvas.sprite(ARROW.mirrored(mirrored), at),
                1 => canvas.circle(at, 3, Color::WHITE),
                2 => canvas.line(at, at.offset(4, -3), 2, Color::WHITE),
                _ => canvas.rect(Rect::around(at, 3, 4), Color::WHITE),
            };
            let small = sketch(&device(5, 5), |canvas| draw(canvas, at));
            let large = sketch(&device(25, 25), |canvas| draw(canvas, at.offset(10, 10)));
            assert!(large[10..15].iter().map(|row| &row[10..15]).eq(&small), "{shape} at {at:?}");
        }
    }
}
