//! Turns keys, taps and tilt into a side.

use dropfit_engine::{Action, Context, Fixed, Point};

use crate::rules::Side;

const KEYS: [Action; 4] = [Action::Up, Action::Right, Action::Down, Action::Left];
/// A lean begins at about 18 degrees and ends at 9, so that a shaking hand does not repeat it.
const LEAN_BEGINS: Fixed = Fixed::percent(20);
const LEAN_ENDS: Fixed = Fixed::percent(10);

/// Remembers how the device leaned, since only a change of that turns gravity.
pub struct Controls {
    lean: Side,
}

impl Controls {
    pub const LEVEL: Self = Self { lean: Side::Down };

    /// What the player asks for in this step, if anything.
    pub fn side(&mut self, context: &Context) -> Option<Side> {
        let input = &context.input;
        let leaned = if input.has_tilt() { self.follow_tilt(input.tilt()) } else { None };
        match input.tap() {
            Some(tap) => Some(side_of(tap, context.screen.bounds().center())),
            None => key(context).or(leaned),
        }
    }

    fn follow_tilt(&mut self, tilt: Fixed) -> Option<Side> {
        let lean = match tilt {
            _ if tilt > LEAN_BEGINS => Side::Right,
            _ if tilt < -LEAN_BEGINS => Side::Left,
            _ if tilt.abs() < LEAN_ENDS => Side::Down,
            _ => self.lean,
        };
        (core::mem::replace(&mut self.lean, lean) != lean).then_some(lean)
    }
}

/// The side whose key was pressed.
pub fn key(context: &Context) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| is_key_pressed(context, KEYS[side as usize]))
}

/// A finger that slides over the screen presses actions too, which must not count as keys.
pub fn is_key_pressed(context: &Context, action: Action) -> bool {
    context.input.pressed(action) && context.input.pointers().next().is_none()
}

/// The board's diagonals divide the screen, so a tap near an edge of the board means that edge.
fn side_of(tap: Point, middle: Point) -> Side {
    let (x, y) = (tap.x - middle.x, tap.y - middle.y);
    match (x > y, x > -y) {
        (true, false) => Side::Up,
        (true, true) => Side::Right,
        (false, true) => Side::Down,
        (false, false) => Side::Left,
    }
}
