//! The cauldron. Its flame is a cellular automaton: each step, every cell takes the heat of cells
//! below it, and loses a little of that.

use dropfit_engine::{Canvas, Color, Context, Point, Rect, Rng};

use crate::views::stage::Stage;
use crate::{art, theme};

const COLUMNS: usize = 17;
const ROWS: usize = 22;
/// In world units: from one cell to the next, and from the ground to the rim.
const CELL: i32 = 6;
const RIM: i32 = 148;

/// From the outside in: how hot a cell must be for each colour.
const LAYERS: [(u8, Color); 4] =
    [(30, theme::RED), (75, theme::ORANGE), (130, theme::GOLD), (190, Color::rgb(0xff_f6c8))];

/// Draws it beside the track, unless the screen is too small to spare the room, or the `menu` is there.
pub fn draw(canvas: &mut Canvas, context: &Context, stage: &Stage, menu: Rect) {
    let screen = &stage.screen;
    let foot = Point::new(screen.width - screen.px(74), stage.ground(40));
    if screen.width.min(screen.height) < screen.px(420) || menu.contains(foot) {
        return;
    }
    let heat = heat(context.clock.steps());
    for (least, color) in LAYERS {
        for (row, cells) in (0..).zip(&heat) {
            for (column, _) in (0..).zip(cells).filter(|(_, heat)| **heat >= least) {
                let (right, up) = ((column - COLUMNS as i32 / 2) * CELL, RIM + row * CELL);
                canvas.circle(
                    foot.offset(screen.px(right), -screen.px(up)),
                    screen.size(CELL - 1),
                    color,
                );
            }
        }
    }
    canvas.sprite(art::menu::CAULDRON, foot);
}

/// The cells after so many `steps`, from the bottom up. Heat leaves the top within [`ROWS`] steps,
/// so running only those gives the same flame as running them all, and there is no state to save.
fn heat(steps: u32) -> [[u8; COLUMNS]; ROWS] {
    let mut heat = [[0_u8; COLUMNS]; ROWS];
    for ago in (0..ROWS).rev() {
        for row in (0..ROWS - ago).rev() {
            let mut rng = Rng::new(steps.wrapping_sub(ago as u32) << 5 | row as u32);
            let below = row.checked_sub(1).map_or([u8::MAX; COLUMNS], |row| heat[row]);
            for column in 1..COLUMNS - 1 {
                let drift = below[column + rng.range(0..3) as usize - 1];
                let cooling = rng.range(0..12) as u8 + 2 * column.abs_diff(COLUMNS / 2) as u8;
                heat[row][column] = drift.midpoint(below[column]).saturating_sub(cooling);
            }
        }
    }
    heat
}
