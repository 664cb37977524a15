//! Speed skating: the legs' gauges fill in turn, fast at first and slower as speed grows.

use dropfit_engine::{Action, Fixed};

use super::{Intent, Racer, State, gauge};

/// Once round the rink.
pub const LAP: i32 = 250;

/// The steps that a gauge takes to fill at a standstill. Each metre a second adds one.
const QUICKEST_TURN: i32 = 14;
/// How long a gauge waits past its full turn, so that a late press isn't taken for an early one.
const OVERRUN: i32 = 8;

const BEST_PUSH: Fixed = Fixed::percent(330);
/// The share of its speed that a skater keeps each step.
const KEPT: Fixed = Fixed::ratio(127, 128);

pub(super) fn step(racer: &mut Racer, intent: Intent) {
    let next_leg = match racer.state {
        State::Winding(leg)
            if intent.is_only(leg) || racer.timer > racer.duration + racer.grace + OVERRUN =>
        {
            racer.push(BEST_PUSH, gauge::strength(racer));
            Some(if leg == Action::Left { Action::Right } else { Action::Left })
        }
        State::Winding(_) => None,
        _ => Some(Action::Left),
    };
    if let Some(leg) = next_leg {
        racer.begin(State::Winding(leg), QUICKEST_TURN + racer.speed.of(1) - racer.grace);
    }
    racer.speed = racer.speed * KEPT;
}
