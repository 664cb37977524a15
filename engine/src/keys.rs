//! The buttons of up to four pads, for games with actions of their own or several players.

use crate::host::{IS_MIDP, IS_WEB};
use crate::pack::BUTTONS;
use crate::{Controller, Input, Label, Tape};

/// The most pads that are told apart.
pub const MAX_PADS: usize = 4;

/// The bits that a pad takes in a set of keys.
const PAD_BITS: u8 = 16;

/// What a handset has for each [`Button`].
const KEYPAD: &str = "0 7 * # UP DOWN LEFT RIGHT 5 9 1 3";
/// What a page's keyboard has for each [`Button`] of the first two pads.
const KEYBOARD: [&str; 2] =
    ["DOT N BACKSPACE ESC UP DOWN LEFT RIGHT ENTER COMMA K L", "C X Z P W S A D SPACE V Q E"];

/// A button of a pad, named as on libretro's joypad and in a profile's `keys`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is its name")]
pub enum Button {
    B,
    Y,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
    A,
    X,
    L,
    R,
}

/// One button of one pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u8);

impl Key {
    /// Pads count from 0. Panics unless `pad` is less than [`MAX_PADS`].
    pub const fn new(pad: usize, button: Button) -> Self {
        assert!(pad < MAX_PADS);
        Self(pad as u8 * PAD_BITS + button as u8)
    }

    /// The pad that it is on.
    pub const fn pad(self) -> usize {
        (self.0 / PAD_BITS) as usize
    }

    pub(crate) const fn button(self) -> usize {
        (self.0 % PAD_BITS) as usize
    }

    const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// The state of every [`Key`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Pads {
    /// What the host last said of all but the first pad, whose buttons come with the controls.
    others: [u32; MAX_PADS - 1],
    held: u64,
    pressed: u64,
}

impl Pads {
    #[allow(dead_code, reason = "a handset has one pad")]
    pub fn hold_others(&mut self, buttons: [u32; MAX_PADS - 1]) {
        self.others = buttons;
    }

    /// Takes in a frame's buttons of the first pad, and gives those that are down on any.
    pub fn update(&mut self, first: u32) -> u32 {
        let (mut held, mut any) = (0, 0);
        for buttons in self.others.into_iter().rev().chain([first]) {
            held = held << PAD_BITS | u64::from(buttons) & ((1 << BUTTONS.len()) - 1);
            any |= buttons;
        }
        self.pressed |= held & !self.held;
        self.held = held;
        any
    }

    pub fn end_step(&mut self) {
        self.pressed = 0;
    }

    pub fn fields(&mut self, tape: &mut Tape) {
        for keys in [&mut self.held, &mut self.pressed] {
            let mut bytes = keys.to_le_bytes();
            tape.bytes(&mut bytes);
            *keys = u64::from_le_bytes(bytes);
        }
    }
}

impl Input {
    /// How many pads this platform tells apart: one on a handset, and else [`MAX_PADS`].
    pub fn pads(&self) -> usize {
        if IS_MIDP { 1 } else { MAX_PADS }
    }

    /// Whether `key` is down now.
    pub fn key_held(&self, key: Key) -> bool {
        self.pads.held & key.bit() != 0
    }

    /// Whether `key` went down since the last step, even if it is up again.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.pads.pressed & key.bit() != 0
    }

    /// Any key that went down since the last step, for a screen that asks the player for one.
    pub fn pressed_key(&self) -> Option<Key> {
        (self.pads.pressed != 0).then(|| Key(self.pads.pressed.trailing_zeros() as u8))
    }

    /// What the player knows `key` as: a handset's digit, a key of the keyboard in a page, or else
    /// the button, after its pad's number unless that is the first.
    pub fn key_name(&self, key: Key) -> Label {
        let among = |names: &'static str| {
            let name = names.as_bytes().split(|&it| it == b' ').nth(key.button());
            Label::new().text(name.unwrap_or_default())
        };
        let button = BUTTONS.get(key.button()).copied().unwrap_or_default();
        match key.pad() {
            _ if IS_MIDP => among(KEYPAD),
            pad @ 0..2 if IS_WEB && self.controller() == Controller::Keys => among(KEYBOARD[pad]),
            0 => Label::new().text(button),
            pad => Label::new().number(pad as i32 + 1, 1).text(":").text(button),
        }
    }
}

