//! Fire, as a cellular automaton that visits only the cells that burn.
//!
//! A cell burns for a while and then becomes air. As it goes, it lights the soil on its four sides
//! with a little less heat than its own. Soil that gets no heat is only scorched.

use dropfit_engine::{Point, Rng};

use super::ground::Cell;
use super::{Change, Event, Ground, Look, Tell};

const MOST_EMBERS: usize = 128;
/// How long a cell burns at least.
const BURN: i32 = 7;
/// The most cells that burn out in one step. A large fire lasts longer, and costs no more.
const PACE: usize = 4;

#[derive(Clone, Copy)]
struct Ember {
    at: Point,
    heat: i32,
    /// The step from which it may burn out.
    due: i32,
}

/// A ring of embers, the oldest first.
pub struct Fire {
    embers: [Ember; MOST_EMBERS],
    first: usize,
    count: usize,
    now: i32,
}

impl Fire {
    pub const OUT: Self = Self {
        embers: [Ember { at: Point::new(0, 0), heat: 0, due: 0 }; MOST_EMBERS],
        first: 0,
        count: 0,
        now: 0,
    };

    pub fn put_out(&mut self) {
        self.count = 0;
    }

    /// The cells that burn.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        (self.first..self.first + self.count).map(|index| self.embers[index % MOST_EMBERS].at)
    }

    /// Brings heat to a cell, which matters only if that is soil.
    pub fn light(&mut self, ground: &mut Ground, at: Point, heat: i32, tell: &mut Tell) {
        if ground.get(at) != Cell::Soil {
            return;
        }
        if heat > 0 && self.count < MOST_EMBERS {
            ground.set(at, Cell::Hot);
            let last = (self.first + self.count) % MOST_EMBERS;
            self.embers[last] = Ember { at, heat, due: self.now + BURN };
            self.count += 1;
        } else {
            tell(Event::Ground(Change { columns: at.x..at.x + 1, y: at.y, look: Look::Scorched }));
        }
    }

    pub fn step(&mut self, ground: &mut Ground, rng: &mut Rng, tell: &mut Tell) {
        self.now += 1;
        for _ in 0..PACE {
            let Ember { at, heat, due } = self.embers[self.first];
            if self.count == 0 || due > self.now {
                return;
            }
            (self.first, self.count) = ((self.first + 1) % MOST_EMBERS, self.count - 1);
            // The cell may have cooled, with a row of lava around it.
            if ground.get(at) == Cell::Hot {
                ground.set(at, Cell::Air);
                tell(Event::Ground(Change { columns: at.x..at.x + 1, y: at.y, look: Look::Air }));
                let heat = heat - 1 - i32::from(rng.one_in(3));
                for (right, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    self.light(ground, at.offset(right, down), heat, tell);
                }
            }
        }
    }
}
