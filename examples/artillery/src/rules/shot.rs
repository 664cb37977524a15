//! The missiles, and how each flies.

use dropfit_engine::{Fixed, Point, Vector};

use super::{Event, Ground, Tell, parts_of};

/// The share of its speed that a grenade keeps in a bounce.
const SPRING: Fixed = Fixed::percent(62);
/// For so many steps, a shot passes through the one who fired it.
const SAFETY: i32 = 12;
/// How many bites a drill takes before it goes off.
const BITES: i32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missile {
    Rocket,
    /// Bounces until its fuse ends.
    Grenade,
    Pellet,
    /// Bursts into flames.
    Fire,
    Flame,
    /// Bursts into bomblets.
    Cluster,
    Bomblet,
    /// Bores through soil.
    Drill,
    Shell,
    Heavy,
    /// Drops bomblets on its way down.
    Carpet,
}

/// What a missile does when it goes off.
#[derive(Clone, Copy)]
pub struct Charge {
    pub radius: i32,
    /// At the centre.
    pub damage: i32,
    /// With which it lights the edge of its hole.
    pub heat: i32,
}

impl Missile {
    pub fn charge(self) -> Charge {
        let (radius, damage, heat) = match self {
            Self::Rocket => (14, 42, 1),
            Self::Grenade => (17, 55, 2),
            Self::Pellet => (3, 9, 0),
            Self::Fire | Self::Cluster | Self::Carpet => (8, 18, 0),
            Self::Flame => (3, 10, 8),
            Self::Bomblet => (7, 16, 0),
            Self::Drill => (12, 38, 1),
            Self::Shell => (12, 40, 1),
            Self::Heavy => (24, 90, 3),
        };
        Charge { radius, damage, heat }
    }

    /// What it throws out when it goes off.
    pub fn fragment(self) -> Option<Self> {
        match self {
            Self::Fire => Some(Self::Flame),
            Self::Cluster => Some(Self::Bomblet),
            _ => None,
        }
    }

    /// The steps after which it goes off by itself.
    fn fuse(self) -> i32 {
        if self == Self::Grenade { 70 } else { 240 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub missile: Missile,
    pub place: Vector,
    pub velocity: Vector,
    pub owner: usize,
    pub age: i32,
    bites: i32,
}

impl Shot {
    pub const GRAVITY: Fixed = Fixed::percent(16);

    pub fn new(missile: Missile, place: Vector, velocity: Vector, owner: usize) -> Self {
        Self { missile, place, velocity, owner, age: 0, bites: 0 }
    }

    /// The player whom it cannot hit yet.
    pub fn spared(&self) -> Option<usize> {
        (self.age < SAFETY).then_some(self.owner)
    }

    /// Where it will be after each step, if nothing is in its way.
    pub fn path(mut self, wind: Fixed) -> impl Iterator<Item = Point> {
        core::iter::repeat_with(move || {
            self.velocity += Vector::new(wind, Self::GRAVITY);
            self.place += self.velocity;
            self.place.floor()
        })
    }

    /// Flies one step, a cell at a time, and returns whether the ground or its fuse sets it off.
    pub fn fly(&mut self, ground: &mut Ground, wind: Fixed, tell: &mut Tell) -> bool {
        self.age += 1;
        if self.bites == 0 {
            self.velocity += Vector::new(wind, Self::GRAVITY);
        }
        let parts = parts_of(self.velocity);
        let part = self.velocity / parts;
        for _ in 0..parts {
            let next = self.place + part;
            if !ground.is_air(next.floor()) {
                return self.meet(ground, next.floor(), tell);
            }
            self.place = next;
        }
        self.age >= self.missile.fuse()
    }

    fn meet(&mut self, ground: &mut Ground, cell: Point, tell: &mut Tell) -> bool {
        match self.missile {
            Missile::Grenade => {
                self.bounce(ground, cell, tell);
                self.age >= self.missile.fuse()
            }
            Missile::Drill if self.bites < BITES => {
                self.bites += 1;
                ground.carve(cell, 4, tell);
                tell(Event::Dug(cell));
                !ground.is_air(cell)
            }
            _ => true,
        }
    }

    fn bounce(&mut self, ground: &Ground, cell: Point, tell: &mut Tell) {
        if parts_of(self.velocity) == 1 && self.velocity.y > Fixed::ZERO {
            self.velocity = Vector::ZERO;
            return;
        }
        let normal = ground.normal(cell);
        // In a crack, the normal may point along its way. It then turns straight back.
        let inwards = -self.velocity.dot(normal);
        self.velocity = match inwards > Fixed::ZERO {
            true => (self.velocity + normal * (inwards * 2)) * SPRING,
            false => self.velocity * -SPRING,
        };
        tell(Event::Bounced);
    }
}
