//! The rules. They know nothing of the screen, so the game plays alike on every device.
//!
//! Lengths are in cells of the mask, with y down, and times are in steps. Orders go in, and each
//! thing worth showing or hearing comes out as an [`Event`].

mod creature;
mod defence;
mod digger;
mod duel;
mod field;
mod fire;
mod ground;
mod lava;
mod measures;
mod orders;
mod rival;
mod rope;
mod shot;
#[cfg(test)]
mod tests;

use core::ops::Range;

use dropfit_engine::Point;

pub use creature::Creature;
pub use defence::{Achievement, Defence, Gun};
pub use digger::{Digger, Weapon};
pub use duel::Duel;
pub use field::Field;
pub use ground::{Ground, HEIGHT, WIDTH};
pub use measures::{distance, parts_of};
pub use orders::{Order, Orders};
pub use shot::{Missile, Shot};

/// The most players, whether people or rivals.
pub const PLAYERS: usize = 4;

/// Hears of each event as it happens. A queue would have to be as long as the worst step.
pub type Tell<'a> = dyn FnMut(Event) + 'a;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Ground(Change),
    Blast { at: Point, radius: i32 },
    Dug(Point),
    Fired,
    Bounced,
    Hooked,
    Healed,
    KnockedOut(Point),
    Squashed(Point),
    BaseHit(Point),
    Earned(Achievement),
}

/// These cells of row `y` have a new look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub columns: Range<i32>,
    pub y: i32,
    pub look: Look,
}

/// What has become of some ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Air,
    /// Soil at the edge of a hole.
    Scorched,
    /// What a creature has turned into.
    Mound,
    Lava,
    /// Lava that has cooled.
    Basalt,
    /// The rock that the base stands on.
    Plinth,
}

/// A game of either mode.
#[allow(clippy::large_enum_variant, reason = "there is only one, and no allocator")]
pub enum Battle {
    Duel(Duel),
    Defence(Defence),
}

impl Battle {
    /// `orders` has those of each person. Rivals give their own.
    pub fn step(&mut self, field: &mut Field, orders: [Orders; PLAYERS], tell: &mut Tell) {
        match self {
            Self::Duel(duel) => duel.step(field, orders, tell),
            Self::Defence(defence) => defence.step(field, orders, tell),
        }
    }

    /// How many of the players are people.
    pub fn people(&self) -> usize {
        match self {
            Self::Duel(duel) => duel.people,
            Self::Defence(defence) => defence.guns().len(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Duel(duel) => duel.is_over(),
            Self::Defence(defence) => defence.health == 0,
        }
    }
}
