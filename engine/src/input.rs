//! Turns buttons and fingers into actions, and keeps each press until a step has seen it.

use crate::host::IS_WEB;
use crate::pack::{Device, ability};
use crate::{Fixed, Point, Rect, Screen, Tape};

/// The most fingers that are followed at once.
pub const MAX_POINTERS: usize = 4;

/// What a player can ask for. The profile binds each to buttons, and each has a part of a touch
/// screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// By touch, the left third.
    Left,
    /// By touch, the right third.
    Right,
    /// By touch, the top of the middle third.
    Up,
    /// By touch, the bottom of the middle third.
    Down,
    /// By touch, the centre.
    Fire,
    /// By touch, [`Input::back_zone`].
    Back,
}

impl Action {
    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What a game is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// A keypad, a handheld's buttons, or a keyboard with its mouse.
    Keys,
    /// Fingers on the screen.
    Touch,
    /// A gamepad. Only a page can tell one from keys.
    Gamepad,
}

/// What a page has seen of its player. No profile can say it, as a page runs on any device.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub last_used: Controller,
    pub steers_by_tilt: bool,
}

/// The state of the hardware, as a host reports it for each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// One bit for each button that is down, numbered as on libretro's joypad.
    pub buttons: u32,
    /// Each finger that is down, in relative coordinates as for [`Screen::at`].
    pub pointers: [Option<[Fixed; 2]>; MAX_POINTERS],
    /// As for [`Input::tilt`].
    pub tilt: Fixed,
}

/// What the player is doing.
#[derive(Clone, Debug)]
pub struct Input {
    abilities: u32,
    bindings: [u32; 6],
    #[cfg(feature = "keys")]
    pub(crate) pads: crate::keys::Pads,
    pub(crate) screen: Screen,
    pub(crate) usage: Option<Usage>,
    held: u8,
    pressed: u8,
    pointers: [Option<Point>; MAX_POINTERS],
    tap: Option<Point>,
    tilt: Fixed,
}

impl Input {
    pub(crate) fn new(device: &Device, screen: Screen) -> Self {
        let Device { abilities, bindings, .. } = *device;
        let pointers = [None; MAX_POINTERS];
        Self {
            abilities,
            bindings,
            #[cfg(feature = "keys")]
            pads: crate::keys::Pads::default(),
            screen,
            usage: None,
            held: 0,
            pressed: 0,
            pointers,
            tap: None,
            tilt: Fixed::ZERO,
        }
    }

