//! Draws each scene: its backdrop, what stands on that, and its menu.

mod cards;
#[cfg(feature = "cauldron")]
mod cauldron;
#[cfg(feature = "podium")]
mod ceremony;
pub mod menu;
mod table;
mod title;
pub mod words;

use dropfit_engine::{Canvas, Context, Point, Screen};

use self::menu::Layout;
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
    let (race, progress) = (game.race(), game.progress());
    let ghost = views::ghost_place(context, race, game.ghost());
    if game.scene.shows_race() {
        views::draw(canvas, context, race, ghost);
    }
    if let Scene::Racing | Scene::Replay = game.scene {
        return hud::draw(canvas, context, race, ghost, game.scene == Scene::Replay);
    }

    let layout @ Layout { style, space } = &game.layout(&context.screen);
    if !game.scene.shows_race() {
        title::backdrop(canvas, context, game, layout);
    }
    match (game.scene, game.selection()) {
        (Scene::Athletes, Some(Choice::Pick(index))) => {
            cards::athlete(canvas, space, index.into(), progress)
        }
        (_, Some(Choice::Set(level))) => cards::difficulty(canvas, space, level, progress),
        (Scene::Events, Some(Choice::Play(event))) => cards::event(canvas, space, event, progress),
        (Scene::Records, _) => table::records(canvas, space, progress),
        (Scene::Question, _) => cards::question(canvas, space, &progress.championship),
        #[cfg(feature = "podium")]
        (Scene::Ceremony, _) => ceremony::draw(canvas, context, space, progress),
        #[allow(unreachable_patterns, reason = "with no podium, the standings are the ceremony")]
        (Scene::Standings | Scene::Ceremony, _) => table::standings(canvas, space, progress),
        (Scene::Help | Scene::Paused, _) => {
            let is_paused = game.scene == Scene::Paused;
            cards::help(canvas, space, &context.input, race.setup.event, is_paused)
        }
        (Scene::Results, _) => table::results(canvas, space, race, progress),
        _ => title::draw(canvas, context, space, game.lost_save),
    }
    menu::draw(canvas, style, game);
}

/// Draws `text` as the heading over something that is `height` high, the two together in the
/// middle of `space`. Returns the first row below the heading.
fn heading(canvas: &mut Canvas, space: &Screen, text: &[u8], height: i32) -> i32 {
    let mut style = theme::heading(space, 7, text);
    style.pitch = style.pitch.min((space.height - height) / 11).max(1);
    let line = 11 * style.pitch - 2;
    let top = (space.height - height - line) / 2;
    theme::text(canvas, text, Point::new(space.width / 2, top + line / 2), style);
    top + line
}
