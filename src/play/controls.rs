//! The keyboard and the mouse as a device's pad, touch screen and accelerometer.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use minifb::{InputCallback, Key, MouseButton, MouseMode, Window};

use crate::load::Held;
use crate::pack::{BUTTONS, Device, ability};

/// What presses each of [`BUTTONS`]. The web page has the same keys.
const KEYS: [&[Key]; BUTTONS.len()] = [
    &[Key::Z],
    &[Key::V],
    &[Key::Backspace],
    &[Key::Escape, Key::P],
    &[Key::Up, Key::W],
    &[Key::Down, Key::S],
    &[Key::Left, Key::A],
    &[Key::Right, Key::D],
    &[Key::Space, Key::Enter, Key::X],
    &[Key::C],
    &[Key::Q],
    &[Key::E],
];
/// The same for a game that tells pads apart: the keyboard is the first two.
const PAD_KEYS: [[Key; BUTTONS.len()]; 2] = {
    use Key::*;
    [
        [Period, N, Backspace, Escape, Up, Down, Left, Right, Enter, Comma, K, L],
        [C, X, Z, P, W, S, A, D, Space, V, Q, E],
    ]
};
const TILT_KEYS: [(Key, i8); 2] = [(Key::Comma, -TILT), (Key::Period, TILT)];
/// What a hand does with ease: about 30 degrees.
const TILT: i8 = 35;

/// A press counts for one run of the core, even if it ended before that.
pub struct Controls {
    pressed: Presses,
    touched: Option<[f32; 2]>,
}

#[derive(Clone, Default)]
struct Presses(Rc<RefCell<HashSet<Key>>>);

impl InputCallback for Presses {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.0.borrow_mut().extend(is_down.then_some(key));
    }
}

impl Controls {
    pub fn attach(window: &mut Window) -> Self {
        let pressed = Presses::default();
        window.set_input_callback(Box::new(pressed.clone()));
        Self { pressed, touched: None }
    }

    /// Looks at the mouse, of which the window reports no events.
    pub fn poll(&mut self, window: &Window) {
        if window.get_mouse_down(MouseButton::Left) {
            self.touched = window.get_unscaled_mouse_pos(MouseMode::Clamp).map(Into::into);
        }
    }

    /// What has been held since the last call, as far as `device` can sense it. Its screen lies at
    /// `corner` of the window, and has this `size` there.
    pub fn take(&mut self, window: &Window, device: &Device, (corner, size): Area) -> Held {
        let (pressed, touched) = (self.pressed.0.take(), self.touched.take());
        let is_down = |key: &Key| pressed.contains(key) || window.is_key_down(*key);

        let (buttons, [first, second]) = match device.has(ability::PADS) {
            _ if !device.has(ability::KEYPAD) => (0, [0; 2]),
            true => (0, PAD_KEYS.map(|keys| bits(keys.each_ref().map(is_down)))),
            false => (bits(KEYS.map(|keys| keys.iter().any(is_down))), [0; 2]),
        };
        let tilts = TILT_KEYS.iter().filter(|(key, _)| device.has(ability::TILT) && is_down(key));
        let percent = |place: [f32; 2], axis: usize| {
            let share = (f64::from(place[axis]) - f64::from(corner[axis])) / f64::from(size[axis]);
            (share.clamp(0.0, 1.0) * 1000.0).round() / 10.0
        };
        Held {
            actions: bits(device.bindings.map(|binding| binding & buttons != 0)),
            keys: [first, second, 0, 0],
            touch: touched
                .filter(|_| device.has(ability::TOUCH))
                .map(|it| [0, 1].map(|n| percent(it, n))),
            tilt: tilts.map(|(_, tilt)| tilt).sum(),
        }
    }
}

/// A corner and a size.
pub type Area = ([u32; 2], [u32; 2]);

fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag))
}

/// A line that tells the player what works on `device`.
pub fn hint(device: &Device) -> String {
    let hints = [
        (
            ability::KEYPAD,
            if device.has(ability::PADS) { "arrows, Enter, Esc" } else { "arrows, Space, Esc" },
        ),
        (ability::TOUCH, "mouse: touch"),
        (ability::TILT, "< >: tilt"),
    ];
    let hints = hints.into_iter().filter(|(ability, _)| device.has(*ability));
    Vec::from_iter(hints.map(|(_, hint)| hint)).join(" · ")
}
