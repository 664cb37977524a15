//! Lava wells up through any hole in the bottom row. It fills the hole a row at a time, and each
//! row later cools into soil.

use core::ops::Range;

use dropfit_engine::Point;

use super::ground::Cell;
use super::{Ground, HEIGHT, Look, Tell, WIDTH};

/// The most rows that one flow rises.
const DEPTH: usize = 60;
/// How far a row spreads to each side of where the lava enters it.
const SPREAD: i32 = 70;
/// The steps from one row to the next.
const PACE: i32 = 3;
/// How many rows could rise in the time that one takes to cool.
const COOLING: usize = 50;

pub struct Lava {
    /// The columns of each row of the flow, from the bottom up.
    rows: [Range<i32>; DEPTH],
    risen: usize,
    /// In rows since the flow began.
    age: usize,
}

impl Lava {
    pub const NONE: Self = Self { rows: [const { 0..0 }; DEPTH], risen: 0, age: 0 };

    pub fn is_flowing(&self) -> bool {
        self.risen > 0
    }

    pub fn step(&mut self, ground: &mut Ground, now: i32, tell: &mut Tell) {
        if now % PACE != 0 {
            return;
        }
        if self.age == self.risen && self.risen < DEPTH {
            self.rise(ground, tell);
        }
        if let Some(row) = self.age.checked_sub(COOLING) {
            let y = HEIGHT - 1 - row as i32;
            ground.change(self.rows[row].clone(), y, &[Cell::Hot], Look::Basalt, tell);
            if row + 1 == self.risen {
                (self.risen, self.age) = (0, 0);
            }
        }
        self.age += usize::from(self.is_flowing());
    }

    fn rise(&mut self, ground: &mut Ground, tell: &mut Tell) {
        let below = self.rows[..self.risen].last().cloned().unwrap_or(0..WIDTH);
        let Some(inlet) = ground.first_air(below, HEIGHT - 1 - self.risen as i32) else { return };
        let reach = |side: i32| {
            let is_wall = |&far: &i32| !ground.is_air(Point { x: inlet.x + side * far, ..inlet });
            (1..SPREAD).find(is_wall).unwrap_or(SPREAD)
        };
        let columns = inlet.x + 1 - reach(-1)..inlet.x + reach(1);
        ground.change(columns.clone(), inlet.y, &[Cell::Air], Look::Lava, tell);
        self.rows[self.risen] = columns;
        self.risen += 1;
    }
}
