//! The race in its landscape: the lines, the markers and the skiers.

use dropfit_engine::{Canvas, Context, DrawList, Fixed, Rect, Sprite};

use super::rules::{LENGTH, Race, Skier, State};
use crate::athletes::{ATHLETES, PLAYER};
use crate::stage::Stage;
use crate::{art, scenery, theme};

const UNITS_A_METRE: i32 = 40;
const METRES_BETWEEN_MARKERS: i32 = 10;
/// The distance that counts is that of the ski tips, which are this far ahead of the anchor.
const SKI_TIP: i32 = 60;
/// The world units covered in each frame of a stride.
const STRIDE_FRAME: i32 = 34;

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race) {
    let fraction = context.clock.fraction();
    let place = |skier: &Skier| skier.distance_at(fraction).of(UNITS_A_METRE) - SKI_TIP;
    let stage = Stage::new(context, place(race.player()));
    scenery::behind(canvas, &stage);

    let mut list = DrawList::default();
    for mark in 0..=LENGTH / METRES_BETWEEN_MARKERS {
        let metres = mark * METRES_BETWEEN_MARKERS;
        let foot = stage.point(metres * UNITS_A_METRE, stage.ground(34));
        let is_line = metres % LENGTH == 0;
        if is_line {
            chequered_line(canvas, &stage, metres * UNITS_A_METRE, foot.y);
        }
        list.add(foot.y, if is_line { art::race::GATE } else { art::race::MARKER }, foot);
    }
    for (athlete, skier) in race.skiers.iter().enumerate() {
        let pose = pose(athlete, skier, stage.millis);
        stage.skier(&mut list, pose, athlete, place(skier), skier.speed > Fixed::int(5));
    }
    list.draw(canvas);
    #[cfg(feature = "snowfall")]
    scenery::snowfall(canvas, &stage);
}

/// Paints a line across the lanes at `place`, from row `top` towards the viewer.
fn chequered_line(canvas: &mut Canvas, stage: &Stage, place: i32, top: i32) {
    let side = stage.screen.size(12);
    for y in top..stage.screen.height {
        let left = stage.point(place, y).x - side;
        canvas.rect(Rect::new(left, y, 2 * side, 1), theme::SHADE);
        canvas.rect(Rect::new(left + (y - top) / side % 2 * side, y, side, 1), theme::INK);
    }
}

fn pose(athlete: usize, skier: &Skier, millis: i32) -> Sprite {
    use art::athletes::player::{CHEER, READY, STUMBLE};

    let stride = ATHLETES[athlete].stride;
    let standing = skier.speed < Fixed::percent(60);
    match skier.state {
        State::Finished(_) if athlete == PLAYER => CHEER.frame(millis / 250),
        State::Stumbling if athlete == PLAYER => STUMBLE,
        _ if standing && athlete == PLAYER => READY,
        _ if standing => stride,
        _ => stride.frame(skier.distance.of(UNITS_A_METRE) / STRIDE_FRAME),
    }
}
