//! Places, speeds and directions in fixed point.

use core::ops::{Add, AddAssign, Div, Mul, Sub};

use crate::{Fixed, Point};

/// A place, a speed or a direction, with the same axes as the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    /// To the right.
    pub x: Fixed,
    /// Downwards.
    pub y: Fixed,
}

impl Vector {
    /// No distance at all.
    pub const ZERO: Self = Self::int(0, 0);

    /// So far to the right and down.
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// One of whole numbers.
    pub const fn int(x: i32, y: i32) -> Self {
        Self::new(Fixed::int(x), Fixed::int(y))
    }

    /// The unit vector that is so many degrees clockwise from up, as [`Sprite::facing`] counts them.
    ///
    /// [`Sprite::facing`]: crate::Sprite::facing
    pub fn heading(degrees: i32) -> Self {
        let turns = Fixed::ratio(degrees, 360);
        Self::new(turns.sin(), -turns.cos())
    }

    /// The inverse of [`heading`](Self::heading), from 0 to 360.
    pub fn degrees(self) -> i32 {
        Fixed::angle(-self.y, self.x).of(360)
    }

    /// The pixel or the cell that it lies in.
    pub fn floor(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    /// Its length.
    pub fn length(self) -> Fixed {
        Fixed::length(self.x, self.y)
    }

    /// The longer of its two sides, which takes no square root.
    pub fn longer_side(self) -> Fixed {
        self.x.abs().max(self.y.abs())
    }

    /// Its direction as a unit vector, and its length. With no length, it points up.
    pub fn split(self) -> (Self, Fixed) {
        match self.length() {
            Fixed::ZERO => (Self::int(0, -1), Fixed::ZERO),
            length => (Self::new(self.x / length, self.y / length), length),
        }
    }

    /// The dot product: how far it reaches along `other`, if that is a unit vector.
    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y
    }

    /// This vector after a quarter turn clockwise.
    pub fn right(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// This vector, turned as far as the unit vector `up` is turned from straight up.
    pub fn turned(self, up: Self) -> Self {
        up.right() * self.x - up * self.y
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self::int(point.x, point.y)
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<Fixed> for Vector {
    type Output = Self;
    fn mul(self, factor: Fixed) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<i32> for Vector {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_go_clockwise_from_up_and_come_back_as_degrees() {
        assert_eq!([0, 90].map(Vector::heading), [Vector::int(0, -1), Vector::int(1, 0)]);
        assert!((0..360).all(|degrees| Vector::heading(degrees).degrees() == degrees));
        assert_eq!(Vector::int(3, -4).turned(Vector::heading(90)), Vector::int(4, 3));
    }

    #[test]
    fn it_splits_into_a_direction_and_a_length() {
        assert_eq!(Vector::int(-7, 0).split(), (Vector::int(-1, 0), Fixed::int(7)));
        assert_eq!(Vector::ZERO.split(), (Vector::int(0, -1), Fixed::ZERO));
        assert_eq!((Vector::int(-1, 3) / 2).floor(), Point::new(-1, 1));
    }
}
