//! A scripted player, who has only a device's controls to act with.

use std::cell::RefCell;

use dropfit_engine::{Action, Fixed};
use winter_five::rules::{Event, Intent, Pilot, Race};
use winter_five::{Choice, Scene};

use crate::frontend::{A, Core, DOWN, FRAME, LEFT, RIGHT, START, Touching, UP};
use crate::observer::{Observer, Sight};

/// The steps that players take to react. The rivals lie between them.
pub const GOOD: i32 = 9;
pub const SLOPPY: i32 = 20;

/// The most steps that one frame can stand for, without a few microseconds being lost.
const STEPS_A_FRAME: usize = 5;

/// What is held for each [`Action`], in the order of its variants.
pub type Hands = [Touching; 6];

pub const KEYS: Hands = [LEFT, RIGHT, UP, DOWN, A, START];
pub const THUMBS: Hands = {
    use Touching::Screen;
    [Screen(4, 85), Screen(96, 85), Screen(50, 15), Screen(50, 85), Screen(50, 50), Screen(96, 4)]
};

pub struct Player {
    pub core: Core,
    pub hands: Hands,
    /// What each frame so far was given, and for how many steps it stood.
    pub history: RefCell<Vec<(Touching, usize)>>,
    observer: RefCell<Observer>,
}

impl Player {
    pub fn new(device: &str, hands: Hands) -> Self {
        Self::at(Core::playing(device), hands)
    }

    pub fn at(core: Core, hands: Hands) -> Self {
        Self {
            observer: Observer::new(core.pack()).into(),
            core,
            hands,
            history: RefCell::default(),
        }
    }

    pub fn look(&self) -> Sight {
        self.observer.borrow_mut().look(&self.core)
    }

    /// Lets `steps` pass in as few frames as can be.
    pub fn hold(&self, touching: Touching, steps: usize) {
        for done in (0..steps).step_by(STEPS_A_FRAME) {
            let steps = (steps - done).min(STEPS_A_FRAME);
            self.core.run(touching, 2 * FRAME * steps as i64);
            self.history.borrow_mut().push((touching, steps));
        }
    }

    pub fn wait(&self, steps: usize) {
        self.hold(Touching::Nothing, steps);
    }

    /// Lets go for a step, and presses in the next.
    pub fn press(&self, action: Action) {
        self.wait(1);
        self.hold(self.hands[action as usize], 1);
    }

    /// Goes through the menu to `choice`, and takes it.
    pub fn choose(&self, choice: Choice) {
        let scene = self.look().scene;
        for _ in 0..9 {
            let sight = self.look();
            let is_taken = match self.hands[Action::Fire as usize] {
                Touching::Screen(..) => self.tap_towards(choice),
                _ => {
                    let is_there = sight.selection == Some(choice);
                    self.press(if is_there { Action::Fire } else { Action::Right });
                    is_there
                }
            };
            // An athlete takes two taps.
            if is_taken && (sight.selection == Some(choice) || self.look().scene != scene) {
                return;
            }
        }
        panic!("{scene:?} does not offer {choice:?}");
    }

    /// Taps the button of `choice` and returns true, or else the arrow below the menu.
    fn tap_towards(&self, choice: Choice) -> bool {
        let button = self.observer.borrow_mut().button(choice);
        let [x, y] = button.unwrap_or([50, 98]);
        self.wait(1);
        self.hold(Touching::Screen(x, y), 1);
        button.is_some()
    }

    pub fn show(&self, scene: Scene) {
        self.choose(Choice::Show(scene));
        assert_eq!(self.look().scene, scene);
    }

    /// Goes from a menu to the countdown of a single event.
    pub fn start(&self, event: Event) {
        self.press(Action::Back);
        self.show(Scene::Events);
        self.choose(Choice::Play(event));
        self.show(Scene::Racing);
    }

    /// Races until `is_done`, reacting after `lag` steps.
    ///
    /// Looking costs a whole race, so the player keeps one in mind, and checks it at the end.
    pub fn race_until(&self, lag: i32, is_done: impl Fn(&Race) -> bool) -> Race {
        let mut race = self.look().race;
        let (event, mut pilot) = (race.setup.event, Pilot::new(lag, 1));
        let mut plan = Vec::new();
        while !is_done(&race) {
            assert!(!race.is_over(), "{event:?} ended before the moment came");
            let mut seen = race.player().clone();
            if plan.is_empty() {
                // A pilot answers only the cues that it has seen begin.
                (seen.timer, seen.duration) = (0, seen.duration - seen.timer);
            }
            let intent = pilot.intent(event, &seen);
            plan.push(self.touching(intent));
            race.step(intent);
        }
        for stretch in plan.chunk_by(|a, b| a == b) {
            self.hold(stretch[0], stretch.len());
        }
        assert_eq!(self.look().race, race, "the core took the controls for something else");
        race
    }

    /// Races to the results, and waits until their menu listens.
    pub fn finish(&self, lag: i32) -> Race {
        let race = self.race_until(lag, Race::is_over);
        self.wait(18);
        assert_eq!(self.look().scene, Scene::Results);
        race
    }

    /// Plays the championship's next event, from the menu that offers `choice` to the standings.
    pub fn play_round(&self, choice: Choice, lag: i32) -> Race {
        self.choose(choice);
        self.show(Scene::Racing);
        let race = self.finish(lag);
        self.show(Scene::Standings);
        race
    }

    /// Plays `event`, and returns the race with a save state at the start of its replay.
    pub fn record(&self, event: Event, lag: i32) -> (Race, Vec<u8>) {
        self.start(event);
        let race = self.finish(lag);
        self.show(Scene::Replay);
        let state = self.core.state();
        self.press(Action::Fire);
        self.wait(18);
        (race, state)
    }

    fn touching(&self, intent: Intent) -> Touching {
        use Action::*;
        let is_asked = |&action: &Action| match action {
            Left if intent.steer() < Fixed::ZERO => true,
            Right if intent.steer() > Fixed::ZERO => true,
            _ => intent.is_only(action),
        };
        let action = [Left, Right, Up, Down, Fire].into_iter().find(is_asked);
        action.map_or(Touching::Nothing, |action| self.hands[action as usize])
    }
}
