//! Two buttons side by side at the foot of the screen, worked by keys or by touch.

use dropfit_engine::{Action, Canvas, Context, Fixed, Rect, Screen, TextStyle};

use crate::theme;

/// The button that was pressed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// The left one, which goes on with the game.
    Stay,
    /// The right one, which leads out of the scene.
    Leave,
}

const CHOICES: [Choice; 2] = [Choice::Stay, Choice::Leave];

pub struct Menu {
    selected: Choice,
}

impl Menu {
    pub fn new() -> Self {
        Self { selected: Choice::Stay }
    }

    /// The first row of the screen that the buttons cover.
    pub fn top(screen: &Screen) -> i32 {
        button(screen, Choice::Stay).y
    }

    pub fn step(&mut self, context: &Context) -> Option<Choice> {
        let input = &context.input;
        #[cfg(feature = "touch")]
        if let Some(tap) = input.tap() {
            let under_finger = |&choice: &Choice| {
                let button = button(&context.screen, choice);
                Rect::around(button.center(), button.width, 2 * button.height).contains(tap)
            };
            return CHOICES.into_iter().find(under_finger);
        }
        if input.pressed(Action::Left) || input.pressed(Action::Up) {
            self.selected = Choice::Stay;
        }
        if input.pressed(Action::Right) || input.pressed(Action::Down) {
            self.selected = Choice::Leave;
        }
        input.pressed(Action::Fire).then_some(self.selected)
    }

    /// Each of `labels` has at most six letters.
    pub fn draw(&self, canvas: &mut Canvas, screen: &Screen, labels: [&str; 2]) {
        let body = theme::body(screen);
        for (choice, label) in CHOICES.into_iter().zip(labels) {
            let button = button(screen, choice);
            canvas.round_rect(button, 5 * body.pitch, theme::INK);
            let mut style = body;
            if choice == self.selected {
                canvas.round_rect(button.grown(-body.pitch), 4 * body.pitch, theme::GOLD);
                style = TextStyle { color: theme::INK, ..body };
            }
            canvas.text(label, button.center(), style);
        }
    }
}

fn button(screen: &Screen, choice: Choice) -> Rect {
    let unit = theme::body(screen).pitch;
    let height = (17 * unit).min(screen.height / 7).max(13 * unit);
    let side = if choice == Choice::Stay { -1 } else { 1 };
    let foot = screen.at(Fixed::ZERO, Fixed::percent(-93));
    Rect::around(foot.offset(side * 23 * unit, -height / 2), 44 * unit, height)
}
