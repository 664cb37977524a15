//! The lander. A world is its own collision map: see [`Ship::fly`].

use w4::{Button, Channel};

use crate::picture::{DARKEST, LIGHT, LIGHTEST, Picture, SHIP, fill};

/// In pixels a frame, each frame.
const GRAVITY: f32 = 0.008;
const MAIN_ENGINE: f32 = 0.022;
const SIDE_ENGINE: f32 = 0.01;
/// The fastest fall that the legs survive, in pixels a frame.
const SAFE_FALL: f32 = 0.5;

pub enum Outcome {
    Landed,
    Crashed,
}

pub struct Ship {
    /// Of its top left corner.
    place: [f32; 2],
    velocity: [f32; 2],
    /// The frames that the main engine can still burn for.
    pub fuel: i32,
    burning: bool,
}

impl Ship {
    pub const NEW: Self =
        Self { place: [75.0, 12.0], velocity: [0.0; 2], fuel: 320, burning: false };

    /// Flies for a frame. The darkest colour is rock, and the lightest on top of rock is a pad.
    pub fn fly(&mut self, world: &Picture) -> Option<Outcome> {
        self.steer();
        let [left, top] = self.corner();
        let is = |x, y, color| world.get(x, y) == Some(color);
        let sole = top + SHIP.height;
        let on_pad = |x| is(x, sole + 1, LIGHTEST) && is(x, sole + 2, DARKEST);

        let outcome = if on_pad(left) && on_pad(left + SHIP.width - 1) {
            if self.velocity[1] <= SAFE_FALL { Outcome::Landed } else { Outcome::Crashed }
        } else if SHIP.placed(left, top).any(|(x, y, _)| is(x, y, DARKEST)) {
            Outcome::Crashed
        } else {
            return None;
        };
        self.burning = false;
        Some(outcome)
    }

    fn steer(&mut self) {
        self.burning = self.fuel > 0 && (Button::X.is_down() || Button::Up.is_down());
        if self.burning {
            self.fuel -= 1;
            self.velocity[1] -= MAIN_ENGINE;
            Channel::Noise.play([160, 120], 6, 20);
        }
        let sideways = i8::from(Button::Right.is_down()) - i8::from(Button::Left.is_down());
        self.velocity[0] += SIDE_ENGINE * f32::from(sideways);
        self.velocity[1] += GRAVITY;

        for (place, velocity) in self.place.iter_mut().zip(&mut self.velocity) {
            let wanted = *place + *velocity;
            *place = wanted.clamp(0.0, (w4::SIDE - SHIP.width) as f32);
            if *place != wanted {
                *velocity = 0.0;
            }
        }
    }

    fn corner(&self) -> [i32; 2] {
        self.place.map(|it| it as i32)
    }

    pub fn draw(&self) {
        let [left, top] = self.corner();
        if self.burning {
            let length = 3 + self.fuel % 3;
            fill(left + 4, top + 9, 3, length, LIGHT);
            fill(left + 5, top + 9, 1, length + 2, LIGHTEST);
        }
        // A shadow sets it off from a bright sky.
        SHIP.placed(left + 1, top).for_each(|(x, y, _)| w4::plot(x, y, DARKEST));
        SHIP.draw(left, top);
    }

    /// Throws each of the ship's pixels its own way.
    #[cfg(feature = "debris")]
    pub fn draw_debris(&self, frames: i32) {
        let [left, top] = self.corner();
        for (seed, (x, y, color)) in (0..).zip(SHIP.placed(left, top)) {
            let [across, up] = [seed * 37 % 41 - 20, seed * 23 % 31 + 5];
            w4::plot(x + across * frames / 24, y + (frames / 3 - up) * frames / 24, color);
        }
    }

    /// Formatting one float links about 18 KB of `core`.
    #[cfg(feature = "speedometer")]
    pub fn draw_speedometer(&self) {
        use core::fmt::Write;

        let mut pen = crate::picture::Pen { x: 98, y: 3, zoom: 1 };
        let _ = write!(pen, "FALL {:5.2}", self.velocity[1]);
    }
}
