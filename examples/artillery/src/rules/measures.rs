//! Lengths that spare a handset a square root.

use dropfit_engine::{Point, Vector};

/// The distance between two cells, at most 12% too long.
pub fn distance(from: Point, to: Point) -> i32 {
    let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
    across.max(down) + across.min(down) / 2
}

/// Into how many parts to cut a move, so that none jumps over a cell.
pub fn parts_of(movement: Vector) -> i32 {
    movement.longer_side().floor() + 1
}
