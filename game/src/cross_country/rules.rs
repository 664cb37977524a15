//! The race as numbers. It knows nothing of screens or art: a seed and the presses decide it all.
//!
//! Lengths are in metres, speeds in metres a second, and times in steps. The rivals ski by the same
//! rules as the player.

use core::ops::Range;

use dropfit_engine::{Fixed, Rng, STEPS_PER_SECOND};

use crate::athletes::{FIELD, PLAYER};
use crate::results::Times;

pub const LENGTH: i32 = 100;
const COUNTDOWN: i32 = 4 * STEPS_PER_SECOND;
const TIME_LIMIT: i32 = 45 * STEPS_PER_SECOND;
/// From the end of the race to its results, so that a late press doesn't land in the menu.
const WIND_DOWN: i32 = 3 * STEPS_PER_SECOND / 2;

/// From a push to the next prompt. It varies, so that the prompt can't be timed.
const GLIDE: Range<i32> = 5..10;
const STUMBLE: i32 = 18;

/// The speed that an instant press gives, what each step of delay takes from it, and its floor.
const BEST_PUSH: Fixed = Fixed::percent(340);
const PUSH_LOST_A_STEP: Fixed = Fixed::percent(6);
const WEAKEST_PUSH: Fixed = Fixed::percent(100);

/// The share of its speed that a skier keeps: each step, each step past the line, and in a stumble.
const KEPT_GLIDING: Fixed = Fixed::ratio(63, 64);
const KEPT_BRAKING: Fixed = Fixed::percent(95);
const KEPT_STUMBLING: Fixed = Fixed::percent(50);

/// How long each rival takes to answer a prompt.
const RIVAL_REACTIONS: [Range<i32>; FIELD - 1] = [13..17, 15..20];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// The sides that were pressed in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Press {
    pub left: bool,
    pub right: bool,
}

impl Press {
    fn only(side: Side) -> Self {
        Self { left: side == Side::Left, right: side == Side::Right }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Waiting for the next prompt. Presses do nothing.
    Gliding,
    /// A prompt is showing.
    Prompted(Side),
    /// Recovering from a wrong press.
    Stumbling,
    /// Over the line, at this time in hundredths of a second.
    Finished(i32),
}

#[derive(Debug)]
pub struct Skier {
    pub distance: Fixed,
    pub speed: Fixed,
    pub state: State,
    /// The steps since the prompt appeared. Before it does, this counts up to 0.
    timer: i32,
    /// The steps of delay that cost nothing.
    grace: i32,
    /// Each skier has their own, so that nothing the player does changes a rival's race.
    rng: Rng,
}

impl Skier {
    fn new(seed: u32) -> Self {
        let (distance, speed) = (Fixed::ZERO, Fixed::ZERO);
        Self { distance, speed, state: State::Gliding, timer: 0, grace: 0, rng: Rng::new(seed) }
    }

    /// Where the skier was when `fraction` of the last step had passed.
    pub fn distance_at(&self, fraction: Fixed) -> Fixed {
        self.distance - self.speed / STEPS_PER_SECOND * (Fixed::ONE - fraction)
    }

    pub fn time(&self) -> Option<i32> {
        if let State::Finished(time) = self.state { Some(time) } else { None }
    }

    /// Takes the step that ends `steps` after the start.
    fn step(&mut self, press: Press, steps: i32) {
        self.timer += 1;
        match self.state {
            State::Prompted(side) if press == Press::only(side) => {
                let delay = (self.timer - self.grace).max(0);
                self.speed += (BEST_PUSH - PUSH_LOST_A_STEP * delay).max(WEAKEST_PUSH);
                (self.state, self.timer) = (State::Gliding, -self.rng.range(GLIDE));
            }
            State::Prompted(_) if press != Press::default() => {
                self.speed = self.speed * KEPT_STUMBLING;
                (self.state, self.timer) = (State::Stumbling, -STUMBLE);
            }
            State::Gliding | State::Stumbling if self.timer >= 0 => {
                let side = if self.rng.one_in(2) { Side::Left } else { Side::Right };
                (self.state, self.timer) = (State::Prompted(side), 0);
            }
            _ => {}
        }

        let racing = self.time().is_none();
        self.speed = self.speed * if racing { KEPT_GLIDING } else { KEPT_BRAKING };
        let stride = self.speed / STEPS_PER_SECOND;
        self.distance += stride;
        let beyond = self.distance - Fixed::int(LENGTH);
        if racing && beyond > Fixed::ZERO {
            // The line was crossed within the step, and the clock is finer than a step.
            let crossed = Fixed::int(steps) - beyond / stride;
            self.state = State::Finished((crossed / STEPS_PER_SECOND).of(100));
        }
    }

    /// What a rival with this `reaction` presses now.
    fn rival_press(&mut self, reaction: Range<i32>) -> Press {
        match self.state {
            State::Prompted(side) if self.timer + 1 >= self.rng.range(reaction) => {
                Press::only(side)
            }
            _ => Press::default(),
        }
    }
}

#[derive(Debug)]
pub struct Race {
    pub skiers: [Skier; FIELD],
    /// The steps since the start signal, which is at 0.
    pub steps: i32,
    /// The steps since the race was decided.
    wound_down: i32,
}

impl Race {
    /// `assist` is the milliseconds of each of the player's reactions that cost no speed.
    pub fn new(seed: u32, assist: i32) -> Self {
        let mut seeds = Rng::new(seed);
        let mut skiers: [Skier; FIELD] = core::array::from_fn(|_| Skier::new(seeds.bits()));
        skiers[PLAYER].grace = assist.clamp(0, 1000) * STEPS_PER_SECOND / 1000;
        Self { skiers, steps: -COUNTDOWN, wound_down: 0 }
    }

