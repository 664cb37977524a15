//! What happens in a level. Nothing here knows the screen, the device or its drops.
//!
//! Lengths are in world units. Time is in steps, each of which is two ticks of the physics.

mod gravity;
mod layout;
mod piece_set;
mod shape;
mod world;

pub use gravity::{Gravity, Law, Side, Steering};
pub use layout::{Kind, Layout, Piece};
pub use piece_set::PieceSet;
pub use shape::Shape;
pub use world::{Body, Event, Outcome, World};

#[cfg(test)]
mod tests;
