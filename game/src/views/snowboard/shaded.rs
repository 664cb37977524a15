//! The ground with light and shade: rounded banks, smooth edges and chequered lines.

use dropfit_engine::{Canvas, Color, Fixed, Rect};

use super::course::{BAND, DYE, FOOT, GROOMED, POWDER};
use super::slope::{FINISH, Slope};
use crate::rules::snowboard::{HALF_WIDTH, middle};
use crate::theme;

/// The squares across the start and the finish line.
const SQUARES: i32 = 12;

/// Paints the ground, covering all that lies below the summit.
pub fn paint(canvas: &mut Canvas, slope: &Slope) {
    for y in slope.stage.horizon.max(0)..slope.stage.screen.height {
        paint_row(canvas, slope, y);
    }
    chequered_line(canvas, slope, Fixed::ONE);
    chequered_line(canvas, slope, FINISH);
}

/// Paints a row as strips from left to right, blending the pixel in which two of them meet.
fn paint_row(canvas: &mut Canvas, slope: &Slope, y: i32) {
    /// Edges are placed to this fraction of a pixel, which makes the remainder an alpha.
    const FINE: i32 = 256;

    let distance = slope.distance(y);
    // Each band reaches into the next in an arc, which makes the course look hollow.
    let band = (distance / BAND).of(1);
    let arc = ((distance / BAND - Fixed::int(band) + Fixed::percent(50)) / 4).cos().of(FOOT);
    let [this, next] = [band, band + 1].map(|band| GROOMED[band as usize % 2]);
    // Each strip's right edge, in centimetres from the middle. The light comes from the left.
    let strips = [
        (-FOOT - 172, POWDER),
        (-FOOT - 136, Color::rgb(0xea_f4fe)),
        (-FOOT - 96, Color::WHITE),
        (-FOOT - 62, Color::rgb(0xb4_d4f6)),
        (-FOOT - 26, Color::rgb(0x8f_bdf0)),
        (-FOOT, DYE),
        (-arc, next),
        (arc, this),
        (FOOT, next),
        (FOOT + 26, DYE),
        (FOOT + 62, Color::rgb(0xb4_d8fa)),
        (FOOT + 96, Color::rgb(0xd9_eeff)),
        (FOOT + 136, Color::WHITE),
        (FOOT + 172, Color::rgb(0xb4_cff0)),
        (FOOT * 30, POWDER),
    ];
    let (middle, mut left) = (middle(distance), -FINE);
    for (edge, color) in strips {
        let right = slope.column(middle + Fixed::percent(edge)).of(FINE);
        let cut = left.div_euclid(FINE);
        canvas.rect(Rect::new(cut, y, 1, 1), color.with_alpha(!left as u8));
        canvas.rect(Rect::new(cut + 1, y, right.div_euclid(FINE) - cut, 1), color);
        left = right;
    }
}

/// Paints two rows of squares from bank to bank, which meet at `distance`.
fn chequered_line(canvas: &mut Canvas, slope: &Slope, distance: Fixed) {
    const SQUARE: Fixed = Fixed::percent(2 * FOOT / SQUARES);
    let depth = slope.stage.screen.size(11);
    for square in 0..SQUARES {
        let corner = slope.beside(distance, SQUARE * square - HALF_WIDTH);
        let width = slope.beside(distance, SQUARE * (square + 1) - HALF_WIDTH).x - corner.x;
        canvas.rect(Rect::new(corner.x, corner.y - square % 2 * depth, width, depth), theme::INK);
    }
}
