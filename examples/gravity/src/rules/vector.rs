//! Places and speeds in a level.

use core::ops::{Add, Mul, Sub};

use dropfit_engine::Fixed;

/// A place, a speed or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    /// To the right.
    pub x: Fixed,
    /// Downwards.
    pub y: Fixed,
}

impl Vector {
    /// One of whole numbers.
    pub const fn int(x: i32, y: i32) -> Self {
        Self { x: Fixed::int(x), y: Fixed::int(y) }
    }

    /// The unit vector that points so many degrees clockwise from up.
    pub fn heading(degrees: i32) -> Self {
        let turns = Fixed::ratio(degrees, 360);
        Self { x: turns.sin(), y: -turns.cos() }
    }

    /// How far it reaches along the unit vector `other`.
    #[inline(never)]
    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y
    }

    /// This vector after a quarter turn clockwise.
    pub fn right(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// This vector, turned as far as the unit vector `up` is turned from straight up.
    #[inline(never)]
    pub fn turned(self, up: Self) -> Self {
        up.right() * self.x - up * self.y
    }

    /// Its direction and its length. With no length, it points up.
    pub fn split(self) -> (Self, Fixed) {
        match Fixed::length(self.x, self.y) {
            Fixed::ZERO => (Self::int(0, -1), Fixed::ZERO),
            length => (Self { x: self.x / length, y: self.y / length }, length),
        }
    }

    /// Whether it is shorter than `reach` on both axes.
    pub fn is_within(self, reach: Fixed) -> bool {
        self.x.abs() < reach && self.y.abs() < reach
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Fixed> for Vector {
    type Output = Self;
    #[inline(never)]
    fn mul(self, factor: Fixed) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
