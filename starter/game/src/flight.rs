//! The rules. They know nothing of the screen, so the game plays alike on every device.
//!
//! Lengths are in world units, the pixels of the source art, and times are in steps.

use dropfit_engine::{Fixed, Rng, STEPS_PER_SECOND};

/// The lowest and the highest that anything flies.
const FLOOR: i32 = 90;
const CEILING: i32 = 400;
/// From one thing in the sky to the next.
const SPACING: i32 = 190;
/// Enough to fill the widest screen.
const THINGS: usize = 12;
/// How near the balloon must come to a thing to meet it.
const REACH: i32 = 58;
const LIFT: Fixed = Fixed::percent(70);
const WEIGHT: Fixed = Fixed::percent(55);
const TOP_CLIMB: Fixed = Fixed::int(8);

pub struct Flight {
    pub distance: i32,
    pub height: Fixed,
    /// How far the last step rose.
    pub climb: Fixed,
    pub is_burning: bool,
    pub things: [Thing; THINGS],
    pub stars: i32,
    pub lives: i32,
    /// The steps for which storms can do no more harm.
    pub shaken: i32,
    rng: Rng,
}

#[derive(Clone, Copy)]
pub struct Thing {
    /// `None` once it has been caught.
    pub kind: Option<Kind>,
    pub distance: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Star,
    Storm,
}

impl Thing {
    fn new(distance: i32, rng: &mut Rng) -> Self {
        let kind = if rng.one_in(3) { Kind::Storm } else { Kind::Star };
        Self { kind: Some(kind), distance, height: rng.range(FLOOR..CEILING) }
    }
}

impl Flight {
    pub fn new(seed: u32) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            distance: 0,
            height: Fixed::int(230),
            climb: Fixed::ZERO,
            is_burning: false,
            things: core::array::from_fn(|at| Thing::new((at as i32 + 2) * SPACING, &mut rng)),
            stars: 0,
            lives: 3,
            shaken: 0,
            rng,
        }
    }

    /// The wind, which rises with the score.
    pub fn speed(&self) -> i32 {
        (5 + self.stars / 6).min(12)
    }

    /// Flies one step, and says what the balloon met.
    pub fn step(&mut self, is_burning: bool) -> Option<Kind> {
        let push = if is_burning { LIFT } else { -WEIGHT };
        let climb = (self.climb + push).clamp(-TOP_CLIMB, TOP_CLIMB);
        let height = (self.height + climb).clamp(Fixed::int(FLOOR), Fixed::int(CEILING));
        (self.climb, self.height, self.is_burning) = (height - self.height, height, is_burning);
        self.distance += self.speed();
        self.shaken = (self.shaken - 1).max(0);

        for thing in &mut self.things {
            if thing.distance < self.distance - 2 * SPACING {
                *thing = Thing::new(thing.distance + THINGS as i32 * SPACING, &mut self.rng);
            }
        }
        self.meet()
    }

    fn meet(&mut self) -> Option<Kind> {
        let thing = self.things.iter_mut().find(|thing| {
            let (ahead, above) = (thing.distance - self.distance, thing.height - self.height.of(1));
            ahead * ahead + above * above < REACH * REACH
        })?;
        let kind = thing.kind?;
        match kind {
            Kind::Star => (thing.kind, self.stars) = (None, self.stars + 1),
            Kind::Storm if self.shaken > 0 => return None,
            Kind::Storm => (self.shaken, self.lives) = (2 * STEPS_PER_SECOND, self.lives - 1),
        }
        Some(kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stars that `pilot` catches in a minute.
    fn fly(seed: u32, pilot: impl Fn(&Flight) -> bool) -> i32 {
        let mut flight = Flight::new(seed);
        for _ in 0..60 * STEPS_PER_SECOND {
            if flight.lives > 0 {
                flight.step(pilot(&flight));
            }
        }
        flight.stars
    }

    /// Makes for the next star, and away from the next storm.
    fn careful(flight: &Flight) -> bool {
        let ahead = flight.things.iter().filter(|it| it.distance > flight.distance - REACH / 2);
        let next = ahead.filter(|it| it.kind.is_some()).min_by_key(|it| it.distance).unwrap();
        let height = (flight.height + flight.climb * 6).of(1);
        match next.kind {
            Some(Kind::Storm) if (height - next.height).abs() < 2 * REACH => {
                next.height < FLOOR + REACH || height > next.height && next.height < CEILING - REACH
            }
            Some(Kind::Storm) => height < (FLOOR + CEILING) / 2,
            _ => height < next.height,
        }
    }

    #[test]
    fn a_careful_pilot_catches_more_stars_than_an_idle_one() {
        for seed in 0..20 {
            assert!(fly(seed, careful) > fly(seed, |_| false), "seed {seed}");
        }
    }

    #[test]
    fn one_storm_takes_one_life() {
        let mut flight = Flight::new(0);
        flight.things[0] = Thing { kind: Some(Kind::Storm), distance: 2 * SPACING, height: FLOOR };
        while flight.distance < 2 * SPACING + REACH {
            flight.step(false);
        }
        assert_eq!(flight.lives, 2);
    }
}
