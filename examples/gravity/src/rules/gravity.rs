//! The only thing that the player steers.

use dropfit_engine::{Fixed, Vector};

const UP: i32 = 0;
const DOWN: i32 = 180;

/// What the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the sides of the screen")]
pub enum Side {
    Up,
    Right,
    Down,
    Left,
}

impl Side {
    /// Clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];
}

/// What a [`Side`] does to gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steering {
    /// It pulls towards that side.
    #[default]
    Sides,
    /// It pulls only up or down. Left and right swap the two.
    Flip,
    /// It pulls down, or leans by the law's angle to the left or the right.
    Lean,
    /// Left and right turn it by the law's angle, as often as they are pressed.
    Wheel,
    /// Down is towards the level's middle and up is away from it. Left and right lean.
    Planet,
}

/// A level's own kind of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Law {
    /// How it is steered.
    pub steering: Steering,
    /// In degrees, for the kinds of steering that have one.
    pub angle: i32,
    /// The speed that it adds in a tick.
    pub strength: Fixed,
    /// The share of its speed that a body loses in a tick.
    pub drag: Fixed,
    /// The steps after which it pulls down again, or 0 if it stays.
    pub lasts: i32,
    /// How often it can be turned, or 0 for no limit.
    pub turns: i32,
    /// Whether a turn waits until everything has come to rest.
    pub is_patient: bool,
    /// Whether crates fall the other way.
    pub crates_float: bool,
}

/// Where gravity pulls now.
#[derive(Clone, Copy, Debug)]
pub struct Gravity {
    /// In degrees clockwise from up.
    pub heading: i32,
    /// The same as a unit vector.
    pub down: Vector,
    /// How often the player has turned it.
    pub turns: i32,
    /// The steps since it last changed.
    pub age: i32,
}

impl Gravity {
    pub(super) const START: Self =
        Self { heading: DOWN, down: Vector::int(0, 1), turns: 0, age: 0 };

    /// Whether the law allows no more turns.
    pub fn is_spent(&self, law: &Law) -> bool {
        law.turns > 0 && self.turns >= law.turns
    }

    /// Follows the player, and returns whether that changed anything.
    pub(super) fn turn(&mut self, law: &Law, side: Side) -> bool {
        let heading = match (law.steering, side) {
            (Steering::Sides, _) => side as i32 * 90,
            (Steering::Flip, Side::Left | Side::Right) => DOWN - self.heading,
            (Steering::Wheel, Side::Left) => (self.heading + law.angle) % 360,
            (Steering::Wheel, Side::Right) => (self.heading + 360 - law.angle) % 360,
            (Steering::Wheel, _) | (Steering::Lean, Side::Up) => self.heading,
            (_, Side::Left) => DOWN + law.angle,
            (_, Side::Right) => DOWN - law.angle,
            (_, Side::Up) => UP,
            (_, Side::Down) => DOWN,
        };
        let changes = heading != self.heading && !self.is_spent(law);
        if changes {
            *self = Self { heading, down: Vector::heading(heading), turns: self.turns + 1, age: 0 };
        }
        changes
    }

    pub(super) fn step(&mut self, law: &Law) {
        self.age = self.age.saturating_add(1);
        if self.age == law.lasts {
            (self.heading, self.down) = (DOWN, Self::START.down);
        }
    }

    /// The way in which it pulls a body that is `offset` from the level's middle.
    pub fn direction(&self, law: &Law, offset: Vector) -> Vector {
        match law.steering {
            Steering::Planet => self.down.turned(offset.split().0),
            _ => self.down,
        }
    }
}
