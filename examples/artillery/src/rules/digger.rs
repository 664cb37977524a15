//! A mole in a duel: how it walks, jumps, digs, swings and shoots.

use dropfit_engine::{Fixed, Point, STEPS_PER_SECOND, Vector};

use super::ground::Cell;
use super::measures::distance;
use super::rope::Rope;
use super::shot::Charge;
use super::{Event, Field, Ground, Missile, Order, Orders, Shot, Tell, parts_of};

/// The cells of its body that must be air, from its feet.
const OUTLINE: [(i32, i32); 6] = [(0, 0), (-3, -5), (3, -5), (-3, -11), (3, -11), (0, -14)];
/// From its feet to its middle.
const WAIST: i32 = 8;
/// From its middle to where a shot hits it.
const GIRTH: i32 = 8;
/// The highest ledge that it walks up.
const STAIR: i32 = 3;
const WALK: Fixed = Fixed::percent(95);
const JUMP: Fixed = Fixed::percent(340);
const WEIGHT: Fixed = Fixed::percent(22);
/// How much it can steer in the air or on the rope.
const STEER: Fixed = Fixed::percent(8);
const TOP_SPEED: Fixed = Fixed::int(5);
/// The steps for which nothing harms it after it appears.
const SHIELD: i32 = 2 * STEPS_PER_SECOND;

pub struct Weapon {
    pub missile: Missile,
    pub speed: Fixed,
    /// The missiles in one shot.
    pub volley: i32,
    /// The shots before it must be reloaded.
    pub magazine: i32,
    /// The steps that reloading takes.
    pub reload: i32,
}

impl Weapon {
    pub const ALL: [Self; 6] = [
        Self::new(Missile::Rocket, 680, 1, 3, 60),
        Self::new(Missile::Grenade, 520, 1, 3, 60),
        Self::new(Missile::Pellet, 800, 4, 3, 50),
        Self::new(Missile::Fire, 540, 1, 1, 75),
        Self::new(Missile::Cluster, 560, 1, 1, 70),
        Self::new(Missile::Drill, 600, 1, 2, 65),
    ];
    /// The steps between two shots of one magazine.
    const PAUSE: i32 = 22;

