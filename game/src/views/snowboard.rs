//! The view of snowboard.

pub use super::track::draw;
