//! A computer player. It sees what a player sees, and has only a player's controls.

use dropfit_engine::{Action, Fixed, Rng};

use super::{Event, Intent, Racer, State, snowboard};

/// A pilot that is no slower than this makes no mistakes.
const FLAWLESS_LAG: i32 = 9;

/// Plays one racer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pilot {
    lag: i32,
    rng: Rng,
    /// The steps until it next acts.
    wait: i32,
    steering: Intent,
}

impl Pilot {
    /// `lag` is the steps that it takes to react. The slower it is, the more often it errs.
    pub const fn new(lag: i32, seed: u32) -> Self {
        Self { lag, rng: Rng::new(seed), wait: 0, steering: Intent(0) }
    }

    /// What it does in the racer's next step.
    pub fn intent(&mut self, event: Event, racer: &Racer) -> Intent {
        self.wait -= 1;
        if event == Event::Snowboard {
            return self.steer(racer);
        }
        let (State::Prompted(action) | State::Aiming(action) | State::Winding(action)) =
            racer.state
        else {
            return Intent::default();
        };
        let is_gauge = racer.state == State::Winding(action);
        if racer.timer == 0 {
            let waver = self.rng.range(0..self.lag / 4 + 1);
            self.wait =
                if is_gauge { racer.duration - self.lag / 6 - waver } else { self.lag + waver - 1 }
                    - 1;
        }
        match self.wait {
            0 if !is_gauge && self.rng.range(0..150) < self.lag - FLAWLESS_LAG => {
                Intent::pressing(Action::Fire)
            }
            0 => Intent::pressing(action),
            _ => Intent::default(),
        }
    }

    /// Heads for the middle of the course some way ahead, with keys that are either down or up.
    fn steer(&mut self, racer: &Racer) -> Intent {
        if self.wait <= 0 {
            self.wait = self.rng.range(self.lag / 3..self.lag * 2 / 3);
            let ahead = racer.distance + Fixed::int(7);
            let clumsiness = (self.lag - FLAWLESS_LAG).clamp(0, 12);
            let error = Fixed::percent(36 * self.rng.range(-clumsiness..clumsiness + 1));
            let wanted = (snowboard::middle(ahead) + error - racer.across) / 50;
            let lock = (wanted * 2 - racer.heading) * 8;
            self.steering = Intent::steering(Fixed::int(lock.of(1)));
        }
        self.steering
    }
}