    /// Whether `action` began since the last step, even if it has ended again.
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed & action.bit() != 0
    }

    /// Whether `action` is going on now.
    pub fn held(&self, action: Action) -> bool {
        self.held & action.bit() != 0
    }

    /// Where a finger came down since the last step. It also presses the action of that place.
    pub fn tap(&self) -> Option<Point> {
        self.tap
    }

    /// Where the fingers are now.
    pub fn pointers(&self) -> impl Iterator<Item = Point> {
        self.pointers.into_iter().flatten()
    }

    /// How far the device leans to the right: 0 when it is level or has no sensor, about a third at
    /// 30 degrees, and 1 or -1 on its side.
    pub fn tilt(&self) -> Fixed {
        if self.reads_tilt() { self.tilt } else { Fixed::ZERO }
    }

    /// What to show help and pads for. In a page it is whatever the player last used, and elsewhere
    /// the device's keys if it has any. Every control works, whichever this is.
    pub fn controller(&self) -> Controller {
        match self.usage().map(|it| it.last_used) {
            Some(Controller::Gamepad) => Controller::Gamepad,
            Some(Controller::Touch) if self.has_touch() => Controller::Touch,
            None if self.has_touch() && !self.has_keypad() => Controller::Touch,
            _ => Controller::Keys,
        }
    }

    /// Whether the device senses how it is held, and the feature `tilt` is on. In a page, a sensor
    /// must also have answered, and the player be playing by touch.
    pub fn has_tilt(&self) -> bool {
        self.reads_tilt() && self.usage().is_none_or(|it| it.steers_by_tilt)
    }

    /// Whether the device has keys.
    pub fn has_keypad(&self) -> bool {
        self.abilities & ability::KEYPAD != 0
    }

    /// Whether the device senses fingers, and the feature `touch` is on.
    pub fn has_touch(&self) -> bool {
        cfg!(feature = "touch") && self.abilities & ability::TOUCH != 0
    }

    /// The square in the top right corner where a touch means [`Action::Back`].
    pub fn back_zone(&self) -> Rect {
        let side = self.screen.width.min(self.screen.height) / 6;
        Rect::new(self.screen.width - side, 0, side, side)
    }

    /// Takes in one frame's controls.
    pub(crate) fn update(&mut self, controls: &Controls) {
        let down = controls.buttons;
        #[cfg(feature = "keys")]
        let down = self.pads.update(down);
        let mut held = 0;
        for (action, buttons) in self.bindings.iter().enumerate() {
            held |= u8::from(down & buttons != 0) << action;
        }
        let fingers = match self.abilities & ability::MULTI_TOUCH {
            _ if !self.has_touch() => 0,
            0 => 1,
            _ => MAX_POINTERS,
        };
        for finger in 0..fingers {
            let pointer = controls.pointers[finger].map(|[x, y]| self.screen.at(x, y));
            if let Some(point) = pointer {
                held |= self.action_at(point).bit();
                if self.pointers[finger].is_none() {
                    self.tap = pointer;
                }
            }
            self.pointers[finger] = pointer;
        }
        self.pressed |= held & !self.held;
        self.held = held;
        self.tilt = controls.tilt;
    }

    /// For a save state, so that a key that is down in it does not count as a new press.
    pub(crate) fn fields(&mut self, tape: &mut Tape) {
        let mut actions = [self.held, self.pressed];
        tape.bytes(&mut actions);
        [self.held, self.pressed] = actions;
        #[cfg(feature = "keys")]
        self.pads.fields(tape);
    }

    /// Forgets the presses that a step has now seen.
    pub(crate) fn end_step(&mut self) {
        self.pressed = 0;
        self.tap = None;
        #[cfg(feature = "keys")]
        self.pads.end_step();
    }

    fn usage(&self) -> Option<Usage> {
        self.usage.filter(|_| IS_WEB || cfg!(test))
    }

    fn reads_tilt(&self) -> bool {
        cfg!(feature = "tilt") && self.abilities & ability::TILT != 0
    }

    fn action_at(&self, point: Point) -> Action {
        if self.back_zone().grown(1).contains(point) {
            return Action::Back;
        }
        match (point.x * 3 / self.screen.width, point.y * 3 / self.screen.height) {
            (..=0, _) => Action::Left,
            (2.., _) => Action::Right,
            (1, ..=0) => Action::Up,
            (1, 1) => Action::Fire,
            (1, 2..) => Action::Down,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::device;

    fn input(abilities: u32) -> Input {
        let device = Device { abilities, bindings: [1, 2, 4, 8, 16 | 64, 32], ..device(300, 300) };
        Input::new(&device, Screen::new(&device))
    }

    fn buttons(buttons: u32) -> Controls {
        Controls { buttons, ..Controls::default() }
    }

    fn fingers(percents: &[[i32; 2]]) -> Controls {
        let pointer = |finger: usize| percents.get(finger).map(|place| place.map(Fixed::percent));
        Controls { pointers: core::array::from_fn(pointer), ..Controls::default() }
    }

    #[test]
    fn a_press_between_two_steps_is_seen_once() {
        let mut input = input(ability::KEYPAD);
        input.update(&buttons(64));
        input.update(&buttons(0));
        assert!(input.pressed(Action::Fire) && !input.held(Action::Fire));
        input.end_step();
        assert!(!input.pressed(Action::Fire));
    }

    #[test]
    fn holding_is_not_pressing_again() {
        let mut input = input(ability::KEYPAD);
        input.update(&buttons(1));
        input.end_step();
        input.update(&buttons(1));
        assert!(input.held(Action::Left) && !input.pressed(Action::Left));
    }

    #[test]
    fn each_action_has_a_part_of_the_screen() {
        for (place, action) in [
            ([-100, -90], Action::Left),
            ([100, 0], Action::Right),
            ([0, 90], Action::Up),
            ([0, -100], Action::Down),
            ([0, 0], Action::Fire),
            ([100, 100], Action::Back),
        ] {
            let mut input = input(ability::TOUCH);
            input.update(&fingers(&[place]));
            assert_eq!(input.pressed, action.bit(), "{action:?}");
        }
    }

    #[test]
    fn a_device_senses_only_the_fingers_that_it_can() {
        let multi = ability::TOUCH | ability::MULTI_TOUCH;
        for (abilities, count) in [(ability::KEYPAD, 0), (ability::TOUCH, 1), (multi, 2)] {
            let mut input = input(abilities);
            input.update(&fingers(&[[-90, 0], [90, 0]]));
            assert_eq!(input.pointers().count(), count);
        }
    }

    #[test]
    fn the_controller_is_the_last_used_of_those_that_are_read_or_else_the_devices() {
        use Controller::*;
        for (abilities, last_used, expected) in [
            (ability::KEYPAD | ability::TOUCH, None, Keys),
            (ability::TOUCH, None, Touch),
            (ability::KEYPAD | ability::TOUCH, Some(Touch), Touch),
            (ability::KEYPAD, Some(Touch), Keys),
            (ability::TOUCH, Some(Keys), Keys),
            (ability::TOUCH, Some(Gamepad), Gamepad),
        ] {
            let mut input = input(abilities);
            input.usage = last_used.map(|last_used| Usage { last_used, steers_by_tilt: false });
            assert_eq!(input.controller(), expected, "{abilities:b} {last_used:?}");
        }
    }

    #[test]
    fn a_resting_finger_taps_once() {
        let mut input = input(ability::TOUCH);
        input.update(&fingers(&[[0, 0]]));
        assert_eq!(input.tap(), Some(Point::new(150, 150)));
        input.end_step();
        input.update(&fingers(&[[5, 0]]));
        assert_eq!(input.tap(), None);
    }
}
