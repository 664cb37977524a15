//! Touchdown: set a lander down gently on the pad of each world.

#![no_std]

mod picture;
mod ship;

use w4::{Button, Channel};

use crate::picture::{DARKEST, LIGHTEST, Pen, WORLDS, fill};
use crate::ship::{Outcome, Ship};

/// The frames for which the end of a flight is shown.
const PAUSE: i32 = 100;

enum Phase {
    Ready,
    Flying,
    Over { outcome: Outcome, frames: i32 },
}

struct Game {
    world: usize,
    ship: Ship,
    phase: Phase,
}

impl Game {
    const fn at(world: usize) -> Self {
        Self { world, ship: Ship::NEW, phase: Phase::Ready }
    }

    fn step(&mut self) {
        match &mut self.phase {
            Phase::Ready if Button::X.is_down() => self.phase = Phase::Flying,
            Phase::Ready => {}
            Phase::Flying => {
                let Some(outcome) = self.ship.fly(&WORLDS[self.world]) else { return };
                match outcome {
                    Outcome::Landed => Channel::Triangle.play([440, 880], 40, 80),
                    Outcome::Crashed => Channel::Noise.play([500, 60], 60, 70),
                }
                self.phase = Phase::Over { outcome, frames: 0 };
            }
            Phase::Over { frames: frames @ ..PAUSE, .. } => *frames += 1,
            Phase::Over { outcome: Outcome::Crashed, .. } => *self = Self::at(self.world),
            Phase::Over { outcome: Outcome::Landed, .. } => {
                *self = Self::at((self.world + 1) % WORLDS.len());
            }
        }
    }

    fn draw(&self) {
        let world = &WORLDS[self.world];
        w4::set_palette(world.palette);
        world.draw(0, 0);
        match self.phase {
            #[cfg(feature = "debris")]
            Phase::Over { outcome: Outcome::Crashed, frames } => self.ship.draw_debris(frames),
            _ => self.ship.draw(),
        }

        Pen { x: 3, y: 3, zoom: 1 }.write("FUEL");
        fill(29, 3, Ship::NEW.fuel / 8 + 2, 5, DARKEST);
        fill(30, 4, self.ship.fuel / 8, 3, LIGHTEST);
        #[cfg(feature = "speedometer")]
        self.ship.draw_speedometer();

        let [headline, remark] = match self.phase {
            Phase::Flying => return,
            Phase::Ready if self.world == 0 => ["TOUCHDOWN", "X BURNS - ARROWS STEER"],
            Phase::Ready => [world.name, "PRESS X"],
            Phase::Over { outcome: Outcome::Crashed, .. } => ["CRASHED", "LAND SLOWLY ON THE PAD"],
            Phase::Over { .. } if self.world + 1 == WORLDS.len() => ["ALL DONE", "WELL FLOWN"],
            Phase::Over { .. } => ["LANDED", "ON TO THE NEXT WORLD"],
        };
        Pen::centered(headline, 30, 2);
        Pen::centered(remark, 46, 1);
    }
}

/// The console calls this 60 times a second.
#[unsafe(no_mangle)]
extern "C" fn update() {
    static mut GAME: Game = Game::at(0);
    let game = &raw mut GAME;
    // SAFETY: Only this function can name `GAME`, and the console makes one call at a time.
    let game = unsafe { &mut *game };
    game.step();
    game.draw();
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
