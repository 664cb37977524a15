//! Cross-country, 100 m: press the side that the prompt appears on, as soon as it does.
//!
//! This file connects the player's input and the menus to the race. The race itself is in `rules`,
//! and the picture of it in `track` and `hud`.

mod hud;
mod rules;
mod track;

use dropfit_engine::{Action, Canvas, Context, Fixed, Tuning};

use crate::menu::{Choice, Menu};
use crate::{Destination, results, theme};
use rules::{Press, Race};

/// Milliseconds of each reaction that are forgiven, on a device whose controls are slow.
const ASSIST: Tuning = Tuning::new("assist", 0);

pub struct CrossCountry {
    race: Race,
    /// Shown during a pause, and with the results.
    menu: Menu,
}

impl CrossCountry {
    /// The moment at which the player starts the race is its seed.
    pub fn new(context: &Context) -> Self {
        Self { race: Race::new(context.clock.steps(), context.tuning(ASSIST)), menu: Menu::new() }
    }

    pub fn step(&mut self, context: &mut Context) -> Option<Destination> {
        let input = &context.input;
        let back = input.pressed(Action::Back);
        if self.race.is_over() {
            self.race.step(Press::default());
            return match self.menu.step(context) {
                Some(Choice::Stay) => Some(Destination::CrossCountry),
                Some(Choice::Leave) => Some(Destination::Title),
                None => back.then_some(Destination::Title),
            };
        }

        if context.clock.paused {
            let choice = if back { Choice::Stay } else { self.menu.step(context)? };
            if choice == Choice::Leave {
                return Some(Destination::Title);
            }
            self.menu = Menu::new();
            context.clock.paused = false;
            self.race.step(Press::default());
        } else if back {
            context.clock.paused = true;
        } else {
            let (left, right) = (input.pressed(Action::Left), input.pressed(Action::Right));
            self.race.step(Press { left, right });
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let screen = &context.screen;
        track::draw(canvas, context, &self.race);
        if self.race.is_over() {
            results::draw(canvas, screen, &self.race.times());
            self.menu.draw(canvas, screen, ["AGAIN", "LEAVE"]);
        } else if context.clock.paused {
            canvas.rect(screen.bounds(), theme::INK.with_alpha(110));
            let at = screen.at(Fixed::ZERO, Fixed::percent(30));
            canvas.text("PAUSED", at, theme::heading(screen, 9, "PAUSED"));
            self.menu.draw(canvas, screen, ["RESUME", "LEAVE"]);
        } else {
            hud::draw(canvas, context, &self.race);
        }
    }
}
