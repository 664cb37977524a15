//! Duel: two to four diggers fight until one is left.

use dropfit_engine::{Point, STEPS_PER_SECOND};

use super::field::Targets;
use super::measures::distance;
use super::rival::Rival;
use super::shot::Charge;
use super::{Digger, Event, Field, Orders, PLAYERS, Tell, WIDTH};

/// The columns in which the players start.
const STARTS: [i32; PLAYERS] = [98, 384, 214, 300];
/// The steps from a knockout to the next life.
const ABSENCE: i32 = 2 * STEPS_PER_SECOND;
/// The steps from one health box to the next.
const DELIVERY: i32 = 14 * STEPS_PER_SECOND;
const CURE: i32 = 40;

#[derive(Default)]
pub struct Duel {
    /// The first so many players are people.
    pub people: usize,
    /// Where each health box has its foot.
    pub boxes: [Option<Point>; 2],
    pub(super) diggers: [Digger; PLAYERS],
    players: usize,
    rivals: [Rival; PLAYERS],
    /// The steps for which each player has been off the field.
    absent: [i32; PLAYERS],
}

impl Duel {
    pub fn new(field: &Field, people: usize, rivals: usize, lives: i32) -> Self {
        Self {
            people,
            boxes: [None; _],
            diggers: core::array::from_fn(|it| Digger::new(it, lives, &field.ground, STARTS[it])),
            players: (people + rivals).min(PLAYERS),
            rivals: Default::default(),
            absent: [0; _],
        }
    }

    pub fn diggers(&self) -> &[Digger] {
        &self.diggers[..self.players]
    }

    /// It also ends when the last person is out, so that nobody has to watch the rivals.
    pub fn is_over(&self) -> bool {
        let left = |diggers: &[Digger]| diggers.iter().filter(|it| it.lives > 0).count();
        left(self.diggers()) < 2 || self.people > 0 && left(&self.diggers[..self.people]) == 0
    }

    /// The player with the most lives, and then the most health, unless all are out.
    pub fn leader(&self) -> Option<usize> {
        let left = self.diggers().iter().filter(|it| it.lives > 0);
        left.max_by_key(|it| it.lives * 2 * Digger::HEALTH + it.health).map(|it| it.player)
    }

    pub fn step(&mut self, field: &mut Field, orders: [Orders; PLAYERS], tell: &mut Tell) {
        for (player, &given) in orders.iter().enumerate().take(self.players) {
            if self.diggers[player].is_alive() {
                let orders = if player < self.people { given } else { self.advise(player, field) };
                self.diggers[player].step(field, orders, tell);
            } else {
                self.revive(player, field);
            }
        }
        field.step(self, tell);
        self.deliver(field, tell);
    }

    /// The orders of a rival, which goes for whoever is nearest.
    fn advise(&mut self, player: usize, field: &mut Field) -> Orders {
        let me = &self.diggers[player];
        let others = self.diggers().iter().filter(|it| it.player != player && it.is_alive());
        let target = others.map(Digger::middle).min_by_key(|&it| distance(it, me.middle()));
        target.map_or(Orders::NONE, |target| self.rivals[player].orders(me, target, field))
    }

    fn revive(&mut self, player: usize, field: &mut Field) {
        let Digger { lives, weapon, .. } = self.diggers[player];
        self.absent[player] += 1;
        if lives > 0 && self.absent[player] >= ABSENCE {
            let x = field.rng.range(20..WIDTH - 20);
            self.diggers[player] = Digger::new(player, lives, &field.ground, x);
            self.diggers[player].weapon = weapon;
            self.absent[player] = 0;
        }
    }

    /// Health boxes fall from the sky, and cure the first digger who touches them.
    fn deliver(&mut self, field: &mut Field, tell: &mut Tell) {
        let free = self.boxes.iter_mut().find(|it| it.is_none());
        if let Some(free) = free.filter(|_| field.now % DELIVERY == 0) {
            *free = Some(Point::new(field.rng.range(20..WIDTH - 20), 0));
        }
        for slot in &mut self.boxes {
            let Some(foot) = slot else { continue };
            foot.y += i32::from(field.ground.is_air(foot.offset(0, 1)));
            let mut diggers = self.diggers[..self.players].iter_mut();
            if let Some(finder) = diggers.find(|it| it.covers(foot.offset(0, -6))) {
                finder.health = (finder.health + CURE).min(Digger::HEALTH);
                *slot = None;
                tell(Event::Healed);
            }
        }
    }
}

impl Targets for Duel {
    fn is_at(&self, cell: Point, spared: Option<usize>) -> bool {
        self.diggers().iter().any(|it| Some(it.player) != spared && it.covers(cell))
    }

    fn suffer(&mut self, at: Point, charge: Charge, tell: &mut Tell) {
        self.diggers[..self.players].iter_mut().for_each(|it| it.suffer(at, charge, tell));
    }
}
