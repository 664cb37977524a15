//! The one shape that everything has: a turned box with round corners.

use dropfit_engine::{Fixed, Vector};

/// All points within `radius` of a box. A ball is a box of no size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    half: Vector,
    radius: Fixed,
    /// Where its top faces.
    pub up: Vector,
    /// Half the size of the upright box that holds it.
    pub extent: Vector,
}

/// How two shapes overlap.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The shortest way out.
    pub normal: Vector,
    /// The length of that way.
    pub depth: Fixed,
}

impl Shape {
    /// One whose box reaches `half` from its middle, before it is turned by `degrees` clockwise.
    pub fn new(half: Vector, radius: Fixed, degrees: i32) -> Self {
        let up = Vector::heading(degrees);
        let (sin, cos) = (up.x.abs(), up.y.abs());
        let extent = Vector {
            x: half.dot(Vector { x: cos, y: sin }) + radius,
            y: half.dot(Vector { x: sin, y: cos }) + radius,
        };
        Self { half, radius, up, extent }
    }

    /// Whether its corners are not rounded.
    pub fn is_sharp(&self) -> bool {
        self.radius == Fixed::ZERO
    }

    /// Whether an upright square `body`, whose middle is `offset` from this one's, may touch it.
    /// Most do not, and this tells so with no multiplication.
    #[inline(always)]
    pub fn is_near(&self, body: &Self, offset: Vector) -> bool {
        offset.x.abs() < self.extent.x + body.extent.x
            && offset.y.abs() < self.extent.y + body.extent.y
    }

    /// How such a body overlaps it, if it does.
    #[inline(never)]
    pub fn contact(&self, body: &Self, offset: Vector) -> Option<Contact> {
        // Growing this shape by the body leaves a point to be tested against it.
        let growth = body.half.x * (self.up.x.abs() + self.up.y.abs());
        let radius = self.radius + body.radius;
        let (across, down) = (offset.dot(self.up.right()), -offset.dot(self.up));
        let x = across.abs() - self.half.x - growth;
        let y = down.abs() - self.half.y - growth;
        let (mut normal, distance) = if x > Fixed::ZERO && y > Fixed::ZERO {
            Vector { x, y }.split()
        } else if x > y {
            (Vector::int(1, 0), x)
        } else {
            (Vector::int(0, 1), y)
        };
        if across < Fixed::ZERO {
            normal.x = -normal.x;
        }
        if down < Fixed::ZERO {
            normal.y = -normal.y;
        }
        (distance < radius)
            .then(|| Contact { normal: normal.turned(self.up), depth: radius - distance })
    }
}
