//! Round shapes: lines, circles and boxes with round corners.
//!
//! Each is the set of points within a radius of something simple. Lengths here are in half pixels,
//! so that both the centre and the corner of a pixel are whole numbers.

use crate::{Canvas, Color, Point, Rect};

/// Squared distances are kept in sixteenths.
const FINE: i32 = 16;

/// What to draw the points near a shape's skeleton with.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    /// In half pixels, which makes it the width in pixels too.
    pub radius: i32,
    pub color: Color,
    /// Whether edge pixels are blended by how much of them is covered.
    pub smooth: bool,
}

impl Pen {
    /// For a pixel whose centre is at the given squared distance from the skeleton.
    fn alpha(&self, distance_squared: i64) -> u8 {
        // Coverage falls from 1 to 0 across the pixel that straddles the edge. Taking it as linear
        // in the squared distance is close enough, and needs no root.
        let outer = self.radius + i32::from(self.smooth);
        let depth = i64::from(outer * outer) * i64::from(FINE) - distance_squared;
        if depth <= 0 {
            return 0;
        }
        let ramp = if self.smooth { (4 * self.radius * FINE).max(1) } else { 1 };
        (i32::from(self.color.alpha()) * depth.min(ramp.into()) as i32 / ramp) as u8
    }
}

impl Canvas<'_> {
    /// Draws a line with round ends between the centres of two pixels.
    pub fn line(&mut self, from: Point, to: Point, width: i32, color: Color) {
        let center = |pixel: Point| Point::new(2 * pixel.x + 1, 2 * pixel.y + 1);
        self.stroke(center(from), center(to), Pen { radius: width, color, smooth: self.blends });
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: Point, radius: i32, color: Color) {
        self.round_rect(Rect::around(center, 2 * radius, 2 * radius), radius, color);
    }

    /// Fills `rect` but for its corners, which get `radius`, or as much of it as there is room for.
    pub fn round_rect(&mut self, rect: Rect, radius: i32, color: Color) {
        let radius = radius.min(rect.width / 2).min(rect.height / 2);
        let pen = Pen { radius: 2 * radius, color, smooth: self.blends };
        let (right, bottom) = (rect.x + rect.width, rect.y + rect.height);
        for y in self.visible_rows(rect.y..bottom) {
            let from_edge = (y - rect.y).min(bottom - 1 - y);
            let dy = 2 * (radius - from_edge) - 1;
            // Only the pixels that the edge passes through are drawn one by one.
            let mut inset = 0;
            while dy > 0 && inset < radius {
                let dx = 2 * (radius - inset) - 1;
                let alpha = pen.alpha(i64::from(dx * dx + dy * dy) * i64::from(FINE));
                if alpha == color.alpha() {
                    break;
                }
                self.plot(rect.x + inset, y, color.with_alpha(alpha));
                self.plot(right - 1 - inset, y, color.with_alpha(alpha));
                inset += 1;
            }
            self.span(rect.x + inset..right - inset, y, color);
        }
    }

    /// Draws the pixels near the segment between two points that are given in half pixels.
    pub(super) fn stroke(&mut self, from: Point, to: Point, pen: Pen) {
        let reach = |a: i32, b: i32| (a.min(b) - pen.radius) >> 1..(a.max(b) + pen.radius + 1) >> 1;
        let (dx, dy) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        let length_squared = dx * dx + dy * dy;
        for y in self.visible_rows(reach(from.y, to.y)) {
            for x in reach(from.x, to.x) {
                let (px, py) = (i64::from(2 * x + 1 - from.x), i64::from(2 * y + 1 - from.y));
                let along = px * dx + py * dy;
                let distance_squared = if along <= 0 {
                    (px * px + py * py) * i64::from(FINE)
                } else if along >= length_squared {
                    ((px - dx) * (px - dx) + (py - dy) * (py - dy)) * i64::from(FINE)
                } else {
                    let across = px * dy - py * dx;
                    across * across * i64::from(FINE) / length_squared
                };
                self.plot(x, y, pen.color.with_alpha(pen.alpha(distance_squared)));
            }
        }
    }

    fn plot(&mut self, x: i32, y: i32, color: Color) {
        if color.alpha() > 0 {
            self.span(x..x + 1, y, color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::Device;
    use crate::testing::{device, sketch};

    #[test]
    fn a_circle_is_smooth_only_where_the_screen_blends() {
        let circle = |canvas: &mut Canvas| canvas.circle(Point::new(2, 2), 2, Color::WHITE);
        assert_eq!(sketch(&device(4, 4), circle), ["++++", "+##+", "+##+", "++++"]);
        let binary = Device { abilities: 0, ..device(4, 4) };
        assert_eq!(sketch(&binary, circle), [".##.", "####", "####", ".##."]);
    }

    #[test]
    fn a_thin_line_is_one_pixel_wide() {
        let picture = sketch(&Device { abilities: 0, ..device(5, 3) }, |canvas| {
            canvas.line(Point::new(0, 0), Point::new(2, 2), 1, Color::WHITE);
            canvas.line(Point::new(4, 2), Point::new(4, 1), 1, Color::WHITE);
        });
        assert_eq!(picture, ["#....", ".#..#", "..#.#"]);
    }
}
