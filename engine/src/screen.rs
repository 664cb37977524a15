//! Places on the screen. Drawing is in pixels; relative and world coordinates convert to them.

use crate::Fixed;
use crate::pack::Device;

/// A pixel of the frame, counted right and down from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Point {
    /// The pixel in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point so far to the right and down from this one.
    pub const fn offset(self, right: i32, down: i32) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    /// The point `distance` away, in the direction that is so many `turns` clockwise from up.
    pub const fn towards(self, turns: Fixed, distance: i32) -> Self {
        self.offset(turns.sin().of(distance), -turns.cos().of(distance))
    }
}

/// A box of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// Its number of columns.
    pub width: i32,
    /// Its number of rows.
    pub height: i32,
}

impl Rect {
    /// The box whose top left pixel is in column `x` of row `y`.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The box of this size whose centre is `center`.
    pub const fn around(center: Point, width: i32, height: i32) -> Self {
        Self::new(center.x - width / 2, center.y - height / 2, width, height)
    }

    /// The pixel in the middle.
    pub const fn center(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// This box with `margin` added on every side.
    pub const fn grown(self, margin: i32) -> Self {
        let Self { x, y, width, height } = self;
        Self::new(x - margin, y - margin, width + 2 * margin, height + 2 * margin)
    }

    /// Whether `point` is one of its pixels.
    pub fn contains(self, point: Point) -> bool {
        (0..self.width).contains(&(point.x - self.x))
            && (0..self.height).contains(&(point.y - self.y))
    }
}

/// The frame that the game draws: its size, and the scale of the art in this package.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
    scale: Fixed,
}

impl Screen {
    pub(crate) fn new(device: &Device) -> Self {
        Self {
            width: device.width.div_ceil(device.zoom) as i32,
            height: device.height.div_ceil(device.zoom) as i32,
            scale: Fixed::ratio(device.class_side as i32, device.art_side as i32),
        }
    }

    /// The whole frame.
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// A length in world units, which are the pixels of the source art, in this frame's pixels.
    pub const fn px(&self, units: i32) -> i32 {
        self.scale.of(units)
    }

    /// Like [`px`](Self::px), but at least 1, for a thing that must not vanish or be divided by.
    pub fn size(&self, units: i32) -> i32 {
        self.px(units).max(1)
    }

    /// The place at relative coordinates: -1 to 1 on each axis, from the centre, with `y` up.
    pub fn at(&self, x: Fixed, y: Fixed) -> Point {
        Point::new((Fixed::ONE + x).of(self.width) / 2, (Fixed::ONE - y).of(self.height) / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::device;

    #[test]
    fn world_units_follow_the_class() {
        let screen = Screen::new(&Device { class_side: 128, art_side: 480, ..device(128, 160) });
        assert_eq!([480, 144, 1, -480].map(|units| screen.px(units)), [128, 38, 0, -128]);
        assert_eq!(screen.size(1), 1);
    }

    #[test]
    fn relative_coordinates_span_any_shape() {
        let screen = Screen::new(&device(200, 50));
        assert_eq!(screen.at(-Fixed::ONE, Fixed::ONE), Point::new(0, 0));
        assert_eq!(screen.at(Fixed::ZERO, Fixed::ZERO), screen.bounds().center());
        assert_eq!(screen.at(Fixed::ONE, -Fixed::ONE), Point::new(200, 50));
    }

    #[test]
    fn a_zoomed_frame_covers_the_whole_screen() {
        let screen = Screen::new(&Device { zoom: 2, ..device(1001, 1000) });
        assert_eq!((screen.width, screen.height), (501, 500));
    }
}
