//! A computer player. It gives the same orders as a person, and finds its aim by trial.

use dropfit_engine::{Fixed, Point, STEPS_PER_SECOND, Vector};

use super::measures::distance;
use super::{Digger, Field, Order, Orders, PLAYERS, Shot, Weapon};

/// It fires once it expects to miss by less than this.
const NEAR: i32 = 20;
/// The most by which it misjudges where its target is.
const ERROR: i32 = 20;
/// Between its shots, it backs away from a target that is nearer than this.
const CLOSE: i32 = 36;
/// How many steps of a shot's flight it foresees.
const FORESIGHT: usize = 56;
/// The steps for which it keeps a weapon and a mood.
const WHIM: i32 = 4 * STEPS_PER_SECOND;
/// After so many steps without a shot, it fires straight at its target, to blast a way there.
const PATIENCE: i32 = 10 * STEPS_PER_SECOND;

#[derive(Clone, Copy, Default)]
pub struct Rival {
    /// The best aim that it has found, and whether that is good enough.
    elevation: i32,
    has_shot: bool,
    weapon: usize,
    /// How far to the right of its target it aims, so that a person has a chance.
    error: i32,
    /// Which way it strolls when it has no shot, or 0 to make for its target.
    stroll: i32,
    /// The steps for which it has walked in vain.
    stuck: i32,
    /// The steps since it last had a shot.
    waited: i32,
}

impl Rival {
    pub fn orders(&mut self, me: &Digger, target: Point, field: &mut Field) -> Orders {
        let (from, time) = (me.middle(), field.now + 31 * me.player as i32);
        let side = if target.x < from.x { -1 } else { 1 };
        if time % WHIM == 0 {
            self.weapon = field.rng.range(0..Weapon::ALL.len() as i32) as usize;
            self.error = field.rng.range(-ERROR..ERROR + 1);
            let strolls = field.rng.one_in(if self.has_shot { 4 } else { 2 });
            self.stroll = if strolls { 2 * field.rng.range(0..2) - 1 } else { 0 };
        }
        // The rivals think in turns, so a step costs the same however many there are.
        if field.now as usize % PLAYERS == me.player {
            let doubt = distance(from, target) / 4;
            self.think(me, side, target.offset(self.error.clamp(-doubt, doubt), 0), field);
        }

        let is_crowded = distance(from, target) < CLOSE && self.stuck == 0;
        self.waited = if self.has_shot { 0 } else { self.waited + 1 };
        let is_keen = self.has_shot || self.waited > PATIENCE;
        let shoots = is_keen && me.rounds() > 0 && time % WHIM > WHIM / 2;
        let way = match self.stroll {
            _ if shoots => i32::from(me.facing != side) * side,
            _ if is_crowded => -side,
            0 => side,
            stroll => stroll,
        };
        self.stuck = if way != 0 && me.moved.x == Fixed::ZERO { self.stuck + 1 } else { 0 };

        let is_below = (target.x - from.x).abs() < CLOSE && target.y > from.y + CLOSE;
        let digs = !self.has_shot && (self.stuck > 12 || is_below || me.rope.is_some());
        let climbs =
            !self.has_shot && self.stroll == 0 && target.y < from.y - 2 * CLOSE && time % 50 == 0;
        let straight =
            90 - Vector::from(Point::new((target.x - from.x).abs(), target.y - from.y)).degrees();
        let turn = if self.has_shot { self.elevation } else { straight } - me.elevation;
        Orders::NONE
            .with(Order::Left, way < 0)
            .with(Order::Right, way > 0)
            .with(Order::Up, turn >= Digger::TURN)
            .with(Order::Down, turn <= -Digger::TURN)
            .with(Order::Fire, shoots && me.facing == side && turn.abs() < Digger::TURN)
            .with(Order::Jump, self.stuck % 24 == 3 || me.rope.is_some() && time % 50 == 45)
            .with(Order::Rope, climbs)
            .with(Order::Weapon, me.weapon != self.weapon && time % 2 == 0)
            .with(Order::Dig, digs)
    }

    /// Holds its aim against a random one, and keeps the better.
    fn think(&mut self, me: &Digger, side: i32, target: Point, field: &mut Field) {
        let other = match field.rng.one_in(2) {
            true => field.rng.range(-60..Digger::STEEPEST),
            false => (self.elevation + field.rng.range(-9..10)).clamp(-80, 80),
        };
        let [kept, tried] = [self.elevation, other]
            .map(|elevation| miss(me.shot(side * (90 - elevation)), target, field));
        if tried < kept {
            self.elevation = other;
        }
        self.has_shot = kept.min(tried) < NEAR;
    }
}

/// How near to `target` a shot would come before it met the ground.
fn miss(shot: Shot, target: Point, field: &Field) -> i32 {
    let path = shot.path(field.drift()).take(FORESIGHT);
    let flight = path.take_while(|&cell| field.ground.is_air(cell));
    flight.map(|cell| distance(cell, target)).min().unwrap_or(i32::MAX)
}
