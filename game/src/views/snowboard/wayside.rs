//! What stands beyond the banks. It keeps clear of the course, so it is drawn before the riders,
//! from the top of the screen down, and takes no room in their list. Only the lifts pass over them.

use dropfit_engine::{Canvas, Fixed, Point, Rng, Sprite};

use super::course::CREST;
use super::slope::{FINISH, Slope};
use crate::art::{scenery, snowboard as art};

/// The metres from one row of things to the next, and the world units between those in a row.
const ROW_SPACING: i32 = 3;
const PLOT_WIDTH: i32 = 96;
/// The height of the tallest thing, in world units.
const TALLEST: i32 = 150;
/// How far above its row a thing may stand, in world units.
const SCATTER: i32 = 20;
/// The first row, just below the summit.
const FIRST_ROW: i32 = -1;
/// The rows that a lift crosses. The ground around its pylons is left clear.
const LIFT_ROWS: [i32; 3] = [25, 59, 109];

/// A sprite, and the room that it needs: half its width and its height, in world units.
struct Thing(Sprite, [i32; 2]);

pub fn draw(canvas: &mut Canvas, slope: &Slope) {
    let screen = &slope.stage.screen;
    let row_at = |y| (slope.distance(y) / ROW_SPACING).of(1);
    for row in row_at(0).max(FIRST_ROW)..=row_at(screen.height + screen.px(TALLEST + SCATTER)) {
        if LIFT_ROWS.iter().any(|lift| (-1..=1).contains(&(row - lift))) {
            continue;
        }
        for side in [-1, 1] {
            let distance = Fixed::int(row * ROW_SPACING);
            for plot in (0..=screen.width / screen.size(PLOT_WIDTH)).rev() {
                let mut rng = Rng::new(((row * 64 + plot) * 2 + side.max(0)) as u32);
                let thing = match plot {
                    0 => by_the_bank(row + side.max(0), distance, slope.stage.millis, &mut rng),
                    _ => further_out(row, plot, &mut rng),
                };
                let Some(Thing(sprite, [half_width, height])) = thing else { continue };
                let out = half_width + plot * PLOT_WIDTH + rng.range(24..44);
                let foot = clear_of_course(slope, distance, side, screen.px(height));
                let foot = foot.offset(side * screen.px(out), -screen.px(rng.range(0..SCATTER)));
                if (-screen.px(half_width)..screen.width + screen.px(half_width)).contains(&foot.x)
                {
                    canvas.sprite(sprite, foot);
                }
            }
        }
    }
}

/// The nearest point to the bank on `side` from which `height` pixels rise without crossing it.
fn clear_of_course(slope: &Slope, distance: Fixed, side: i32, height: i32) -> Point {
    let foot = slope.beside(distance, CREST * side);
    let outermost = [height / 3, height * 2 / 3]
        .map(|up| side * slope.beside(slope.distance(foot.y - up), CREST * side).x)
        .into_iter()
        .fold(side * foot.x, i32::max);
    Point::new(side * outermost, foot.y)
}

/// Fans throng the start and the finish. In between, they take turns with nets and rocks.
fn by_the_bank(turn: i32, distance: Fixed, millis: i32, rng: &mut Rng) -> Option<Thing> {
    let is_thronged = distance < Fixed::int(7) || distance > FINISH - Fixed::int(13);
    let beat = (millis + rng.range(0..600)) / 300;
    let mirrored = rng.one_in(2);
    Some(match if is_thronged { 0 } else { rng.range(0..12) } {
        _ if turn % 2 != 0 && (!is_thronged || rng.one_in(2)) => return None,
        #[cfg(feature = "crowd")]
        0..2 => Thing(art::crowd::FANS.frame(beat), [56, 70]),
        #[cfg(feature = "flags")]
        2..4 => Thing(art::flags::NET.mirrored(mirrored), [52, 50]),
        #[cfg(feature = "flags")]
        4 => Thing(scenery::flags::PENNANT.frame(millis / 140 + turn), [24, 112]),
        #[cfg(feature = "trees")]
        5..7 => Thing(art::trees::ROCK.frame(turn / 2).mirrored(mirrored), [38, 40]),
        #[cfg(feature = "trees")]
        7..10 => Thing(scenery::trees::SPRUCE, [32, 104]),
        #[cfg(feature = "trees")]
        10.. => Thing(scenery::trees::PINE, [40, TALLEST]),
        _ => return None,
    })
}

/// A wood, with a lodge or a snowman in some of its clearings.
fn further_out(row: i32, plot: i32, rng: &mut Rng) -> Option<Thing> {
    Some(match rng.range(0..30) {
        #[cfg(feature = "cabins")]
        0..16 if plot == 1 && row % 14 == 5 => Thing(scenery::cabins::LODGE, [88, 120]),
        #[cfg(feature = "trees")]
        0..10 => Thing(scenery::trees::PINE, [44, TALLEST]),
        #[cfg(feature = "trees")]
        10..19 => Thing(scenery::trees::SPRUCE, [32, 104]),
        #[cfg(feature = "trees")]
        19..24 => Thing(art::trees::DRIFT, [44, 20]),
        #[cfg(feature = "crowd")]
        24 => Thing(art::crowd::SNOWMAN, [28, 70]),
        _ => return None,
    })
}

/// Draws the lifts that cross the course, high above the riders.
#[cfg(feature = "cabins")]
pub fn lifts(canvas: &mut Canvas, slope: &Slope) {
    /// In world units: the cable's height, and the lengths that go with it.
    const CABLE_HEIGHT: i32 = 186;
    const PYLON_OFFSET: i32 = 270;
    const GONDOLA_HEIGHT: i32 = 76;
    const GONDOLA_SPACING: i32 = 300;
    const MILLIS_A_UNIT: i32 = 14;

    let stage = &slope.stage;
    let screen = &stage.screen;
    // On a flat screen, a lift would hide all of the way ahead.
    if screen.height < screen.px(2 * CABLE_HEIGHT) {
        return;
    }
    for row in LIFT_ROWS {
        let ground = slope.beside(Fixed::int(row * ROW_SPACING), Fixed::ZERO);
        let cable = ground.y - screen.px(CABLE_HEIGHT);
        if ground.y < 0 || cable > screen.height + screen.px(GONDOLA_HEIGHT) {
            continue;
        }
        for side in [-1, 1] {
            canvas.sprite(art::cabins::PYLON, ground.offset(side * screen.px(PYLON_OFFSET), 0));
        }
        let line = dropfit_engine::Rect::new(0, cable, screen.width, screen.size(3));
        canvas.rect(line, crate::theme::INK);
        let spacing = screen.size(GONDOLA_SPACING);
        let first = (ground.x + screen.px(stage.millis / MILLIS_A_UNIT)).rem_euclid(spacing);
        for x in (first - spacing..screen.width + spacing).step_by(spacing as usize) {
            canvas.sprite(art::cabins::GONDOLA, Point::new(x, cable + screen.px(GONDOLA_HEIGHT)));
        }
    }
}
