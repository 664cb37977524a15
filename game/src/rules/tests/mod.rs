//! Each rule of each event on one racer, and then what holds of whole races.

mod biathlon;
mod fairness;
mod moguls;
mod race;
mod skating;
mod skiing;
mod snowboard;

use std::collections::VecDeque;

use dropfit_engine::{Action, Fixed, Rng};

use super::{Difficulty, Event, Intent, Pilot, Race, Racer, Setup, State, TIME_LIMIT};
use crate::athletes::{ROSTER, STAR, Skills};

/// The steps that players take to react. The rivals lie between them.
const GOOD: i32 = 9;
const SLOPPY: i32 = 24;

const AVERAGE: Skills = Skills { power: 2, grip: 2, aim: 2 };

/// One racer alone on a course.
#[derive(Clone)]
struct Solo {
    event: Event,
    racer: Racer,
    steps: i32,
}

impl Solo {
    fn new(event: Event) -> Self {
        Self { event, racer: Racer::new(AVERAGE, 0, 1), steps: 0 }
    }

    /// The same, after a change to the racer.
    fn with(mut self, change: impl FnOnce(&mut Racer)) -> Self {
        change(&mut self.racer);
        self
    }

    fn step(&mut self, intent: Intent) -> &Racer {
        self.steps += 1;
        assert!(self.steps < 10 * TIME_LIMIT, "what the test waits for never happens");
        self.racer.step(self.event, intent, self.steps);
        &self.racer
    }

    fn press(&mut self, action: Action) -> &Racer {
        self.step(Intent::pressing(action))
    }

    fn wait(&mut self, steps: i32) -> &mut Self {
        for _ in 0..steps {
            self.step(Intent::default());
        }
        self
    }

    /// Returns the steps that it took.
    fn wait_until(&mut self, is_done: impl Fn(&Racer) -> bool) -> i32 {
        let start = self.steps;
        while !is_done(&self.racer) {
            self.wait(1);
        }
        self.steps - start
    }

    /// Waits for a prompt, a gauge or an arrow, and returns what it asks for.
    fn cue(&mut self) -> Action {
        loop {
            match self.racer.state {
                State::Prompted(it) | State::Winding(it) | State::Aiming(it) => return it,
                _ => self.wait(1),
            };
        }
    }

    /// Plays well until `is_done`.
    fn play_until(&mut self, is_done: impl Fn(&Racer) -> bool) -> &Racer {
        let mut pilot = Pilot::new(GOOD, 0);
        while !is_done(&self.racer) {
            self.step(pilot.intent(self.event, &self.racer));
        }
        &self.racer
    }
}

fn opposite(side: Action) -> Action {
    if side == Action::Left { Action::Right } else { Action::Left }
}

fn rises(values: &[Fixed]) -> bool {
    values.is_sorted_by(|a, b| a < b)
}

/// Races with this many seeds, and with each athlete in turn.
fn setups(event: Event, count: u32) -> impl Iterator<Item = Setup> {
    (0..count).map(move |seed| Setup {
        event,
        athlete: seed as usize % STAR,
        seed,
        ..Setup::default()
    })
}

/// The race at its end.
fn run(setup: Setup, mut player: impl FnMut(&Race) -> Intent) -> Race {
    let mut race = Race::new(setup);
    while !race.is_over() {
        race.step(player(&race));
    }
    race
}

/// A player who takes `lag` steps to react, on a device that takes `delay` more to pass it on.
fn player(lag: i32, delay: usize, seed: u32) -> impl FnMut(&Race) -> Intent {
    let mut pilot = Pilot::new(lag, !seed);
    let mut on_the_way = VecDeque::from_iter((0..delay).map(|_| Intent::default()));
    move |race| {
        on_the_way.push_back(pilot.intent(race.setup.event, race.player()));
        on_the_way.pop_front().unwrap()
    }
}
