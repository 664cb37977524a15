//! A run in few enough bytes that a save holds one for each event.
//!
//! The run is sampled at even intervals. Whenever the samples fill their room, every other one is
//! left out, so a short run is followed more closely than a long one.

use dropfit_engine::{Fixed, Tape};

use crate::rules::{Event, Race, TIME_LIMIT};

const SAMPLES: usize = 60;
/// The steps between samples at first, and how often that may double.
const FIRST_INTERVAL: i32 = 5;
const DOUBLINGS: usize = 3;
const _: () = assert!(SAMPLES as i32 * (FIRST_INTERVAL << DOUBLINGS) >= TIME_LIMIT);
/// Places are kept in this many parts of a metre.
const PARTS: i32 = 6;

/// Where the player was at each moment of a race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ghost {
    doublings: usize,
    /// The way covered in each interval.
    strides: [u8; SAMPLES],
    /// The place across the course at the end of each, with its sign.
    sways: [u8; SAMPLES],
}

impl Default for Ghost {
    fn default() -> Self {
        Self { doublings: 0, strides: [0; _], sways: [0; _] }
    }
}

impl Ghost {
    /// The distance and the place across, so many `steps` after the start signal. `None` before it
    /// and after the last sample, and so always if nothing was recorded.
    pub fn place(&self, steps: Fixed) -> Option<[Fixed; 2]> {
        let samples = steps / self.interval();
        let next = usize::try_from(samples.floor()).ok()?;
        let (past, coming) = self.strides.split_at_checked(next)?;
        if sum(coming) == 0 {
            return None;
        }
        let share = samples - Fixed::int(samples.floor());
        let sway = |index| self.sways.get(index).map_or(0, |it: &u8| i32::from(it.cast_signed()));
        let (from, to) = (sway(next.wrapping_sub(1)), sway(next));
        let distance = Fixed::int(sum(past)) + share * i32::from(coming[0]);
        Some([distance / PARTS, (Fixed::int(from) + share * (to - from)) / PARTS])
    }

    /// Takes note of each step of a race, as far as the first sample beyond the finish.
    pub(crate) fn follow(&mut self, race: &Race) {
        let (player, interval) = (race.player(), self.interval());
        let has_ended = player.time.is_some() && player.timer >= interval;
        if race.steps <= 0 || race.steps % interval != 0 || has_ended {
            return;
        }
        let index = (race.steps / interval - 1) as usize;
        if index < SAMPLES {
            let stride = player.distance.of(PARTS) - sum(&self.strides);
            self.strides[index] = stride.clamp(0, u8::MAX.into()) as u8;
            self.sways[index] = player.across.of(PARTS) as u8;
        }
        if index == SAMPLES - 1 && self.doublings < DOUBLINGS {
            self.thin_out();
        }
    }

    /// Only a board leaves its lane, so the other events save no sways.
    pub(crate) fn fields(&mut self, tape: &mut Tape, event: Event) {
        tape.index(&mut self.doublings, DOUBLINGS + 1);
        tape.bytes(&mut self.strides);
        if event == Event::Snowboard {
            tape.bytes(&mut self.sways);
        }
    }

    fn interval(&self) -> i32 {
        FIRST_INTERVAL << self.doublings
    }

    fn thin_out(&mut self) {
        self.doublings += 1;
        for index in 0..SAMPLES {
            let at = |samples: &[u8], half| samples.get(2 * index + half).copied().unwrap_or(0);
            self.strides[index] = at(&self.strides, 0).saturating_add(at(&self.strides, 1));
            self.sways[index] = at(&self.sways, 1);
        }
    }
}

fn sum(strides: &[u8]) -> i32 {
    strides.iter().map(|&it| i32::from(it)).sum()
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::rules::{Pilot, Setup};

    #[test]
    fn a_ghost_is_within_two_and_a_half_metres_of_its_run_all_the_way_to_the_finish() {
        for (event, lag) in Event::ALL.into_iter().flat_map(|it| [(it, 9), (it, 17)]) {
            let mut race = Race::new(Setup { event, ..Setup::default() });
            let (mut pilot, mut ghost, mut run) =
                (Pilot::new(lag, 1), Ghost::default(), Vec::new());
            while !race.is_over() {
                race.step(pilot.intent(event, race.player()));
                ghost.follow(&race);
                if race.steps >= 0 && race.player().time.is_none() {
                    run.push([race.player().distance, race.player().across]);
                }
            }
            let errors = (0..).zip(run).flat_map(|(steps, real)| {
                let shown = ghost.place(Fixed::int(steps)).expect("it has not finished");
                [0, 1].map(|axis| (shown[axis] - real[axis]).abs().of(100))
            });
            let worst = errors.max().unwrap();
            assert!(worst <= 250, "{event:?}, {lag}: {worst} cm");
        }
    }

    #[test]
    fn no_run_gives_no_ghost() {
        for steps in Race::STEPS {
            assert_eq!(Ghost::default().place(Fixed::int(steps)), None);
        }
    }
}
