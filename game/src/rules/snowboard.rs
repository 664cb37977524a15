//! Snowboard cross: follow the fall line down a winding course, gently, and stay off its banks.

use dropfit_engine::Fixed;

use super::{Intent, Racer, State};

/// From the middle of the course to either bank.
pub const HALF_WIDTH: Fixed = Fixed::percent(360);
/// Between the riders at the start.
pub(super) const GATE_WIDTH: Fixed = Fixed::int(2);

/// The heading that full lock steers for.
const FULL_LOCK: Fixed = Fixed::ratio(1, 8);
/// The share of its speed that a board keeps each step.
const KEPT: Fixed = Fixed::ratio(79, 80);
/// How hard an average rider's edge bites.
const GRIP: Fixed = Fixed::percent(160);
/// Times the square of a step's skid, the share of its speed that a board loses.
const TURN_COST: i32 = 50;
/// A heading this far from the fall line gains nothing from the slope.
const CROSSWISE: Fixed = Fixed::ratio(1, 9);

/// How far across the middle of the course is. The bends grow from a straight start.
pub fn middle(distance: Fixed) -> Fixed {
    let bends = (distance / 104).sin() * 7 + (distance / 43).sin() * 2;
    bends * (distance / 60).clamp(Fixed::ZERO, Fixed::ONE)
}

/// The heading that runs along the course.
pub fn fall_line(distance: Fixed) -> Fixed {
    // At these angles, a slope of one in one is near enough a seventh of a turn.
    (middle(distance + Fixed::ONE) - middle(distance - Fixed::ONE)) / 14
}

/// The speed that the slope adds each step to a board on the fall line.
pub(super) fn slope(distance: Fixed) -> Fixed {
    Fixed::percent(18) + (distance / 130).cos() / 25
}

pub(super) fn step(racer: &mut Racer, intent: Intent) {
    let fall_line = fall_line(racer.distance);
    if racer.state == State::Fallen && racer.is_due() {
        racer.begin(State::Gliding, 1);
    }

    // The faster the board, the longer its edge takes to bite.
    let steered = if racer.state == State::Fallen { fall_line } else { intent.steer() * FULL_LOCK };
    let grip = Fixed::percent(140 + 10 * (racer.skills.grip + racer.grace.min(10)));
    let turn = (steered - racer.heading) * (grip / (racer.speed + Fixed::int(8)));
    racer.heading += turn;

    let astray = (racer.heading - fall_line).abs().min(CROSSWISE);
    racer.speed += slope(racer.distance) * (astray / CROSSWISE / 4).cos();
    // A better edge turns sooner and still skids less, or else grip would be a handicap.
    let slip = GRIP / grip;
    let skid = turn * slip * slip;
    racer.speed = racer.speed * (KEPT - skid * TURN_COST * skid);

    let off_middle = racer.across - middle(racer.distance);
    if off_middle.abs() > HALF_WIDTH {
        racer.across -= off_middle / 6;
        racer.heading = fall_line;
        racer.fall();
    }
}