    const fn new(missile: Missile, speed: i32, volley: i32, magazine: i32, reload: i32) -> Self {
        Self { missile, speed: Fixed::percent(speed), volley, magazine, reload }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Digger {
    /// Its number among the players.
    pub player: usize,
    pub feet: Vector,
    /// How far the last step took it.
    pub moved: Vector,
    pub is_standing: bool,
    /// -1 for left, and 1 for right.
    pub facing: i32,
    /// Its aim, in degrees above the horizon.
    pub elevation: i32,
    pub rope: Option<Rope>,
    /// It is off the field while this is 0.
    pub health: i32,
    pub lives: i32,
    /// The steps left in which nothing harms it.
    pub shield: i32,
    /// An index into [`Weapon::ALL`].
    pub weapon: usize,
    /// The steps left until the empty weapon is full again.
    pub reloading: i32,
    /// What it was told in the last step.
    pub orders: Orders,
    /// The shots gone from each weapon's magazine.
    spent: [i32; Weapon::ALL.len()],
    /// The steps until it can shoot or dig again.
    busy: i32,
    velocity: Vector,
}

impl Digger {
    pub const HEALTH: i32 = 100;
    /// The degrees that its aim turns in a step.
    pub const TURN: i32 = 3;
    pub const STEEPEST: i32 = 87;

    /// One that stands on the highest ground of column `x`, and faces the middle.
    pub fn new(player: usize, lives: i32, ground: &Ground, x: i32) -> Self {
        let mut feet = ground.surface(x);
        while !fits(ground, feet) && feet.y > 0 {
            feet.y -= 1;
        }
        Self {
            player,
            feet: feet.into(),
            is_standing: true,
            facing: if x < super::WIDTH / 2 { 1 } else { -1 },
            elevation: 30,
            health: Self::HEALTH,
            lives,
            shield: SHIELD,
            ..Self::default()
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn middle(&self) -> Point {
        self.feet.floor().offset(0, -WAIST)
    }

    pub fn covers(&self, cell: Point) -> bool {
        self.is_alive() && distance(self.middle(), cell) <= GIRTH
    }

    /// Its aim, in degrees clockwise from up.
    pub fn heading(&self) -> i32 {
        self.facing * (90 - self.elevation)
    }

    fn aim(&self) -> Vector {
        Vector::heading(self.heading())
    }

    /// The shots left in the weapon that it holds.
    pub fn rounds(&self) -> i32 {
        Weapon::ALL[self.weapon].magazine - self.spent[self.weapon]
    }

    /// The shot that it would fire at a heading in degrees.
    pub fn shot(&self, heading: i32) -> Shot {
        let Weapon { missile, speed, .. } = Weapon::ALL[self.weapon];
        Shot::new(missile, self.middle().into(), Vector::heading(heading) * speed, self.player)
    }

    pub fn hurt(&mut self, damage: i32, tell: &mut Tell) {
        if self.is_alive() && self.shield == 0 {
            self.health = (self.health - damage).max(0);
            if self.health == 0 {
                self.lives -= 1;
                tell(Event::KnockedOut(self.middle()));
            }
        }
    }

    /// A blast harms and throws it, the more the nearer it is.
    pub fn suffer(&mut self, at: Point, charge: Charge, tell: &mut Tell) {
        let (reach, far) = (charge.radius + GIRTH, distance(at, self.middle()));
        if far < reach {
            let damage = charge.damage * (reach - far).min(charge.radius) / charge.radius;
            let away = (Vector::from(self.middle().offset(0, -4)) - at.into()) / (far + 4);
            self.velocity += away * Fixed::ratio(damage, 14);
            self.is_standing = false;
            self.hurt(damage, tell);
        }
    }

    pub fn step(&mut self, field: &mut Field, orders: Orders, tell: &mut Tell) {
        let fresh = orders.since(self.orders);
        self.orders = orders;
        self.shield = (self.shield - 1).max(0);
        if orders.rightwards() != 0 {
            self.facing = orders.rightwards();
        }
        let elevation = self.elevation + orders.upwards() * Self::TURN;
        self.elevation = elevation.clamp(-Self::STEEPEST, Self::STEEPEST);

        self.handle_rope(&field.ground, fresh, tell);
        self.handle_tools(field, fresh, tell);
        self.accelerate(fresh);
        self.travel(&field.ground);
        if field.ground.get(self.feet.floor().offset(0, 1)) == Cell::Hot {
            self.hurt(1, tell);
        }
    }

    fn handle_rope(&mut self, ground: &Ground, fresh: Orders, tell: &mut Tell) {
        if let Some(rope) = self.rope {
            if fresh.has(Order::Rope) || fresh.has(Order::Jump) || ground.is_air(rope.hook) {
                self.rope = None;
            }
        } else if fresh.has(Order::Rope) {
            self.rope = Rope::throw(ground, self.middle().into(), self.aim());
            if self.rope.is_some() {
                tell(Event::Hooked);
            }
        }
    }

    fn handle_tools(&mut self, field: &mut Field, fresh: Orders, tell: &mut Tell) {
        if fresh.has(Order::Weapon) {
            (self.weapon, self.reloading) = ((self.weapon + 1) % Weapon::ALL.len(), 0);
        }
        let weapon = &Weapon::ALL[self.weapon];
        if self.rounds() == 0 {
            self.reloading = if self.reloading == 0 { weapon.reload } else { self.reloading - 1 };
            if self.reloading == 0 {
                self.spent[self.weapon] = 0;
            }
        }

        if self.busy > 0 {
            self.busy -= 1;
        } else if self.orders.has(Order::Fire) && self.rounds() > 0 {
            for index in 0..weapon.volley {
                field.launch(self.shot(self.heading() + 4 * index - 2 * (weapon.volley - 1)));
            }
            self.spent[self.weapon] += 1;
            self.busy = Weapon::PAUSE;
            tell(Event::Fired);
        } else if self.orders.has(Order::Dig) {
            let spade = (Vector::from(self.middle()) + self.aim() * Fixed::int(5)).floor();
            let before = field.ground.removed;
            field.ground.carve(spade, 10, tell);
            self.busy = 7;
            if field.ground.removed > before {
                tell(Event::Dug(spade));
            }
        }
    }

    fn accelerate(&mut self, fresh: Orders) {
        let (way, middle, velocity) = (self.orders.rightwards(), self.middle(), &mut self.velocity);
        if self.is_standing && self.rope.is_none() {
            velocity.x = WALK * way;
            velocity.y = if fresh.has(Order::Jump) { -JUMP } else { Fixed::ZERO };
        } else if self.rope.is_some() || velocity.x * way < WALK {
            velocity.x += STEER * way;
        }
        velocity.y += WEIGHT;
        if let Some(rope) = &mut self.rope {
            *velocity += rope.pull(middle.into(), *velocity);
        }
        velocity.x = velocity.x.clamp(-TOP_SPEED, TOP_SPEED);
        velocity.y = velocity.y.clamp(-TOP_SPEED, TOP_SPEED);
    }

    /// Moves a cell at a time, across and then down, so that it slides along what it meets.
    fn travel(&mut self, ground: &Ground) {
        let (start, parts) = (self.feet, parts_of(self.velocity));
        let is_walking = self.is_standing && self.rope.is_none() && self.velocity.y > Fixed::ZERO;
        for _ in 0..parts {
            let across = self.velocity.x / parts;
            let mut rises = (0..STAIR + 1).map(|rise| Vector::new(across, Fixed::int(-rise)));
            if !rises.any(|shift| self.shift(ground, shift)) {
                self.velocity.x = Fixed::ZERO;
            }
            if !self.shift(ground, Vector::new(Fixed::ZERO, self.velocity.y / parts)) {
                self.velocity.y = Fixed::ZERO;
            }
        }
        // It keeps to a slope that it walks down, instead of hopping.
        let depth = if is_walking { STAIR } else { 0 };
        let footing =
            (0..depth + 1).find(|drop| !fits(ground, self.feet.floor().offset(0, drop + 1)));
        self.feet.y += Fixed::int(footing.unwrap_or(0));
        self.is_standing = footing.is_some() && self.velocity.y >= Fixed::ZERO;
        self.moved = Vector::from(self.feet.floor()) - start.floor().into();
    }

    /// Moves if there is room, and returns whether there was.
    fn shift(&mut self, ground: &Ground, by: Vector) -> bool {
        let next = self.feet + by;
        let has_room = next.floor() == self.feet.floor() || fits(ground, next.floor());
        if has_room {
            self.feet = next;
        }
        has_room
    }
}

fn fits(ground: &Ground, feet: Point) -> bool {
    OUTLINE.iter().all(|&(right, down)| ground.is_air(feet.offset(right, down)))
}
