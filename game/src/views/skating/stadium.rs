//! What stands behind the boards. Each layer is one function behind one feature.

use dropfit_engine::{Canvas, Point};

use crate::art::{scenery, skating};
use crate::views::stage::Stage;

/// The stadium is built in bays of this many world units.
const BAY: i32 = 200;
/// The bays of half a lap: a grandstand on the straight, and then an open bend.
const BAYS: i32 = 5;
const GRANDSTAND_BAYS: i32 = 3;
/// How far above the ice the bays' floor is, in world units. The boards hide the gap.
const FLOOR: i32 = 22;

/// Draws the stadium behind boards that stand in row `edge`.
pub fn draw(canvas: &mut Canvas, stage: &Stage, edge: i32) {
    let floor = edge - stage.screen.px(FLOOR);
    #[cfg(feature = "trees")]
    trees(canvas, stage, floor);
    #[cfg(feature = "cabins")]
    buildings(canvas, stage, floor);
    #[cfg(feature = "flags")]
    bunting(canvas, stage, floor);
    #[cfg(feature = "crowd")]
    crowd(canvas, stage, floor);
}

/// Calls `draw` with the foot of each visible bay, and its number from a grandstand's left end.
fn bays(stage: &Stage, floor: i32, mut draw: impl FnMut(Point, i32)) {
    let (width, shift) = (stage.screen.size(BAY), stage.screen.px(stage.camera));
    for bay in shift.div_euclid(width)..=(shift + stage.screen.width) / width + 1 {
        draw(Point::new(bay * width - shift, floor), (bay + 1).rem_euclid(BAYS));
    }
}

#[cfg(feature = "trees")]
fn trees(canvas: &mut Canvas, stage: &Stage, floor: i32) {
    stage.scatter(stage.camera / 2, 50..190, &mut |x, _| {
        canvas.sprite(scenery::trees::SPRUCE, Point::new(x, stage.ground(6).min(floor)));
    });
    stage.scatter(stage.camera * 3 / 4, 150..450, &mut |x, _| {
        canvas.sprite(scenery::trees::PINE, Point::new(x, stage.ground(15).min(floor)));
    });
}

#[cfg(feature = "cabins")]
fn buildings(canvas: &mut Canvas, stage: &Stage, floor: i32) {
    bays(stage, floor, |foot, bay| {
        if bay < GRANDSTAND_BAYS {
            canvas.sprite(skating::cabins::CANOPY, foot);
        } else {
            let outwards = if bay == GRANDSTAND_BAYS { -BAY / 4 } else { BAY / 4 };
            canvas.sprite(skating::cabins::FLOODLIGHT, foot.offset(stage.screen.px(outwards), 0));
        }
    });
}

#[cfg(feature = "flags")]
fn bunting(canvas: &mut Canvas, stage: &Stage, floor: i32) {
    bays(stage, floor, |foot, bay| {
        if bay >= GRANDSTAND_BAYS {
            canvas.sprite(skating::flags::BUNTING.frame(stage.millis / 220), foot);
        }
    });
}

#[cfg(feature = "crowd")]
fn crowd(canvas: &mut Canvas, stage: &Stage, floor: i32) {
    bays(stage, floor, |foot, bay| {
        if bay < GRANDSTAND_BAYS {
            canvas.sprite(skating::crowd::TERRACE.frame(stage.millis / 300 + bay), foot);
        }
    });
}
