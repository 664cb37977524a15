//! The bumps and the kickers: the shape that the skis follow, and the art that matches it.
//!
//! All lengths are in world units, and a place is a distance from the start line.

use dropfit_engine::{Canvas, Color, Fixed};

use super::hill::Hill;
use crate::art::moguls::{KICKER, MOUND};
use crate::rules::moguls::{JUMPS, RUN_IN};
use crate::rules::{Event, Racer};

pub const UNITS_A_METRE: i32 = 40;
pub const LENGTH: i32 = Event::Moguls.length() * UNITS_A_METRE;
/// The depth from the middle of one lane to the middle of the next.
pub const LANE: i32 = 76;
/// From one trough to the next.
pub const BUMP: i32 = 3 * UNITS_A_METRE;
const BUMP_HEIGHT: i32 = 22;
/// The depth of a lane's second row of mounds.
const BACK_ROW: i32 = 14;

/// The height of a lip, the length of the ramp up to it, and that of the drop behind it.
const LIP_HEIGHT: i32 = 56;
const RAMP: i32 = 120;
const DROP: i32 = 56;
/// The smooth snow after a lip. Like the run-in, it ends in a trough.
const LANDING: i32 = 8 * UNITS_A_METRE;

/// How far the mound's and the kicker's sprites reach below the line that the skis run on.
const MOUND_SKIRT: i32 = 30;
const KICKER_SKIRT: i32 = 50;
/// The distance that counts is that of the ski tips, which are this far ahead of the boots.
const SKI_TIP: i32 = 44;

/// Where a racer's boots are when `fraction` of the last step had passed.
pub fn place(racer: &Racer, fraction: Fixed) -> i32 {
    place_of(racer.place_at(fraction)[0])
}

/// Where the boots are of one who has come a `distance`.
pub fn place_of(distance: Fixed) -> i32 {
    distance.of(UNITS_A_METRE) - SKI_TIP
}

/// How far `place` is past the lip of the present, the next or else the last jump.
fn past_lip(place: i32) -> i32 {
    let mut past = 0;
    for lip in &JUMPS {
        past = place - lip * UNITS_A_METRE;
        if past < LANDING {
            break;
        }
    }
    past
}

pub fn is_bumpy(place: i32) -> bool {
    let is_jump = (-RUN_IN * UNITS_A_METRE..LANDING).contains(&past_lip(place));
    (BUMP..LENGTH - BUMP).contains(&place) && !is_jump
}

/// The height of the snow above the bare slope.
pub fn relief(place: i32) -> i32 {
    if is_bumpy(place) {
        return BUMP_HEIGHT / 2 - Fixed::ratio(place, BUMP).cos().of(BUMP_HEIGHT / 2);
    }
    let past = past_lip(place);
    let below_lip = (past * LIP_HEIGHT / DROP).max(-past * LIP_HEIGHT / RAMP);
    (LIP_HEIGHT - below_lip).max(0)
}

/// Draws the lane at `depth`, with its lips painted in `color`.
pub fn draw(canvas: &mut Canvas, hill: &Hill, depth: i32, color: Color) {
    // The skis cross the crests of the front row, and the back row shows between them.
    for (row, first) in [(BACK_ROW, 0), (0, BUMP / 2)] {
        for bump in 0..LENGTH / BUMP {
            let crest = first + bump * BUMP;
            if is_bumpy(crest) {
                hill.put(canvas, MOUND, crest, depth + row, MOUND_SKIRT);
            }
        }
    }
    for lip in &JUMPS {
        hill.put(canvas, KICKER.dyed(color), lip * UNITS_A_METRE, depth, KICKER_SKIRT);
    }
}
