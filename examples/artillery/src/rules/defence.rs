//! Defence: one or two guns hold a base against ever larger packs of creatures.

use dropfit_engine::{Fixed, Point, STEPS_PER_SECOND, Vector};

use super::creature::Fate;
use super::field::Targets;
use super::ground::Cell;
use super::lava::Lava;
use super::measures::distance;
use super::shot::Charge;
use super::{Creature, Event, Field, Look, Missile, Order, Orders, PLAYERS, Shot, Tell, WIDTH};

const MOST_CREATURES: usize = 28;
/// From the middle of the base to its walls.
const WALL: i32 = 22;
/// The steps in which one round returns at first. It takes one more for every four seconds held.
const RESUPPLY: i32 = 28;
/// The steps from one pack to the next, and from one of its creatures to the next.
const PACK: i32 = 5 * STEPS_PER_SECOND;
const FILE: i32 = 15;
/// Every so many shots is the next of the specials.
const SPECIAL_EVERY: usize = 4;
const SPECIALS: [Missile; 4] = [Missile::Heavy, Missile::Cluster, Missile::Fire, Missile::Carpet];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Achievement {
    /// Hold the base for two minutes.
    LongWatch,
    /// Squash four creatures with one blast.
    FourInOne,
    /// Let in the lava.
    TooDeep,
    /// Squash 25 creatures before any reaches the base.
    Spotless,
}

impl Achievement {
    pub const ALL: [Self; 4] = [Self::LongWatch, Self::FourInOne, Self::TooDeep, Self::Spotless];

    pub fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy)]
pub struct Gun {
    pub pivot: Point,
    /// In degrees clockwise from up.
    pub angle: i32,
    /// In percent.
    pub power: i32,
    /// The steps until it can fire again.
    busy: i32,
}

impl Gun {
    pub fn shot(&self, missile: Missile) -> Shot {
        let velocity = Vector::heading(self.angle) * Fixed::percent(100 + 11 * self.power / 2);
        Shot::new(missile, self.pivot.into(), velocity, 0)
    }
}

pub struct Defence {
    /// The middle of its floor.
    pub base: Point,
    pub health: i32,
    /// The rounds that the guns share.
    pub rounds: i32,
    pub creatures: [Option<Creature>; MOST_CREATURES],
    pub squashed: i32,
    /// The steps for which the base has held.
    pub held: i32,
    /// A bit for each [`Achievement`] of this game.
    pub earned: u32,
    guns: [Gun; 2],
    gunners: usize,
    fired: usize,
    /// The steps since a round last returned.
    waited: i32,
    /// Which half of the creatures moved last.
    half: usize,
    lava: Lava,
}

impl Defence {
    pub const HEALTH: i32 = 10;
    pub const ROUNDS: i32 = 6;

    /// Builds the base on a plinth of rock, on top of the map's middle column.
    pub fn new(field: &mut Field, gunners: usize, tell: &mut Tell) -> Self {
        let base = field.ground.surface(WIDTH / 2);
        for depth in 1..8 {
            let columns = base.x - WALL - depth..base.x + WALL + depth;
            let old = [Cell::Air, Cell::Soil];
            field.ground.change(columns, base.y + depth, &old, Look::Plinth, tell);
        }
        let gun = |side: i32| {
            let pivot = if gunners > 1 { base.offset(17 * side, -23) } else { base.offset(0, -24) };
            Gun { pivot, angle: 50 * side, power: 60, busy: 0 }
        };
        Self {
            base,
            health: Self::HEALTH,
            rounds: Self::ROUNDS,
            creatures: [None; _],
            squashed: 0,
            held: 0,
            earned: 0,
            guns: [gun(-1), gun(1)],
            gunners: gunners.clamp(1, 2),
            fired: 0,
            waited: 0,
            half: 0,
            lava: Lava::NONE,
        }
    }

    pub fn guns(&self) -> &[Gun] {
        &self.guns[..self.gunners]
    }

    pub fn seconds(&self) -> i32 {
        self.held / STEPS_PER_SECOND
    }

    /// What will be fired after so many other shots.
    pub fn missile(&self, ahead: usize) -> Missile {
        let number = self.fired + ahead;
        match (number + 1) % SPECIAL_EVERY {
            0 => SPECIALS[number / SPECIAL_EVERY % SPECIALS.len()],
            _ => Missile::Shell,
        }
    }

