//! The view of moguls.

pub use super::track::draw;
