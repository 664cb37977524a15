//! A whole race: the countdown, the field, and the results.

use core::array;

use dropfit_engine::{Fixed, Rng, STEPS_PER_SECOND};

use super::{Difficulty, Event, Intent, Pilot, Racer, snowboard};
use crate::athletes::{self, ROSTER};

/// How many compete.
pub const FIELD: usize = 3;
/// The player's place in every list of the field.
pub const PLAYER: usize = 0;
/// The steps from the start signal after which a race ends, finished or not.
pub const TIME_LIMIT: i32 = 80 * STEPS_PER_SECOND;

const COUNTDOWN: i32 = 3 * STEPS_PER_SECOND;
/// From the last finish to the results.
const WIND_DOWN: i32 = 3 * STEPS_PER_SECOND / 2;

/// All that decides a race, but for what the player does in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// What is played.
    pub event: Event,
    /// The player's place in the roster.
    pub athlete: usize,
    /// How good the rivals are.
    pub difficulty: Difficulty,
    /// Decides the prompts, and how the rivals fare.
    pub seed: u32,
    /// The milliseconds by which the device delays each press, up to 1,000.
    pub assist: i32,
}

/// A race at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    /// What it began from.
    pub setup: Setup,
    /// The steps since the start signal, which is at 0.
    pub steps: i32,
    field: [Racer; FIELD],
    rivals: [Pilot; FIELD - 1],
    ends_at: i32,
}

impl Race {
    /// The values that [`steps`](Self::steps) takes.
    pub const STEPS: core::ops::Range<i32> = -COUNTDOWN..TIME_LIMIT + 1;

    /// A race at the start of its countdown.
    pub fn new(setup: Setup) -> Self {
        let mut seeds = Rng::new(setup.seed);
        let field = array::from_fn(|index| {
            let skills = ROSTER[athletes::in_field(setup.athlete, index)].skills;
            let grace = if index == PLAYER { setup.assist * STEPS_PER_SECOND / 1000 } else { 0 };
            let gate = if setup.event == Event::Snowboard { [0, -1, 1][index] } else { 0 };
            Racer {
                across: snowboard::GATE_WIDTH * gate,
                ..Racer::new(skills, grace, seeds.bits())
            }
        });
        let rivals = setup.difficulty.rival_lags().map(|lag| Pilot::new(lag, seeds.bits()));
        Self { setup, steps: -COUNTDOWN, field, rivals, ends_at: TIME_LIMIT }
    }

    /// Takes one step, unless the race is over.
    pub fn step(&mut self, mut intent: Intent) {
        if self.is_over() {
            return;
        }
        self.steps += 1;
        let event = self.setup.event;
        let mut is_decided = true;
        for (index, racer) in self.field[..event.starters()].iter_mut().enumerate() {
            if self.steps > 0 {
                if index != PLAYER {
                    intent = self.rivals[index - 1].intent(event, racer);
                }
                racer.step(event, intent, self.steps);
            }
            if self.steps == self.ends_at {
                racer.speed = Fixed::ZERO;
            }
            is_decided &= racer.time.is_some();
        }
        if is_decided {
            self.ends_at = self.ends_at.min(self.steps + WIND_DOWN);
        }
    }

    /// Those who take part, the player first.
    pub fn racers(&self) -> &[Racer] {
        &self.field[..self.setup.event.starters()]
    }

    /// The player's racer.
    pub const fn player(&self) -> &Racer {
        &self.field[PLAYER]
    }

    /// Whether it is time for the results.
    pub const fn is_over(&self) -> bool {
        self.steps >= self.ends_at
    }

    /// Whether the player has had their moment at the finish, and only a rival keeps the race going.
    pub fn is_left_to_rivals(&self) -> bool {
        self.player().time.is_some() && self.player().timer > WIND_DOWN && !self.is_over()
    }

    /// Each one's result, or `None` for one who did not finish or did not start.
    pub fn times(&self) -> [Option<i32>; FIELD] {
        self.field.each_ref().map(|racer| racer.time)
    }

    /// Each one's place, from 0. Equal times share one, and those with no time share the last.
    pub fn places(&self) -> [usize; FIELD] {
        let times = self.times();
        times.map(|own| {
            own.map_or(FIELD - 1, |own| times.iter().flatten().filter(|&&it| it < own).count())
        })
    }

    /// Each one's medal, from 0 for gold. One who started and ran out of time has none.
    pub fn medals(&self) -> [Option<usize>; FIELD] {
        let (places, starters) = (self.places(), self.setup.event.starters());
        array::from_fn(|it| (self.field[it].time.is_some() || it >= starters).then_some(places[it]))
    }
}

#[cfg(test)]
impl Race {
    /// A race that came to these results.
    pub(crate) fn ended(setup: Setup, times: [Option<i32>; FIELD]) -> Self {
        let mut race = Self { steps: TIME_LIMIT, ..Self::new(setup) };
        race.field.iter_mut().zip(times).for_each(|(racer, time)| racer.time = time);
        race
    }
}
