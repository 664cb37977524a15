//! Moguls: prompts set the pace through the bumps, and a gauge sets the length of each leap.

use dropfit_engine::{Action, Fixed, STEPS_PER_SECOND};

use super::{Intent, Moment, Racer, State, gauge, skiing};

/// Where the lip of each jump is.
pub const JUMPS: [i32; 3] = [40, 88, 136];
/// The smooth run before a lip. It is taken at a steady speed, while the gauge fills.
pub const RUN_IN: i32 = 10;
const RUN_IN_SPEEDS: [Fixed; 2] = [Fixed::int(7), Fixed::int(12)];
/// A press this early on the run-in was meant for a prompt, and is ignored.
const SURPRISE: i32 = 12;

/// The speed that the slope adds each step.
const SLOPE: Fixed = Fixed::percent(2);
/// The steps in the air of the weakest leap; what the best one adds to them, and to the speed.
const HOP: i32 = 8;
const BEST_FLIGHT: i32 = 28;
const BEST_BOOST: Fixed = Fixed::int(3);

pub(super) fn step(racer: &mut Racer, intent: Intent) {
    let has_reached = |lip: &i32| racer.distance >= Fixed::int(lip - RUN_IN);
    match racer.state {
        State::Winding(_) if intent.is_press() && racer.timer > SURPRISE => {
            (racer.state, racer.strength) = (State::Crouching, gauge::strength(racer));
        }
        State::Winding(_) if racer.timer > racer.duration + racer.grace => leap(racer, Fixed::ZERO),
        State::Crouching if racer.is_due() => leap(racer, racer.strength),
        State::Airborne if racer.is_due() && racer.strength == Fixed::ZERO => racer.fall(),
        State::Airborne if racer.is_due() => {
            racer.begin(State::Gliding, HOP);
            racer.remark(Moment::Landed);
        }
        State::Winding(_) | State::Crouching | State::Airborne => {}
        _ if JUMPS.get(racer.stage).is_some_and(has_reached) => {
            racer.speed = racer.speed.max(RUN_IN_SPEEDS[0]).min(RUN_IN_SPEEDS[1]);
            let steps = Fixed::int(RUN_IN * STEPS_PER_SECOND) / racer.speed;
            racer.begin(State::Winding(Action::Fire), steps.of(1) - 1);
        }
        _ => {
            racer.speed += SLOPE;
            skiing::step(racer, intent);
        }
    }
}

fn leap(racer: &mut Racer, strength: Fixed) {
    racer.stage += 1;
    racer.push(BEST_BOOST, strength);
    racer.begin(State::Airborne, HOP + strength.of(BEST_FLIGHT));
    racer.remark(Moment::Leapt);
}
