//! The cauldron. Its flame is a cellular automaton: each step, every cell takes the heat of one of
//! the three below it, and loses a little of that.

use dropfit_engine::{Canvas, Color, Point, Rng};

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

pub struct Flame {
    /// From the bottom up.
    heat: [[u8; COLUMNS]; ROWS],
    rng: Rng,
}

impl Flame {
    pub fn new() -> Self {
        Self { heat: [[0; COLUMNS]; ROWS], rng: Rng::new(0) }
    }

    pub fn step(&mut self) {
        for row in (0..ROWS).rev() {
            for column in 1..COLUMNS - 1 {
                let off_middle = column.abs_diff(COLUMNS / 2) as u8;
                let source = column + self.rng.range(0..3) as usize - 1;
                let below = row
                    .checked_sub(1)
                    .map_or(255, |row| self.heat[row][source].midpoint(self.heat[row][column]));
                self.heat[row][column] =
                    below.saturating_sub(self.rng.range(0..12) as u8 + 2 * off_middle);
            }
        }
    }

    /// Draws it beside the track, unless the screen is too small to spare the room.
    pub fn draw(&self, canvas: &mut Canvas, stage: &Stage) {
        let screen = &stage.screen;
        if screen.width.min(screen.height) < screen.px(420) {
            return;
        }
        let foot = Point::new(screen.width - screen.px(74), stage.ground(40));
        for (least, color) in LAYERS {
            for (row, cells) in (0..).zip(&self.heat) {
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
}
