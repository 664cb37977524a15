//! What both modes share: the ground, the fire, the wind and the shots in the air.

use dropfit_engine::{Fixed, Point, Rng, STEPS_PER_SECOND, Vector};

use super::fire::Fire;
use super::shot::Charge;
use super::{Event, Ground, Missile, Shot, Tell};

const MOST_SHOTS: usize = 32;
const FRAGMENTS: i32 = 5;
/// The steps from one change of the wind to the next.
const GUST: i32 = 8 * STEPS_PER_SECOND;

/// Those whom shots can hit.
pub trait Targets {
    /// Whether one of them, other than the `spared` player, is at this cell.
    fn is_at(&self, cell: Point, spared: Option<usize>) -> bool;

    /// Harms those who are near a blast.
    fn suffer(&mut self, at: Point, charge: Charge, tell: &mut Tell);
}

pub struct Field {
    pub ground: Ground,
    pub fire: Fire,
    pub shots: [Option<Shot>; MOST_SHOTS],
    /// To the right, up to [`Self::GALE`] either way.
    pub wind: i32,
    /// The steps since the start.
    pub now: i32,
    pub(super) rng: Rng,
    coming_wind: i32,
}

impl Field {
    pub const GALE: i32 = 40;

    pub const EMPTY: Self = Self {
        ground: Ground::EMPTY,
        fire: Fire::OUT,
        shots: [None; MOST_SHOTS],
        wind: 0,
        now: 0,
        rng: Rng::new(0),
        coming_wind: 0,
    };

    /// Starts over on a map. It works in place, as a second mask would not fit a handset's heap.
    pub fn reset(&mut self, mask: &[u8], seed: u32) {
        self.ground.load(mask);
        self.fire.put_out();
        self.shots.fill(None);
        (self.wind, self.coming_wind, self.now, self.rng) = (0, 0, 0, Rng::new(seed));
    }

    /// What the wind adds to a shot's speed in each step.
    pub fn drift(&self) -> Fixed {
        Fixed::from_bits(self.wind * 48)
    }

    /// A shot that finds the air full is lost.
    pub fn launch(&mut self, shot: Shot) {
        if let Some(free) = self.shots.iter_mut().find(|it| it.is_none()) {
            *free = Some(shot);
        }
    }

    pub fn step(&mut self, targets: &mut dyn Targets, tell: &mut Tell) {
        self.now += 1;
        if self.now % GUST == GUST / 4 {
            self.coming_wind = self.rng.range(-Self::GALE..Self::GALE + 1);
        }
        self.wind += (self.coming_wind - self.wind).signum();
        self.fire.step(&mut self.ground, &mut self.rng, tell);

        let drift = self.drift();
        for index in 0..MOST_SHOTS {
            let Some(shot) = &mut self.shots[index] else { continue };
            let goes_off = shot.fly(&mut self.ground, drift, tell)
                || targets.is_at(shot.place.floor(), shot.spared());
            let shot = *shot;
            if goes_off {
                self.shots[index] = None;
                self.explode(&shot, targets, tell);
            } else if shot.missile == Missile::Carpet
                && shot.velocity.y > Fixed::ZERO
                && shot.age % 5 == 0
            {
                self.launch(Shot::new(Missile::Bomblet, shot.place, shot.velocity / 3, shot.owner));
            }
        }
    }

    fn explode(&mut self, shot: &Shot, targets: &mut dyn Targets, tell: &mut Tell) {
        let (at, charge @ Charge { radius, heat, .. }) =
            (shot.place.floor(), shot.missile.charge());
        let before = self.ground.removed;
        self.ground.carve(at, radius, tell);
        if radius > 7 && self.ground.removed > before {
            self.ground.sweep(at, radius, tell);
        }
        tell(Event::Blast { at, radius });
        targets.suffer(at, charge, tell);

        let sparks = if heat > 0 { radius + 3 } else { 0 };
        for spark in 0..sparks {
            let edge = at.towards(Fixed::ratio(spark, sparks), radius + 1);
            self.fire.light(&mut self.ground, edge, heat, tell);
        }
        if let Some(fragment) = shot.missile.fragment() {
            for index in 0..FRAGMENTS {
                let heading = Vector::heading((index - FRAGMENTS / 2) * 16);
                let velocity = heading * Fixed::percent(self.rng.range(190..290));
                self.launch(Shot::new(fragment, shot.place, velocity, shot.owner));
            }
        }
    }
}
