//! The linear interpolation from a device's figure to a level, and from a level to drops.

use crate::load::Range;

/// 0 at or above `full`, 10 at or below `bare`, and in proportion between, rounded half up.
/// Where nothing lies between the two, there is nothing to gain, and the level is 0.
pub fn level(value: f64, Range { full, bare }: Range) -> u8 {
    if full <= bare {
        return 0;
    }
    (10.0 * (full - value) / (full - bare)).round().clamp(0.0, 10.0) as u8
}

/// How many of an axis's `drops` are made at `level`.
pub fn prefix_len(level: u8, drops: usize) -> usize {
    (usize::from(level) * drops).div_ceil(10)
}
