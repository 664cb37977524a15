//! A race with the player's every intent so far. Replays and save states are both made from it.

use dropfit_engine::Tape;

use crate::athletes::ROSTER;
use crate::ghost::Ghost;
use crate::rules::{Difficulty, Event, Intent, Race, Setup, TIME_LIMIT};

/// How many times as fast a race runs once it is left to the rivals. Running all the rest in one
/// step would stall a handset for seconds.
const RUSH: i32 = 30;

pub struct Recording {
    pub race: Race,
    /// The player's run so far, in case it becomes their best.
    pub ghost: Ghost,
    /// By the step from the start signal.
    intents: [u8; TIME_LIMIT as usize],
}

impl Recording {
    pub const BYTES: usize = TIME_LIMIT as usize + 36;

    pub fn new(setup: Setup) -> Self {
        Self { race: Race::new(setup), ghost: Ghost::default(), intents: [0; _] }
    }

    /// Takes a step of the game, which is many of the race if the player would only be waiting.
    pub fn advance(&mut self, live: Option<Intent>) {
        for _ in 0..RUSH {
            self.step(live);
            if !self.race.is_left_to_rivals() {
                break;
            }
        }
    }

    /// Takes a step, and records the player's intent in it if there is a `live` one.
    fn step(&mut self, live: Option<Intent>) {
        let mut countdown = 0;
        let recorded = self.intents.get_mut(self.race.steps as usize).unwrap_or(&mut countdown);
        *recorded = live.map_or(*recorded, |intent| intent.0);
        self.race.step(Intent(*recorded));
        self.ghost.follow(&self.race);
    }

    /// Plays the race again, as far as `steps`.
    pub fn seek(&mut self, steps: i32) {
        (self.race, self.ghost) = (Race::new(self.race.setup), Ghost::default());
        while self.race.steps < steps && !self.race.is_over() {
            self.step(None);
        }
    }

    /// The race itself is not stored, but played again, so no stored bytes can make an unsound one.
    /// The distances that it then comes to must be those that it came to before.
    pub fn fields(&mut self, tape: &mut Tape) {
        let Race { setup, steps, .. } = &mut self.race;
        tape.choice(&mut setup.event, &Event::ALL);
        tape.index(&mut setup.athlete, ROSTER.len());
        tape.bits(&mut setup.seed);
        tape.number(&mut setup.assist, 0..1001);
        if tape.version() >= 2 {
            tape.choice(&mut setup.difficulty, &Difficulty::ALL);
        }
        tape.number(steps, Race::STEPS);
        tape.bytes(&mut self.intents);
        if tape.is_reading() {
            self.seek(self.race.steps);
        }
        for racer in self.race.racers() {
            let mut outcome = racer.time.unwrap_or(racer.distance.of(1000));
            let expected = outcome..outcome + 1;
            tape.number(&mut outcome, expected);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::rules::Pilot;

    #[test]
    fn a_replay_and_a_seek_pass_through_the_moments_of_the_live_race() {
        for event in Event::ALL {
            let mut recording = Recording::new(Setup {
                event,
                athlete: 3,
                seed: 7,
                assist: 100,
                difficulty: Difficulty::Hard,
            });
            let (mut pilot, mut moments) = (Pilot::new(20, 1), Vec::new());
            while !recording.race.is_over() {
                recording.step(Some(pilot.intent(event, recording.race.player())));
                moments.push(recording.race.clone());
            }

            recording.seek(Race::STEPS.start);
            for moment in &moments {
                recording.step(None);
                assert_eq!(&recording.race, moment);
            }
            for moment in moments.iter().rev().step_by(97) {
                recording.seek(moment.steps);
                assert_eq!(&recording.race, moment);
            }
        }
    }

    #[test]
    fn a_race_that_runs_to_the_time_limit_is_recorded_to_its_last_step() {
        let mut recording = Recording::new(Setup::default());
        for _ in Race::STEPS {
            recording.step(Some(Intent(0xff)));
        }
        assert_eq!(recording.race.steps, TIME_LIMIT);
        assert_eq!(recording.intents, [0xff; _]);
    }
}
