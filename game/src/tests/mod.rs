//! The whole game, played by keys and by touch on a pack with no art.

mod menus;
#[path = "../../../engine/src/pack.rs"]
#[allow(dead_code, reason = "these tests only write an empty pack")]
mod pack;
mod progress;
mod races;
mod saves;

use std::vec;
use std::vec::Vec;

use dropfit_engine::{Action, Content, Controls, Fixed, Game, Point, Runtime, Screen};

use self::pack::{Device, Writer, ability};
use crate::rules::{Event, Pilot, Race};
use crate::screens::words;
use crate::{Choice, Scene, WinterFive};

/// The steps that a player takes to react, who wins on the normal difficulty.
const GOOD: i32 = 9;
const STEP_MICROS: u32 = 33_334;

/// Width, height, and the shorter side of the class.
type Shape = [u32; 3];
/// For tests that play many races, and do not look: drawing takes most of their time.
const TINY: Shape = [16, 16, 16];
const PHONE: Shape = [128, 128, 128];
const DESKTOP: Shape = [960, 540, 480];
const SHAPES: [Shape; 9] = [
    [96, 65, 128],
    PHONE,
    [176, 220, 176],
    [240, 176, 176],
    [240, 320, 240],
    [320, 240, 240],
    [360, 640, 320],
    [640, 480, 480],
    DESKTOP,
];

struct Session {
    runtime: Runtime<'static, WinterFive>,
    shape: Shape,
}

impl Session {
    fn new(shape @ [width, height, class_side]: Shape) -> Self {
        let device = Device {
            width,
            height,
            zoom: 1,
            class_side,
            art_side: 480,
            color_bits: 24,
            abilities: ability::KEYPAD | ability::TOUCH,
            bindings: [1, 2, 4, 8, 16, 32],
        };
        let pack = Writer::<Vec<u8>>::pack(WinterFive::STAMP, &device, [], &[]);
        let content = Content::open::<WinterFive>(pack.leak()).unwrap();
        let memory = vec![0; content.words_needed()].leak();
        Self { runtime: Runtime::start(content, memory).unwrap(), shape }
    }

    fn with_save(shape: Shape, save: &[u8]) -> Self {
        let mut session = Self::new(shape);
        session.runtime.storage().copy_from_slice(save);
        session.runtime.restart();
        assert_eq!(session.game().lost_save, None);
        session
    }

    /// The game as it opens the next time.
    fn reloaded(&mut self) -> Self {
        Self::with_save(self.shape, self.runtime.storage())
    }

    fn game(&self) -> &WinterFive {
        self.runtime.game()
    }

    fn screen(&mut self) -> Screen {
        self.runtime.context().screen
    }

    fn step(&mut self, controls: Controls) {
        self.runtime.frame(STEP_MICROS, &controls);
    }

    fn wait(&mut self, steps: i32) {
        (0..steps).for_each(|_| self.step(Controls::default()));
    }

    fn press(&mut self, action: Action) {
        self.wait(1);
        self.step(Controls { buttons: 1 << action as u32, ..Controls::default() });
    }

    fn tap(&mut self, at: Point) {
        let Screen { width, height, .. } = self.screen();
        let place =
            [Fixed::ratio(2 * at.x - width, width), Fixed::ratio(height - 2 * at.y, height)];
        self.wait(1);
        self.step(Controls { pointers: [Some(place), None, None, None], ..Controls::default() });
    }

    #[track_caller]
    fn choose(&mut self, choice: Choice) {
        assert!(self.game().choices().contains(&choice), "{:?}", self.game().scene);
        while self.game().selection() != Some(choice) {
            self.press(Action::Down);
        }
        self.press(Action::Fire);
    }

    #[track_caller]
    fn show(&mut self, scene: Scene) {
        self.choose(Choice::Show(scene));
    }

    fn label(&self, choice: Choice) -> Vec<u8> {
        words::label(choice, self.game()).as_ref().into()
    }

    /// Goes from the title to the help of a single event.
    fn line_up(&mut self, event: Event) {
        self.show(Scene::Events);
        self.choose(Choice::Play(event));
    }

    /// Plays on by keys until `is_done`, reacting after `lag` steps.
    fn race_until(&mut self, lag: i32, is_done: impl Fn(&Race) -> bool) {
        let mut pilot = Pilot::new(lag, 1);
        while !is_done(self.game().race()) {
            let race = self.game().race();
            assert!(!race.is_over(), "the moment never came");
            let intent = pilot.intent(race.setup.event, race.player());
            let is_held = |action: &Action| match action {
                Action::Left if intent.steer() < Fixed::ZERO => true,
                Action::Right if intent.steer() > Fixed::ZERO => true,
                _ => intent.is_only(*action),
            };
            let held = [Action::Left, Action::Right, Action::Up, Action::Down, Action::Fire];
            let buttons = held.into_iter().find(is_held).map_or(0, |it| 1 << it as u32);
            self.step(Controls { buttons, ..Controls::default() });
        }
    }

    /// Goes from a race's help to its results, once they listen.
    fn race(&mut self, lag: i32) {
        self.show(Scene::Racing);
        self.race_until(lag, Race::is_over);
        self.wait(18);
    }

    /// Goes from the title to the standings after so many `rounds` of a new championship.
    fn compete(&mut self, rounds: usize, lag: i32) {
        for round in 0..rounds {
            self.choose(if round == 0 { Choice::NewChampionship } else { Choice::Continue });
            self.race(lag);
            self.show(Scene::Standings);
        }
    }
}
