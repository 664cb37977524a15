//! Moguls: a duel down a slope, seen from the side.

mod course;
mod hill;
mod sidelines;

use dropfit_engine::{Canvas, Color, Context, Fixed, Sprite};

use self::course::{BUMP, LANE, LENGTH};
use self::hill::Hill;
use super::GhostPlace;
use super::figure::{self, cycle};
use crate::art::{self, moguls::athlete};
use crate::rules::{Race, Racer, State};

/// How far the middle of a tilted ski is above its sprite's foot, in world units.
const SKI_TILT: i32 = 6;
/// The height of the weakest leap's arc, and what the best one adds to it, in world units.
const HOP: i32 = 12;
const BEST_ARC: i32 = 96;

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race, ghost: GhostPlace) {
    let fraction = context.clock.fraction();
    let player = race.player();
    let hill = Hill::new(context, course::place(player, fraction), height(player, fraction));
    hill.draw(canvas);
    sidelines::behind(canvas, &hill);
    for (lane, racer) in race.racers().iter().enumerate().rev() {
        let (depth, suit) = (lane as i32 * LANE, figure::suit(race, lane));
        course::draw(canvas, &hill, depth, suit);
        #[cfg(feature = "ghost")]
        if let (crate::rules::PLAYER, Some([distance, _])) = (lane, ghost) {
            let place = course::place_of(distance);
            hill.put(canvas, art::moguls::ghost::GLIDE, place, 0, SKI_TILT - course::relief(place));
        }
        skier(canvas, &hill, racer, fraction, depth, suit);
    }
    sidelines::in_front(canvas, &hill);
    #[cfg(feature = "flags")]
    pointer(canvas, &hill, race);
}

/// Draws a racer in the lane at `depth`.
fn skier(
    canvas: &mut Canvas,
    hill: &Hill,
    racer: &Racer,
    fraction: Fixed,
    depth: i32,
    suit: Color,
) {
    let place = course::place(racer, fraction);
    let pose = match racer.state {
        State::Airborne => flight_pose(racer, fraction),
        _ => pose(racer, place, hill.stage.millis),
    };
    #[cfg(any(feature = "shadows", feature = "spray"))]
    {
        const SKI_TAIL: i32 = 52;
        let on_snow = |place| hill.above(place, depth, course::relief(place) - SKI_TILT);
        let mut list = dropfit_engine::DrawList::default();
        figure::shadow(&mut list, on_snow(place));
        if racer.state != State::Airborne && racer.speed > Fixed::int(5) {
            figure::spray(&mut list, on_snow(place - SKI_TAIL), hill.stage.millis, false);
        }
        list.draw(canvas);
    }
    hill.put(canvas, pose.dyed(suit), place, depth, SKI_TILT - height(racer, fraction));
}

/// Points the player out during the countdown.
#[cfg(feature = "flags")]
fn pointer(canvas: &mut Canvas, hill: &Hill, race: &Race) {
    const HEIGHT: i32 = 136;
    if race.steps <= 0 {
        let pointer = art::moguls::flags::POINTER.dyed(figure::suit(race, crate::rules::PLAYER));
        hill.put(canvas, pointer, course::place(race.player(), Fixed::ONE), 0, -HEIGHT);
    }
}

/// How far a racer's skis are above the bare slope.
fn height(racer: &Racer, fraction: Fixed) -> i32 {
    let snow = course::relief(course::place(racer, fraction));
    if racer.state != State::Airborne {
        return snow;
    }
    // The rules time a take-off to the step, so it may be a little before or after the lip.
    let take_off = course::relief(course::place(racer, Fixed::int(-racer.timer)));
    let flown = racer.phase(fraction);
    let arc = HOP + racer.strength.of(BEST_ARC);
    (Fixed::ONE - flown).of(take_off + flown.of(4 * arc)).max(snow)
}

/// The best leaps are back flips.
fn flight_pose(racer: &Racer, fraction: Fixed) -> Sprite {
    #[cfg(feature = "tricks")]
    {
        const FLIP_STRENGTH: Fixed = Fixed::percent(80);
        const FRAMES: i32 = 6;
        // The flip takes the middle of the flight, with about two frames' time on either side.
        let frame = racer.phase(fraction).of(FRAMES + 3) - 2;
        if racer.strength >= FLIP_STRENGTH && (0..FRAMES).contains(&frame) {
            return athlete::tricks::TRICK.frame(frame);
        }
    }
    athlete::JUMP
}

/// The pose of one who is on the snow. The knees fold on each crest, which keeps the head level.
fn pose(racer: &Racer, place: i32, millis: i32) -> Sprite {
    const FOLDED: i32 = 0;
    const EXTENDED: i32 = 2;
    let half_frames = match racer.state {
        State::Fallen => return art::athletes::FALL,
        _ if !(0..LENGTH).contains(&place) => {
            return figure::cheer(racer, 2, millis).unwrap_or(art::athletes::READY);
        }
        _ if course::is_bumpy(place) => (place + BUMP * 5 / 8) / (BUMP / 4),
        _ if course::relief(place) > 0 => return athlete::JUMP,
        State::Crouching => FOLDED,
        _ => EXTENDED,
    };
    cycle!(moguls::athlete, BUMP, half_frames)
}
