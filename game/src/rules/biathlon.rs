//! Biathlon: skiing, with two stops to shoot. Press the way that the arrow on the target points.

use dropfit_engine::{Action, Fixed};

use super::{Intent, Moment, Racer, State, skiing};

/// Where the skiers begin to brake for each range. They stop about a metre further on.
pub const RANGES: [i32; 2] = [55, 120];
/// The shots at each range.
pub const TARGETS: i32 = 5;
/// The hundredths of a second that a miss adds.
const PENALTY: i32 = 500;

const ARROWS: [Action; 4] = [Action::Left, Action::Right, Action::Up, Action::Down];
/// From arriving to the first arrow, and from the last shot to the next prompt.
const SETTLING: i32 = 20;
/// The share of its speed that a skier keeps each step at a range.
const KEPT: Fixed = Fixed::percent(75);

/// The hundredths of a second that a racer's misses have added.
pub const fn penalty(racer: &Racer) -> i32 {
    racer.misses.count_ones() as i32 * PENALTY
}

pub(super) fn step(racer: &mut Racer, intent: Intent) {
    let is_at_range = RANGES.get(racer.stage).is_some_and(|&it| racer.distance >= Fixed::int(it));
    if !is_at_range {
        return skiing::step(racer, intent);
    }
    racer.speed = racer.speed * KEPT;
    match racer.state {
        State::Loading if racer.is_due() => {
            let arrow = ARROWS[racer.rng.bits() as usize % ARROWS.len()];
            racer.begin(State::Aiming(arrow), 35 + 10 * racer.skills.aim + racer.grace);
        }
        State::Aiming(arrow) if intent.is_press() || racer.is_due() => {
            shoot(racer, intent.is_only(arrow))
        }
        State::Loading | State::Aiming(_) => {}
        _ => racer.begin(State::Loading, SETTLING),
    }
}

fn shoot(racer: &mut Racer, hits: bool) {
    racer.misses |= u32::from(!hits) << racer.shots;
    racer.shots += 1;
    racer.remark(if hits { Moment::Hit } else { Moment::Missed });
    if racer.shots % TARGETS == 0 {
        racer.stage += 1;
        racer.begin(State::Gliding, SETTLING - racer.grace);
    } else {
        racer.begin(State::Loading, 13 - racer.skills.aim - racer.grace);
    }
}
