//! The mask, and the ways in which it changes.

use core::ops::Range;

use dropfit_engine::{Mask, Point, Vector, mask_words};

use super::{Change, Event, Look, Tell};

pub const WIDTH: i32 = 480;
pub const HEIGHT: i32 = 256;

/// How far around a hole the soil is scorched.
const RIM: i32 = 2;
/// How far above a crater the plants are blown away.
const PLANTS: i32 = 12;

/// The values of the mask. A map has only the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Air,
    Soil,
    /// Nothing breaks it.
    Rock,
    /// Burning soil, or lava. It bears weight, and hurts.
    Hot,
}

pub struct Ground {
    mask: Mask<{ mask_words(WIDTH as usize, HEIGHT as usize) }>,
    /// The cells of soil that have been dug or blown away.
    pub removed: i32,
}

impl Ground {
    pub const EMPTY: Self = Self { mask: Mask::EMPTY, removed: 0 };

    /// Takes a map's mask. One that is damaged or of another size gives a flat field of air.
    pub fn load(&mut self, file: &[u8]) {
        if !self.mask.load(file) || (self.mask.width(), self.mask.height()) != (WIDTH, HEIGHT) {
            self.mask.clear(WIDTH, HEIGHT);
        }
        self.removed = 0;
    }

    /// The sky is open, and the other three sides are rock.
    pub fn get(&self, at: Point) -> Cell {
        if !(0..WIDTH).contains(&at.x) || at.y >= HEIGHT {
            return Cell::Rock;
        }
        match self.mask.get(at.x, at.y) {
            0 => Cell::Air,
            1 => Cell::Soil,
            2 => Cell::Rock,
            _ => Cell::Hot,
        }
    }

    pub fn is_air(&self, at: Point) -> bool {
        self.get(at) == Cell::Air
    }

    pub fn set(&mut self, at: Point, cell: Cell) {
        self.mask.set(at.x, at.y, cell as u8);
    }

    /// The cell of air on top of the highest ground in column `x`.
    pub fn surface(&self, x: i32) -> Point {
        let y = (0..HEIGHT).find(|&y| !self.is_air(Point::new(x, y))).unwrap_or(HEIGHT);
        Point::new(x, y - 1)
    }

    /// The first cell of air among `columns` of row `y`.
    pub fn first_air(&self, columns: Range<i32>, y: i32) -> Option<Point> {
        let mut at = Point::new(columns.start, y);
        while at.x < columns.end && !self.is_air(at) {
            at.x = self.mask.run(at.x, y, columns.end);
        }
        (at.x < columns.end).then_some(at)
    }

    /// The unit vector that points out of the ground at a cell.
    pub fn normal(&self, at: Point) -> Vector {
        match at.x {
            ..0 => Vector::heading(90),
            WIDTH.. => Vector::heading(-90),
            _ => self.mask.normal(at.x, at.y, 3),
        }
    }

    /// Makes a round hole in the soil. Rock, lava and what already burns stay.
    pub fn carve(&mut self, center: Point, radius: i32, tell: &mut Tell) {
        let Point { x, y } = center;
        let (mut inner, mut outer) = (radius + 1, radius + RIM + 1);
        for rise in 0..radius + RIM + 1 {
            inner = narrowed(inner, rise, radius);
            outer = narrowed(outer, rise, radius + RIM);
            for &y in &[y - rise, y + rise][usize::from(rise == 0)..] {
                for rim in [x - outer..x - inner, x + inner..x + outer] {
                    self.change(rim, y, &[Cell::Soil], Look::Scorched, tell);
                }
                // Air is told of too, so that a flower goes with the soil that it stood on.
                let breakable = [Cell::Air, Cell::Soil];
                self.removed += self.change(x - inner..x + inner, y, &breakable, Look::Air, tell);
            }
        }
    }

    /// Tells of the air above a crater. A picture may have plants there, which would be left hanging.
    pub fn sweep(&mut self, center: Point, radius: i32, tell: &mut Tell) {
        for y in center.y - radius - PLANTS..center.y - radius / 2 {
            self.change(center.x - radius..center.x + radius, y, &[Cell::Air], Look::Air, tell);
        }
    }

    /// Gives a new `look`, and the value that goes with it, to those `columns` of row `y` that are
    /// among the `old` cells. It returns how many of them were soil.
    pub fn change(
        &mut self,
        columns: Range<i32>,
        y: i32,
        old: &[Cell],
        look: Look,
        tell: &mut Tell,
    ) -> i32 {
        if !(0..HEIGHT).contains(&y) {
            return 0;
        }
        let new = match look {
            Look::Air => Cell::Air,
            Look::Scorched | Look::Mound | Look::Basalt => Cell::Soil,
            Look::Plinth => Cell::Rock,
            Look::Lava => Cell::Hot,
        };
        let (mut x, end, mut soil) = (columns.start.max(0), columns.end.min(WIDTH), 0);
        while x < end {
            // Runs that touch are one change, since each change costs a stroke of paint.
            let start = x;
            while x < end {
                let cell = self.get(Point::new(x, y));
                if !old.contains(&cell) {
                    break;
                }
                let next = self.mask.run(x, y, end);
                soil += if cell == Cell::Soil { next - x } else { 0 };
                x = next;
            }
            if x == start {
                x = self.mask.run(x, y, end);
            } else {
                self.mask.fill(start..x, y, new as u8);
                tell(Event::Ground(Change { columns: start..x, y, look }));
            }
        }
        soil
    }
}

/// Half the width of a disc at `rise` rows from its centre, given that of the row before.
fn narrowed(mut half: i32, rise: i32, radius: i32) -> i32 {
    while half > 0 && half * (half - 1) + rise * rise > radius * radius {
        half -= 1;
    }
    half
}
