//! What stands beside the course. Each layer is one function behind one feature.

use dropfit_engine::{Canvas, Color, Rect, Rng};

use super::course::{LANE, LENGTH, UNITS_A_METRE};
use super::hill::{FAR_SIDE, Hill, RIDGE};
use crate::art::{moguls, race, scenery};
use crate::rules::moguls::JUMPS;
use crate::theme;

/// The width of a section of fence or of fans, in world units.
const SECTION: i32 = 160;
/// How far the middle of a sloping section is above its sprite's foot, in world units.
const SECTION_TILT: i32 = 20;
/// How far the scenery goes on at either end of the course, in world units.
const OUTSKIRTS: i32 = 1600;
/// The depths of the course's near side, and of the fence.
const NEAR_SIDE: i32 = 4 - LANE / 2;
const FENCE: i32 = FAR_SIDE + 10;
/// How far before each lip its judges sit, in world units.
const JUDGES: i32 = 100;

/// Draws what is under and beyond the lanes.
pub fn behind(canvas: &mut Canvas, hill: &Hill) {
    #[cfg(feature = "flags")]
    markings(canvas, hill);
    #[cfg(feature = "trees")]
    forest(canvas, hill);
    #[cfg(feature = "cabins")]
    huts(canvas, hill);
    #[cfg(feature = "flags")]
    fence(canvas, hill);
    #[cfg(feature = "crowd")]
    crowd(canvas, hill);
    #[cfg(feature = "signposts")]
    for place in [0, LENGTH] {
        hill.put(canvas, race::GATE, place, FAR_SIDE, 0);
    }
}

/// Draws what is between the near lane and the viewer.
pub fn in_front(canvas: &mut Canvas, hill: &Hill) {
    #[cfg(feature = "trees")]
    foreground(canvas, hill);
    #[cfg(feature = "snowfall")]
    crate::views::scenery::snowfall(canvas, &hill.stage);
}

/// The untouched snow on both sides, the lines along the lanes, and the chequered ones across.
#[cfg(feature = "flags")]
fn markings(canvas: &mut Canvas, hill: &Hill) {
    const DYE: Color = Color::rgb(0x77_bbf5);
    /// In world units.
    const LINE: i32 = 4;
    const SQUARE: i32 = 12;
    let screen = &hill.stage.screen;
    hill.stripe(canvas, -OUTSKIRTS..NEAR_SIDE, theme::SNOW);
    hill.stripe(canvas, FAR_SIDE..RIDGE, theme::SNOW);
    hill.stripe(canvas, RIDGE - LINE..RIDGE, theme::SHADE);
    for depth in [NEAR_SIDE - LINE, LANE / 2, FAR_SIDE] {
        hill.stripe(canvas, depth..depth + LINE, DYE);
    }
    for place in [0, LENGTH] {
        for depth in NEAR_SIDE..FAR_SIDE {
            let (middle, side) = (hill.above(place, depth, 0), screen.size(SQUARE));
            let left = middle.x - (depth - NEAR_SIDE) / SQUARE % 2 * side;
            canvas.rect(Rect::new(left, middle.y, side, screen.size(1)), theme::INK);
        }
    }
}

/// The multiples of `spacing`, from before the start to beyond the finish.
fn slots(spacing: i32) -> impl Iterator<Item = i32> {
    (-OUTSKIRTS / spacing..=(LENGTH + OUTSKIRTS) / spacing).map(move |slot| slot * spacing)
}

#[cfg(feature = "trees")]
fn forest(canvas: &mut Canvas, hill: &Hill) {
    use scenery::trees::{PINE, SPRUCE};

    for (tree, spacing, depth) in [(SPRUCE, 170, RIDGE - 8), (PINE, 470, RIDGE - 16)] {
        for slot in slots(spacing) {
            let mut rng = Rng::new(slot as u32);
            if !rng.one_in(3) {
                hill.put(canvas, tree, slot + rng.range(0..100), depth, 0);
            }
        }
    }
}

/// Rows of trees down to the bottom of the screen, each too low to hide the near lane.
#[cfg(feature = "trees")]
fn foreground(canvas: &mut Canvas, hill: &Hill) {
    use scenery::trees::{PINE, SPRUCE};

    for (tree, below) in [(SPRUCE, 104), (PINE, 160), (PINE, 260)] {
        for slot in slots(190) {
            let mut rng = Rng::new((slot + below) as u32);
            if !rng.one_in(3) {
                hill.put(
                    canvas,
                    tree,
                    slot + rng.range(0..120),
                    NEAR_SIDE,
                    below + rng.range(0..24),
                );
            }
        }
    }
}

#[cfg(feature = "cabins")]
fn huts(canvas: &mut Canvas, hill: &Hill) {
    for place in [-300, LENGTH + 330] {
        hill.put(canvas, scenery::cabins::LODGE, place, RIDGE - 12, 0);
    }
    for lip in JUMPS {
        let place = lip * UNITS_A_METRE - JUDGES;
        hill.put(canvas, moguls::cabins::JUDGES, place, FENCE + 12, SECTION_TILT);
    }
}

/// A safety net down the slope, and a pennant on every other section.
#[cfg(feature = "flags")]
fn fence(canvas: &mut Canvas, hill: &Hill) {
    for post in slots(2 * SECTION).filter(|&post| post >= 0) {
        let pennant = scenery::flags::PENNANT.frame(hill.stage.millis / 140 + post / SECTION);
        hill.put(canvas, pennant, post + SECTION / 4, FENCE + 4, 0);
    }
    for post in slots(SECTION).filter(|post| (0..LENGTH).contains(post)) {
        hill.put(canvas, moguls::flags::NET, post + SECTION / 2, FENCE, SECTION_TILT);
    }
}

/// Fans line each run-in and the finish. There are none past a lip, where they would hide a leap.
#[cfg(feature = "crowd")]
fn crowd(canvas: &mut Canvas, hill: &Hill) {
    /// How far before a lip they stand, in world units.
    const REACH: core::ops::Range<i32> = SECTION..5 * SECTION;
    let frame = hill.stage.millis / 300;
    for post in slots(SECTION) {
        let middle = post + SECTION / 2;
        let is_near = |lip: &i32| REACH.contains(&(lip * UNITS_A_METRE - middle));
        if post >= LENGTH {
            hill.put(canvas, scenery::crowd::FANS.frame(frame), middle, FENCE, 0);
        } else if post >= LENGTH - REACH.end || JUMPS.iter().any(is_near) {
            let fans = moguls::crowd::FANS.frame(frame + post / SECTION);
            hill.put(canvas, fans, middle, FENCE, SECTION_TILT);
        }
    }
}
