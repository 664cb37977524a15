//! Skiing, in three events: a prompt appears on one side, and the sooner that side is pressed, the
//! more speed it gives. The wrong side is a fall.

use core::ops::Range;

use dropfit_engine::{Action, Fixed};

use super::{Intent, Racer, State};

/// From a push to the next prompt. It varies, so that the prompt can't be timed.
const GLIDE: Range<i32> = 5..10;

/// The speed that an instant press gives, the delay that would leave none, and the least strength.
const BEST_PUSH: Fixed = Fixed::percent(340);
const USELESS_DELAY: i32 = 56;
const WEAKEST: Fixed = Fixed::percent(30);

/// The share of its speed that a skier keeps each step.
const KEPT: Fixed = Fixed::ratio(63, 64);

pub fn step(racer: &mut Racer, intent: Intent) {
    match racer.state {
        State::Prompted(side) if intent.is_only(side) => {
            let delay = (racer.timer - racer.grace).max(0);
            racer.push(BEST_PUSH, Fixed::ratio(USELESS_DELAY - delay, USELESS_DELAY).max(WEAKEST));
            let glide = racer.rng.range(GLIDE) - racer.grace;
            racer.begin(State::Gliding, glide);
        }
        State::Prompted(_) if intent.is_press() => racer.fall(),
        State::Gliding | State::Fallen if racer.is_due() => {
            let side = if racer.rng.one_in(2) { Action::Left } else { Action::Right };
            racer.begin(State::Prompted(side), 1);
        }
        _ => {}
    }
    racer.speed = racer.speed * KEPT;
}
