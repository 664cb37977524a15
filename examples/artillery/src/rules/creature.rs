//! A grub, which crawls towards the base. Where it can go no further it turns into a mound, and the
//! next one climbs that.

use dropfit_engine::Point;

use super::ground::Cell;
use super::{Ground, Look, Tell};

/// The highest ledge that it climbs.
const STAIR: i32 = 3;
/// How far its mound rises above its feet, and reaches below them.
const MOUND: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Creature {
    pub feet: Point,
}

/// How a creature's crawl ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Burnt,
    BecameGround,
}

impl Creature {
    pub fn middle(&self) -> Point {
        self.feet.offset(0, -4)
    }

    /// Goes one cell towards column `goal`.
    pub fn crawl(&mut self, ground: &mut Ground, goal: i32, tell: &mut Tell) -> Option<Fate> {
        let feet = self.feet;
        match (ground.get(feet), ground.get(feet.offset(0, 1))) {
            (Cell::Hot, _) | (_, Cell::Hot) => return Some(Fate::Burnt),
            // Another's mound has buried it.
            (Cell::Soil | Cell::Rock, _) => self.feet.y -= 1,
            (Cell::Air, Cell::Air) => {
                let is_floor = |&drop: &i32| !ground.is_air(feet.offset(0, drop + 1));
                self.feet.y += (1..5).find(is_floor).unwrap_or(5);
            }
            (Cell::Air, _) => {
                let way = (goal - feet.x).signum();
                let mut ledges = (0..STAIR + 1).map(|rise| feet.offset(way, -rise));
                let Some(next) = ledges.find(|&it| way != 0 && ground.is_air(it)) else {
                    self.become_ground(ground, tell);
                    return Some(Fate::BecameGround);
                };
                self.feet = next.offset(0, i32::from(ground.is_air(next.offset(0, 1))));
            }
        }
        None
    }

    fn become_ground(&self, ground: &mut Ground, tell: &mut Tell) {
        let Point { x, y } = self.feet;
        for row in 0..2 * MOUND {
            let columns = x - row - 2..x + row + 3;
            ground.change(columns, y - MOUND + row, &[Cell::Air], Look::Mound, tell);
        }
    }
}
