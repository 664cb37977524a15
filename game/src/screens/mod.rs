//! Draws each scene: its backdrop, what stands on that, and its menu.

mod cards;
#[cfg(feature = "cauldron")]
mod cauldron;
#[cfg(feature = "podium")]
mod ceremony;
pub mod menu;
mod table;
mod title;
mod words;

use dropfit_engine::{Canvas, Context, Point, Screen};

use crate::views::{self, hud};
use crate::{Choice, Scene, WinterFive, theme};

/// `Some` of a value that exists only with a feature, and `None` without it.
macro_rules! optional {
    ($feature:literal, $value:expr) => {{
        #[cfg(feature = $feature)]
        let value = Some($value);
        #[cfg(not(feature = $feature))]
        let value = None;
        value
    }};
}
use optional;

pub fn draw(canvas: &mut Canvas, context: &Context, game: &WinterFive) {
    let (screen, race, progress) = (&context.screen, game.race(), game.progress());
    if game.scene.shows_race() {
        views::draw(canvas, context, race);
    } else {
        title::backdrop(canvas, context, game);
    }

    match (game.scene, game.selection()) {
        (Scene::Title, _) => title::draw(canvas, context, game.lost_save),
        (Scene::Athletes, _) => cards::athlete(canvas, screen, game.selected),
        (Scene::Events, Some(Choice::Play(event))) => cards::event(canvas, screen, event, progress),
        (Scene::Events, _) => title::draw(canvas, context, None),
        (Scene::Records, _) => table::records(canvas, screen, progress),
        #[cfg(feature = "podium")]
        (Scene::Ceremony, _) => ceremony::draw(canvas, context, &progress.championship),
        #[allow(unreachable_patterns, reason = "with no podium, the standings are the ceremony")]
        (Scene::Standings | Scene::Ceremony, _) => {
            table::standings(canvas, screen, &progress.championship)
        }
        (Scene::Help | Scene::Paused, _) => {
            cards::help(canvas, context, race.setup.event, game.scene == Scene::Paused)
        }
        (Scene::Racing | Scene::Replay, _) => {
            hud::draw(canvas, context, race, game.scene == Scene::Replay)
        }
        (Scene::Results, _) => table::results(canvas, screen, race, progress),
    }
    if let Some(choice) = game.selection() {
        menu::draw(
            canvas,
            screen,
            words::label(choice, game.scene),
            game.selected,
            game.choices().len(),
        );
    }
}

/// Draws `text` as the heading over something that is `height` high, the two together in the
/// middle of the space above the menu. Returns the first row below the heading.
fn heading(canvas: &mut Canvas, screen: &Screen, text: &[u8], height: i32) -> i32 {
    let (space, mut style) = (menu::space(screen), theme::heading(screen, 7, text));
    style.pitch = style.pitch.min((space.height - height) / 11).max(1);
    let line = 11 * style.pitch - 2;
    let top = (space.height - height - line) / 2;
    canvas.text(text, Point::new(space.center().x, top + line / 2), style);
    top + line
}
