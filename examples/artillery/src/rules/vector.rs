//! Places and speeds that are finer than a cell.

use core::ops::{Add, AddAssign, Div, Mul, Sub};

use dropfit_engine::{Fixed, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: Fixed,
    pub y: Fixed,
}

impl Vector {
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The unit vector that is so many degrees clockwise from up.
    pub fn heading(degrees: i32) -> Self {
        let turns = Fixed::ratio(degrees, 360);
        Self::new(turns.sin(), -turns.cos())
    }

    /// The inverse of [`heading`](Self::heading), from 0 to 360.
    pub fn degrees(self) -> i32 {
        Fixed::angle(-self.y, self.x).of(360)
    }

    pub fn cell(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    pub fn length(self) -> Fixed {
        Fixed::length(self.x, self.y)
    }

    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y
    }

    /// Into how many parts to cut this move, so that none jumps over a cell.
    pub fn parts(self) -> i32 {
        self.x.abs().max(self.y.abs()).floor() + 1
    }
}

/// The distance between two cells, at most 12% too long. It spares a handset a square root.
pub fn distance(from: Point, to: Point) -> i32 {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    across.max(down) + across.min(down) / 2
}

impl From<Point> for Vector {
    fn from(cell: Point) -> Self {
        Self::new(Fixed::int(cell.x), Fixed::int(cell.y))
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
