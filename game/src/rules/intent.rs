//! What a racer asks for in one step, whatever the device. A race is recorded as these bytes.

use dropfit_engine::{Action, Fixed, Input};

/// The actions that count in a race.
const ACTIONS: [Action; 5] = [Action::Left, Action::Right, Action::Up, Action::Down, Action::Fire];
const SEVERAL: u8 = 7;
const FULL_LOCK: i32 = 7;
/// A device that leans about 20 degrees steers at full lock.
const LOCKS_A_TILT: i32 = 4;

/// A press in the low three bits, and signed steering in the rest. Every byte is an intent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intent(pub u8);

impl Intent {
    /// What the player's keys, fingers and tilt ask for.
    pub fn read(input: &Input) -> Self {
        let mut press = 0;
        for action in ACTIONS.into_iter().filter(|&action| input.pressed(action)) {
            press = if press == 0 { Self::pressing(action).0 } else { SEVERAL };
        }
        let is_down = |action| i32::from(input.held(action) || input.pressed(action));
        let steering = Fixed::int(is_down(Action::Right) - is_down(Action::Left))
            + input.tilt() * LOCKS_A_TILT;
        Self(press | Self::steering(steering).0)
    }

    /// A press of `action` alone.
    pub const fn pressing(action: Action) -> Self {
        Self(action as u8 + 1)
    }

    /// Steering, from -1 for full left to 1 for full right.
    pub fn steering(amount: Fixed) -> Self {
        Self((amount.of(FULL_LOCK).clamp(-FULL_LOCK, FULL_LOCK) << 3) as u8)
    }

    /// Whether anything was pressed.
    pub const fn is_press(self) -> bool {
        self.0 & SEVERAL != 0
    }

    /// Whether `action` was pressed, and nothing else.
    pub const fn is_only(self, action: Action) -> bool {
        self.0 & SEVERAL == Self::pressing(action).0
    }

    /// As given to [`steering`](Self::steering).
    pub fn steer(self) -> Fixed {
        Fixed::ratio(i32::from(self.0.cast_signed() >> 3).clamp(-FULL_LOCK, FULL_LOCK), FULL_LOCK)
    }
}
