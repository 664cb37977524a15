//! Snowboard cross: the riders come down the screen, between the banks of a winding course.

mod course;
#[cfg(feature = "shadows")]
mod shaded;
mod slope;
mod wayside;

use dropfit_engine::{Canvas, Context, DrawList, Fixed, Sprite};

use super::GhostPlace;
use super::figure;
use crate::art::snowboard as art;
use crate::rules::{PLAYER, Race, Racer, State};
use slope::Slope;

/// From the centre of a board down to its rider's anchor, in world units.
const BOARD_NOSE: i32 = 24;
/// From the player's anchor up to the tip of the pointer, in world units.
const POINTER_HEIGHT: i32 = 120;
/// The degrees that a board turns on the screen in a full turn. That is more than 360, because the
/// slope is foreshortened.
const DEGREES_A_TURN: i32 = 500;

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race, ghost: GhostPlace) {
    let fraction = context.clock.fraction();
    let slope = Slope::new(context, race.player().place_at(fraction)[0]);
    #[cfg(feature = "mountains")]
    if slope.stage.horizon > 0 {
        super::scenery::distance(canvas, &slope.stage);
    }
    course::paint(canvas, &slope);
    #[cfg(any(feature = "trees", feature = "crowd", feature = "flags", feature = "cabins"))]
    wayside::draw(canvas, &slope);

    let mut list = DrawList::default();
    #[cfg(feature = "ghost")]
    if let Some([distance, across]) = ghost {
        let heading = crate::rules::snowboard::fall_line(distance);
        let pose = art::ghost::CARVE.facing(180 - heading.of(DEGREES_A_TURN));
        let anchor = slope.point(distance, across).offset(0, context.screen.px(BOARD_NOSE));
        list.add(i32::MIN, pose, anchor);
    }
    for (index, racer) in race.racers().iter().enumerate() {
        let [distance, across] = racer.place_at(fraction);
        let board = slope.point(distance, across);
        let anchor = board.offset(0, context.screen.px(BOARD_NOSE));
        figure::shadow(&mut list, board);
        #[cfg(feature = "spray")]
        wake(canvas, &mut list, &slope, racer, [distance, across]);
        list.add(board.y, pose(racer, slope.stage.millis).dyed(figure::suit(race, index)), anchor);
        if index == PLAYER {
            let tip = anchor.offset(0, -context.screen.px(POINTER_HEIGHT));
            list.add(i32::MAX, art::POINTER, tip);
        }
    }
    #[cfg(feature = "cabins")]
    course::arches(&mut list, &slope, race);
    #[cfg(feature = "signposts")]
    course::gates(&mut list, &slope);
    list.draw(canvas);

    #[cfg(feature = "cabins")]
    wayside::lifts(canvas, &slope);
    #[cfg(feature = "snowfall")]
    super::scenery::snowfall(canvas, &slope.stage);
}

fn pose(racer: &Racer, millis: i32) -> Sprite {
    const CHEERING_SPEED: i32 = 4;
    let cheer = figure::cheer(racer, CHEERING_SPEED, millis);
    #[cfg(feature = "tricks")]
    let cheer = cheer.map(|_| art::athlete::tricks::CHEER.frame(millis / figure::HOP_MILLIS));
    cheer.unwrap_or(match racer.state {
        State::Fallen => art::athlete::FALL,
        _ => art::athlete::CARVE.facing(180 - racer.heading.of(DEGREES_A_TURN)),
    })
}

/// Paints the groove behind a board, and adds the snow that its edge throws out of a turn.
#[cfg(feature = "spray")]
fn wake(canvas: &mut Canvas, list: &mut DrawList, slope: &Slope, racer: &Racer, place: [Fixed; 2]) {
    use dropfit_engine::{Color, Point, Rect};

    use super::stage::Stage;

    /// The groove is as long as the way covered in this many seconds.
    const GROOVE: Fixed = Fixed::percent(45);
    /// In world units, at the board.
    const GROOVE_WIDTH: i32 = 20;
    /// One puff flies for each multiple of this speed, in metres a second.
    const SPEED_A_PUFF: i32 = 4;
    const MOST_PUFFS: i32 = 3;
    const SHADE: Color = Color::rgb(0xa9_cbf0);

    let Stage { screen, millis, .. } = slope.stage;
    let ([distance, across], drift) = (place, racer.heading.sin());
    let behind = |metres: Fixed| slope.point(distance - metres, across - metres * drift);
    let (board, end) = (behind(Fixed::ZERO), behind(racer.speed * GROOVE));
    for y in end.y..board.y {
        let share = Fixed::ratio(y - end.y, board.y - end.y);
        let center = Point::new(end.x + share.of(board.x - end.x), y);
        let groove = Rect::around(center, share.of(screen.px(GROOVE_WIDTH)), 1);
        canvas.rect(groove, SHADE.with_alpha(share.of(255) as u8));
    }
    for puff in 1..=(racer.speed.of(1) / SPEED_A_PUFF).min(MOST_PUFFS) {
        let thrown = -drift.of(screen.px(16 * puff));
        let at = behind(Fixed::percent(60 * puff)).offset(thrown, 0);
        figure::spray(list, at, millis + 80 * puff, drift < Fixed::ZERO);
    }
}
