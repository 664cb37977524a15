//! The five events as numbers. They know nothing of screens, art or features: a [`Setup`] and one
//! [`Intent`] a step decide everything.
//!
//! Lengths are in metres, speeds in metres a second, angles in turns, and times in steps unless
//! they are results. The rivals play by the same rules as the player.

pub mod biathlon;
mod difficulty;
mod gauge;
mod intent;
pub mod moguls;
mod pilot;
mod race;
mod racer;
pub mod skating;
mod skiing;
pub mod snowboard;
#[cfg(test)]
mod tests;

pub use difficulty::Difficulty;
pub use intent::Intent;
pub use pilot::Pilot;
pub use race::{FIELD, PLAYER, Race, Setup, TIME_LIMIT};
pub use racer::{Moment, Racer, State};

/// A sport.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Event {
    /// Answer each prompt as soon as it appears.
    #[default]
    CrossCountry,
    /// Push with each leg just before its gauge is full.
    Skating,
    /// Ski, and shoot where the arrow points.
    Biathlon,
    /// Steer down a winding course.
    Snowboard,
    /// A duel of prompts through the bumps, and gauges at the jumps.
    Moguls,
}

impl Event {
    /// In the order of a championship.
    pub const ALL: [Self; 5] =
        [Self::CrossCountry, Self::Skating, Self::Biathlon, Self::Snowboard, Self::Moguls];

    /// From the start to the finish.
    pub const fn length(self) -> i32 {
        match self {
            Self::CrossCountry => 100,
            Self::Skating => 2 * skating::LAP,
            Self::Biathlon => 180,
            Self::Snowboard => 400,
            Self::Moguls => 180,
        }
    }

    /// How many of the field take part.
    pub const fn starters(self) -> usize {
        if matches!(self, Self::Moguls) { 2 } else { FIELD }
    }

    /// Decides a racer's speed and heading for one step.
    fn step(self, racer: &mut Racer, intent: Intent) {
        match self {
            Self::CrossCountry => skiing::step(racer, intent),
            Self::Skating => skating::step(racer, intent),
            Self::Biathlon => biathlon::step(racer, intent),
            Self::Snowboard => snowboard::step(racer, intent),
            Self::Moguls => moguls::step(racer, intent),
        }
    }
}
