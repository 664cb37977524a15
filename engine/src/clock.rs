//! Turns the host's uneven frames into even steps.

use crate::{Fixed, Tape};

/// How often [`Game::step`](crate::Game::step) is called.
pub const STEPS_PER_SECOND: i32 = 30;

/// The most time that one frame makes up for. After a longer stall the game goes on from where it
/// was, instead of racing ahead of the player.
pub(crate) const LONGEST_FRAME_MICROS: u32 = 200_000;

/// One step, in the unit of `Clock::owed`, which is chosen so that no rounding builds up.
const STEP: u32 = 1_000_000;

/// The game's time, which stands still during a pause.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    steps: u32,
    /// Time that has passed but was not yet stepped through, in millionths of a step.
    owed: u32,
    /// Whether time stands still. Steps keep coming, so that a pause menu can read input.
    pub paused: bool,
}

impl Clock {
    /// The steps taken since the start, not counting pauses.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// How far this frame lies from the state before the last step (0) to the one after it (1).
    pub fn fraction(&self) -> Fixed {
        if self.paused { Fixed::ONE } else { Fixed::ratio(self.owed as i32, STEP as i32) }
    }

    /// The time of this frame in milliseconds, for animation. It starts again every hour, which
    /// leaves room to multiply it by up to 500.
    pub fn millis(&self) -> i32 {
        let steps = (self.steps % (3600 * STEPS_PER_SECOND as u32)) as i32;
        (steps * 1000 + self.fraction().of(1000)) / STEPS_PER_SECOND
    }

    /// Lets time pass, and returns the number of steps that are now due.
    pub(crate) fn advance(&mut self, micros: u32) -> u32 {
        let owed = self.owed + micros.min(LONGEST_FRAME_MICROS) * STEPS_PER_SECOND as u32;
        self.owed = owed % STEP;
        owed / STEP
    }

    /// For a save state. Whether it is paused is for the game to say.
    pub(crate) fn fields(&mut self, tape: &mut Tape) {
        tape.bits(&mut self.steps);
        tape.bits(&mut self.owed);
        self.owed %= STEP;
    }

    pub(crate) fn count_step(&mut self) {
        self.steps = self.steps.wrapping_add(u32::from(!self.paused));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_has_the_same_steps_at_any_frame_rate() {
        for rate in [10, 25, 50, 125, 1000] {
            let mut clock = Clock::default();
            let steps: u32 = (0..60 * rate).map(|_| clock.advance(1_000_000 / rate)).sum();
            assert_eq!(steps, 1800, "at {rate} frames a second");
        }
    }

    #[test]
    fn catching_up_is_capped() {
        let mut clock = Clock::default();
        assert_eq!([clock.advance(u32::MAX), clock.advance(0)], [6, 0]);
    }

    #[test]
    fn a_frame_between_steps_has_a_fraction() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(50_000), 1);
        clock.count_step();
        assert_eq!((clock.fraction(), clock.millis()), (Fixed::percent(50), 50));
    }

    #[test]
    fn a_pause_holds_the_time() {
        let mut clock = Clock { paused: true, ..Clock::default() };
        let before = clock.millis();
        assert_eq!(clock.advance(50_000), 1);
        clock.count_step();
        assert_eq!(clock.millis(), before);
    }
}