    pub fn step(&mut self, field: &mut Field, orders: [Orders; PLAYERS], tell: &mut Tell) {
        if self.health > 0 {
            self.held += 1;
            self.resupply();
            for (gun, &orders) in orders.iter().enumerate().take(self.gunners) {
                self.serve(gun, field, orders, tell);
            }
            self.hatch(field);
            self.advance(field, tell);
            // They grow faster, up to twice their first speed.
            if self.held % 8 < self.seconds() / 40 {
                self.advance(field, tell);
            }
        }
        field.step(self, tell);
        self.lava.step(&mut field.ground, field.now, tell);

        self.award(Achievement::LongWatch, self.seconds() >= 120, tell);
        self.award(Achievement::TooDeep, self.lava.is_flowing(), tell);
        self.award(Achievement::Spotless, self.squashed >= 25 && self.health == Self::HEALTH, tell);
    }

    fn resupply(&mut self) {
        self.waited += 1;
        if self.waited >= RESUPPLY + self.seconds() / 4 {
            (self.rounds, self.waited) = ((self.rounds + 1).min(Self::ROUNDS), 0);
        }
    }

    fn serve(&mut self, gun: usize, field: &mut Field, orders: Orders, tell: &mut Tell) {
        let (missile, gun) = (self.missile(0), &mut self.guns[gun]);
        gun.angle = (gun.angle + 4 * orders.rightwards()).clamp(-110, 110);
        gun.power = (gun.power + 2 * orders.upwards()).clamp(0, 100);
        gun.busy = (gun.busy - 1).max(0);
        if orders.has(Order::Fire) && gun.busy == 0 && self.rounds > 0 {
            field.launch(gun.shot(missile));
            (gun.busy, self.rounds, self.fired) = (12, self.rounds - 1, self.fired + 1);
            tell(Event::Fired);
        }
    }

    /// Packs come from the two sides in turn, and grow by one every 20 seconds.
    fn hatch(&mut self, field: &Field) {
        let (pack, time) = (self.held / PACK, self.held % PACK);
        let is_due = time % FILE == 1 && time / FILE < 2 + self.seconds() / 20;
        if let Some(free) = self.creatures.iter_mut().find(|it| is_due && it.is_none()) {
            let x = if pack % 2 == 0 { 0 } else { WIDTH - 1 };
            *free = Some(Creature { feet: field.ground.surface(x) });
        }
    }

    /// Half of the creatures move each time.
    fn advance(&mut self, field: &mut Field, tell: &mut Tell) {
        self.half = 1 - self.half;
        for slot in self.creatures.iter_mut().skip(self.half).step_by(2) {
            let Some(creature) = slot else { continue };
            let Point { x, y } = creature.feet;
            match creature.crawl(&mut field.ground, self.base.x, tell) {
                Some(Fate::Burnt) => {
                    self.squashed += 1;
                    tell(Event::Squashed(creature.middle()));
                }
                Some(Fate::BecameGround) => tell(Event::Dug(creature.middle())),
                None if (x - self.base.x).abs() < WALL && y <= self.base.y => {
                    self.health = (self.health - 1).max(0);
                    tell(Event::BaseHit(creature.middle()));
                }
                None => continue,
            }
            *slot = None;
        }
    }

    fn award(&mut self, achievement: Achievement, is_due: bool, tell: &mut Tell) {
        if is_due && self.earned & achievement.bit() == 0 {
            self.earned |= achievement.bit();
            tell(Event::Earned(achievement));
        }
    }
}

impl Targets for Defence {
    fn is_at(&self, cell: Point, _: Option<usize>) -> bool {
        let is_near = |it: &&Creature| (it.feet.x - cell.x).abs() < 6;
        self.creatures.iter().flatten().filter(is_near).any(|it| distance(it.middle(), cell) < 6)
    }

    fn suffer(&mut self, at: Point, charge: Charge, tell: &mut Tell) {
        let before = self.squashed;
        for slot in &mut self.creatures {
            if let Some(creature) = slot.take_if(|it| distance(it.middle(), at) < charge.radius + 7)
            {
                self.squashed += 1;
                tell(Event::Squashed(creature.middle()));
            }
        }
        self.award(Achievement::FourInOne, self.squashed - before >= 4, tell);
    }
}