/// One player's key for each of `N` actions that the game names, up to 32.
///
/// ```
/// use dropfit_engine::{Bindings, Button, Key};
///
/// enum Move {
///     Jump,
///     Dig,
/// }
///
/// let mut keys = Bindings::new(0, [Button::A, Button::B]);
/// keys.bind(Move::Jump as usize, Key::new(0, Button::B));
/// assert_eq!(keys.key(Move::Dig as usize), Key::new(0, Button::A));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings<const N: usize>([Key; N]);

impl<const N: usize> Bindings<N> {
    /// Each action on its button of one pad.
    pub const fn new(pad: usize, buttons: [Button; N]) -> Self {
        const { assert!(N <= 32) };
        let (mut keys, mut action) = ([Key(0); N], 0);
        while action < N {
            keys[action] = Key::new(pad, buttons[action]);
            action += 1;
        }
        Self(keys)
    }

    /// The key of `action`.
    pub const fn key(&self, action: usize) -> Key {
        self.0[action]
    }

    /// Puts `action` on `key`. An action that was there takes the key that this one leaves.
    pub fn bind(&mut self, action: usize, key: Key) {
        match self.0.iter().position(|&it| it == key) {
            Some(other) => self.0.swap(action, other),
            None => self.0[action] = key,
        }
    }

    /// Bit `n` is set if the key of action `n` is down, or went down since the last step.
    pub fn held(&self, input: &Input) -> u32 {
        let is_down = |&key| input.key_held(key) || input.key_pressed(key);
        self.0.iter().rev().fold(0, |actions, key| actions << 1 | u32::from(is_down(key)))
    }

    /// Carries the keys in a save, at four bytes each.
    pub fn fields(&mut self, tape: &mut Tape) {
        for key in &mut self.0 {
            let mut index = usize::from(key.0);
            tape.index(&mut index, MAX_PADS * usize::from(PAD_BITS));
            key.0 = index as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::device;
    use crate::{Action, Controls, Screen, tape};

    fn input() -> Input {
        Input::new(&device(8, 8), Screen::new(&device(8, 8)))
    }

    fn hold(input: &mut Input, [buttons, others @ ..]: [u32; MAX_PADS]) {
        input.pads.hold_others(others);
        input.update(&Controls { buttons, ..Controls::default() });
    }

    #[test]
    fn each_player_has_only_their_own_keys_and_any_pad_works_the_menus() {
        let mut input = input();
        hold(&mut input, [1 << Button::X as u32, 0, 0, 1 << Button::B as u32]);
        let held = |pad| Bindings::new(pad, [Button::B, Button::X]).held(&input);
        assert_eq!([0, 1, 2, 3].map(held), [0b10, 0, 0, 0b01]);
        assert!(input.pressed(Action::Left), "the test's device has it on B");
    }

    #[test]
    fn a_press_between_two_steps_counts_for_one() {
        let (mut input, keys) = (input(), Bindings::new(2, [Button::R]));
        hold(&mut input, [0, 0, 1 << Button::R as u32, 0]);
        hold(&mut input, [0; _]);
        assert_eq!((input.pressed_key(), keys.held(&input)), (Some(keys.key(0)), 1));
        input.end_step();
        assert_eq!((input.pressed_key(), keys.held(&input)), (None, 0));
    }

    #[test]
    fn changed_keys_come_back_from_a_save() {
        let mut keys = Bindings::new(0, [Button::A, Button::B]);
        let (mut read, mut block) = (keys, [0; 16]);
        keys.bind(1, Key::new(3, Button::Select));
        assert!(tape::write(&mut block, 1, &mut |tape| keys.fields(tape)));
        tape::read(&block, 1, &mut |tape| read.fields(tape)).unwrap();
        assert_eq!(read, keys);
        assert_eq!(input().key_name(read.key(1)).as_ref(), b"4:select");
    }

    #[test]
    fn every_button_has_a_name_on_every_keyboard() {
        for names in KEYBOARD.into_iter().chain([KEYPAD]) {
            assert_eq!(names.split(' ').count(), BUTTONS.len());
        }
    }
}
