//! The view of biathlon.

pub use super::track::draw;
