//! The rope: a pendulum that reels itself in.

use dropfit_engine::{Fixed, Point, Vector};

use super::{Ground, WIDTH};

const REACH: i32 = 150;
const SHORTEST: Fixed = Fixed::int(18);
const REEL: Fixed = Fixed::percent(90);
/// The most by which it can be stretched. It slips instead, when its digger is stuck.
const STRETCH: Fixed = Fixed::int(8);

#[derive(Clone, Copy, Debug)]
pub struct Rope {
    pub hook: Point,
    length: Fixed,
}

impl Rope {
    /// Hooks the first ground along a unit vector, if there is any within reach.
    pub fn throw(ground: &Ground, from: Vector, heading: Vector) -> Option<Self> {
        let mut tip = from;
        let length = (1..REACH).find(|_| {
            tip += heading;
            !ground.is_air(tip.floor())
        })?;
        let hook = tip.floor();
        (0..WIDTH).contains(&hook.x).then_some(Self { hook, length: Fixed::int(length) })
    }

    /// What it adds in one step to the `velocity` of a body at `place`.
    pub fn pull(&mut self, place: Vector, velocity: Vector) -> Vector {
        let line = Vector::from(self.hook) - place;
        let span = line.length();
        self.length = (self.length - REEL).max(span - STRETCH).max(SHORTEST);
        if span <= self.length {
            return Vector::ZERO;
        }
        let inwards = line * (Fixed::ONE / span);
        inwards * ((span - self.length) / 4 - velocity.dot(inwards)).max(Fixed::ZERO)
    }
}
