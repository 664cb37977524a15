//! The view of skating.

pub use super::track::draw;
