//! Cross-country: the lines, the markers and the skiers.

use dropfit_engine::{Canvas, Context, DrawList, Fixed, Rect, Sprite};

use super::figure::{self, cycle};
use super::scenery;
use super::stage::Stage;
use crate::rules::{Race, Racer, State};
use crate::{art, theme};

const UNITS_A_METRE: i32 = 40;
const METRES_BETWEEN_MARKERS: i32 = 10;
/// The distance that counts is that of the ski tips, which are this far ahead of the anchor.
const SKI_TIP: i32 = 60;
/// The world units covered in each half frame of a stride.
const STRIDE_FRAME: i32 = 30;

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race) {
    let place =
        |racer: &Racer| racer.place_at(context.clock.fraction())[0].of(UNITS_A_METRE) - SKI_TIP;
    let stage = Stage::new(context, place(race.player()));
    scenery::behind(canvas, &stage);

    let mut list = DrawList::default();
    let length = race.setup.event.length();
    for mark in 0..=length / METRES_BETWEEN_MARKERS {
        let metres = mark * METRES_BETWEEN_MARKERS;
        let foot = stage.point(metres * UNITS_A_METRE, stage.ground(34));
        let is_line = metres % length == 0;
        if is_line {
            chequered_line(canvas, &stage, metres * UNITS_A_METRE, foot.y);
        }
        list.add(foot.y, if is_line { art::race::GATE } else { art::race::MARKER }, foot);
    }
    for (index, racer) in race.racers().iter().enumerate() {
        let pose = pose(racer, stage.millis).dyed(figure::suit(race, index));
        stage.skier(&mut list, pose, index, place(racer), racer.speed > Fixed::int(5));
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

fn pose(racer: &Racer, millis: i32) -> Sprite {
    let is_standing = racer.speed < Fixed::ONE;
    match racer.state {
        State::Finished if is_standing => art::athletes::CHEER.frame(millis / 250),
        State::Fallen => art::athletes::FALL,
        _ if is_standing => art::athletes::READY,
        _ => cycle!(athletes, STRIDE, racer.distance.of(UNITS_A_METRE) / STRIDE_FRAME),
    }
}
