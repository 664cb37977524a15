//! One competitor, and what all events do alike.

use dropfit_engine::{Action, Fixed, Rng, STEPS_PER_SECOND};

use super::{Event, Intent, biathlon};
use crate::athletes::Skills;

/// The share of its speed that a racer keeps in a fall, and in each step past the line.
const KEPT_FALLING: Fixed = Fixed::percent(50);
const KEPT_BRAKING: Fixed = Fixed::percent(92);

/// What a racer is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing is asked of them.
    Gliding,
    /// A prompt is showing on this side.
    Prompted(Action),
    /// The gauge for this action is filling.
    Winding(Action),
    /// At a range, between shots.
    Loading,
    /// This arrow is showing on the target.
    Aiming(Action),
    /// On a ramp, with the leap's strength settled.
    Crouching,
    /// In a leap.
    Airborne,
    /// Getting up again.
    Fallen,
    /// Over the line.
    Finished,
}

/// Something that a racer has just done, for the picture and the sound to remark on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Left the start.
    Started,
    /// Pushed with [`Racer::strength`], which may be none.
    Pushed,
    /// Fell.
    Fell,
    /// Hit a target.
    Hit,
    /// Missed one.
    Missed,
    /// Took off with [`Racer::strength`].
    Leapt,
    /// Came down safely.
    Landed,
    /// Crossed the line.
    Finished,
}

/// One competitor in a race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Racer {
    /// From the start, down the course.
    pub distance: Fixed,
    /// To the right of the line that runs straight down from the start. Only a board leaves it.
    pub across: Fixed,
    /// Along the heading.
    pub speed: Fixed,
    /// From straight down the course, towards a greater [`across`](Self::across).
    pub heading: Fixed,
    /// What they are doing.
    pub state: State,
    /// The steps since they began it.
    pub timer: i32,
    /// The steps that it takes.
    pub duration: i32,
    /// The last thing worth remarking on.
    pub moment: Moment,
    /// The steps since then; 0 in the step in which it happened.
    pub since_moment: i32,
    /// Of the last push or leap, from 0 to 1.
    pub strength: Fixed,
    /// The ranges or jumps that are behind them.
    pub stage: usize,
    /// The shots that they have fired.
    pub shots: i32,
    /// A bit for each shot that missed, the first shot in the lowest.
    pub misses: u32,
    /// The result in hundredths of a second, with its penalties, once they have finished.
    pub time: Option<i32>,
    pub(super) skills: Skills,
    /// The steps by which the device delays each press. The rules give them back.
    pub(super) grace: i32,
    /// Each has their own, so that nothing the player does changes a rival's race.
    pub(super) rng: Rng,
}

impl Racer {
    pub(super) fn new(skills: Skills, grace: i32, seed: u32) -> Self {
        Self {
            distance: Fixed::ZERO,
            across: Fixed::ZERO,
            speed: Fixed::ZERO,
            heading: Fixed::ZERO,
            state: State::Gliding,
            timer: 0,
            duration: 1,
            moment: Moment::Started,
            since_moment: 0,
            strength: Fixed::ZERO,
            stage: 0,
            shots: 0,
            misses: 0,
            time: None,
            skills,
            grace,
            rng: Rng::new(seed),
        }
    }

    /// The distance and the place across when `fraction` of the last step had passed.
    pub fn place_at(&self, fraction: Fixed) -> [Fixed; 2] {
        let back = self.speed / STEPS_PER_SECOND * (Fixed::ONE - fraction);
        [self.distance - back * self.heading.cos(), self.across - back * self.heading.sin()]
    }

    /// How much of its duration the state has lasted, `fraction` of a step from now. A gauge that
    /// shows this is short of a full turn for exactly as long as a press still counts.
    pub fn phase(&self, fraction: Fixed) -> Fixed {
        (Fixed::int(self.timer) + fraction) / self.duration
    }

    /// Takes the step that ends `steps` after the start.
    pub(super) fn step(&mut self, event: Event, intent: Intent, steps: i32) {
        self.timer += 1;
        self.since_moment += 1;
        match self.state {
            State::Finished => self.speed = self.speed * KEPT_BRAKING,
            _ => event.step(self, intent),
        }

        let before = self.distance;
        [self.distance, self.across] = self.place_at(Fixed::int(2));
        let beyond = self.distance - Fixed::int(event.length());
        if self.time.is_none() && beyond > Fixed::ZERO {
            // The line was crossed within the step, and the clock is finer than a step.
            let crossed = Fixed::int(steps) - beyond / (self.distance - before);
            self.time = Some((crossed / STEPS_PER_SECOND).of(100) + biathlon::penalty(self));
            self.heading = Fixed::ZERO;
            self.begin(State::Finished, 1);
            self.remark(Moment::Finished);
        }
    }

    pub(super) fn begin(&mut self, state: State, duration: i32) {
        (self.state, self.timer, self.duration) = (state, 0, duration.max(1));
    }

    pub(super) fn is_due(&self) -> bool {
        self.timer >= self.duration
    }

    pub(super) fn remark(&mut self, moment: Moment) {
        (self.moment, self.since_moment) = (moment, 0);
    }

    /// Adds the share `strength` of the `best` speed, give or take the athlete's power.
    pub(super) fn push(&mut self, best: Fixed, strength: Fixed) {
        self.strength = strength;
        self.speed += best * strength * Fixed::percent(96 + 2 * self.skills.power);
        self.remark(Moment::Pushed);
    }

    pub(super) fn fall(&mut self) {
        self.speed = self.speed * KEPT_FALLING;
        self.begin(State::Fallen, 24 - 3 * self.skills.grip);
        self.remark(Moment::Fell);
    }
}