    pub fn step(&mut self, press: Press) {
        let time_is_up = self.steps >= TIME_LIMIT;
        if time_is_up || self.times().iter().all(Option::is_some) {
            self.wound_down = (self.wound_down + 1).min(WIND_DOWN);
        }
        let [player, rivals @ ..] = &mut self.skiers;
        if time_is_up {
            player.speed = Fixed::ZERO;
            return;
        }
        self.steps += 1;
        if self.steps > 0 {
            player.step(press, self.steps);
            for (rival, reaction) in rivals.iter_mut().zip(&RIVAL_REACTIONS) {
                let press = rival.rival_press(reaction.clone());
                rival.step(press, self.steps);
            }
        }
    }

    pub fn player(&self) -> &Skier {
        &self.skiers[PLAYER]
    }

    pub fn times(&self) -> Times {
        core::array::from_fn(|athlete| self.skiers[athlete].time())
    }

    /// Whether it is time for the results.
    pub fn is_over(&self) -> bool {
        self.wound_down == WIND_DOWN
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::place;

    const LEFT: Press = Press { left: true, right: false };
    const RIGHT: Press = Press { left: false, right: true };
    const BOTH: Press = Press { left: true, right: true };
    const NOTHING: Press = Press { left: false, right: false };

    /// A skier at 5 m/s who made `press` on the `delay`-th step of a prompt on the left.
    fn answered(press: Press, delay: i32) -> Skier {
        let (state, speed) = (State::Prompted(Side::Left), Fixed::int(5));
        let mut skier = Skier { state, speed, timer: delay - 1, ..Skier::new(0) };
        skier.step(press, 1);
        skier
    }

    fn play(mut race: Race, mut player: impl FnMut(&Skier) -> Press) -> Times {
        while !race.is_over() {
            race.step(player(race.player()));
        }
        race.times()
    }

    /// A player who answers every prompt rightly after `delay` steps.
    fn reacting_in(delay: i32) -> impl FnMut(&Skier) -> Press {
        move |skier| match skier.state {
            State::Prompted(side) if skier.timer + 1 >= delay => Press::only(side),
            _ => NOTHING,
        }
    }

    #[test]
    fn a_sooner_press_gives_more_speed_and_a_late_one_still_some() {
        let [soon, later, very_late] = [5, 15, 500].map(|delay| answered(LEFT, delay).speed);
        assert!(soon > later && later > very_late && very_late > answered(NOTHING, 500).speed);
    }

    #[test]
    fn the_wrong_side_or_both_sides_cost_speed() {
        for skier in [answered(RIGHT, 5), answered(BOTH, 5)] {
            assert_eq!(skier.state, State::Stumbling);
            assert!(skier.speed < answered(NOTHING, 5).speed * Fixed::percent(60));
        }
    }

    #[test]
    fn a_press_between_prompts_does_nothing() {
        let [mut eager, mut patient] = [(); 2].map(|()| answered(LEFT, 5));
        eager.step(LEFT, 2);
        patient.step(NOTHING, 2);
        assert_eq!((eager.speed, eager.state), (patient.speed, State::Gliding));
    }

    #[test]
    fn prompts_fall_on_either_side_at_random() {
        let on_the_left = |&seed: &u32| {
            let mut skier = Skier::new(seed);
            skier.step(NOTHING, 1);
            skier.state == State::Prompted(Side::Left)
        };
        assert!((450..550).contains(&(0..1000).filter(on_the_left).count()));
    }

    #[test]
    fn nobody_moves_before_the_start_signal() {
        let mut race = Race::new(0, 0);
        (0..COUNTDOWN).for_each(|step| race.step([LEFT, RIGHT][step as usize % 2]));
        assert_eq!(race.steps, 0);
        assert!(race.skiers.iter().all(|skier| skier.distance == Fixed::ZERO));
    }

    #[test]
    fn the_finish_is_timed_within_the_step() {
        let time = |centimetres_left| {
            let distance = Fixed::int(LENGTH) - Fixed::percent(centimetres_left);
            let mut skier = Skier { distance, speed: Fixed::int(10), ..Skier::new(0) };
            skier.step(NOTHING, 301);
            skier.time()
        };
        assert_eq!([1, 20, 40].map(time), [Some(1000), Some(1002), None]);
    }

    #[test]
    fn good_play_wins_and_slow_play_loses() {
        for seed in 0..200 {
            assert_eq!(place(&play(Race::new(seed, 0), reacting_in(11)), PLAYER), 0, "{seed}");
            assert_eq!(place(&play(Race::new(seed, 0), reacting_in(21)), PLAYER), 2, "{seed}");
        }
    }

    #[test]
    fn hammering_one_side_loses_on_the_whole() {
        let wins = |&seed: &u32| place(&play(Race::new(seed, 0), |_| LEFT), PLAYER) == 0;
        assert!((0..200).filter(wins).count() < 10);
    }

    #[test]
    fn standing_still_runs_out_of_time() {
        assert!(matches!(play(Race::new(0, 0), |_| NOTHING), [None, Some(_), Some(_)]));
    }

    #[test]
    fn assist_helps_the_player_and_leaves_the_rivals_alone() {
        let [plain, helped] = [0, 200].map(|assist| play(Race::new(7, assist), reacting_in(16)));
        assert!(helped[PLAYER] < plain[PLAYER]);
        assert_eq!(helped[1..], plain[1..]);
    }
}
