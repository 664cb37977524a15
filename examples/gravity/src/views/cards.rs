//! What lies over a level: its hint, the pause and the result.

use dropfit_engine::{Canvas, Context, Label, Level, MenuStyle, Screen, TextStyle};

use super::theme::{GOLD, INK, MUTED, PAPER};
use super::{Theme, area, hud, panel, place, stars, write};
use crate::flow::{CHOICES, Scene};
use crate::{Plumb, levels};

pub fn menu_style(screen: &Screen) -> MenuStyle {
    let row_height = screen.px(56);
    MenuStyle {
        area: area(screen, 0, 62, 280, 180),
        row_height,
        text: TextStyle::new(screen.size(3), PAPER),
        selected_text: INK,
        row: MUTED,
        selected_row: GOLD,
    }
}

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Plumb, level: &Level) {
    let is_last = game.level + 1 == levels::COUNT;
    match game.scene {
        Scene::Paused => menu(canvas, &context.screen, game, "PAUSED", "GO ON"),
        Scene::Solved if is_last => menu(canvas, &context.screen, game, "THE END!", "FINISH"),
        Scene::Solved => menu(canvas, &context.screen, game, "SOLVED!", "NEXT"),
        _ if game.shows_hint => hint(canvas, context, game, level),
        _ => {}
    }
}

fn menu(canvas: &mut Canvas, screen: &Screen, game: &Plumb, heading: &str, first: &str) {
    panel(canvas, screen, area(screen, 0, 16, 330, 300), Theme::of(game.level).trim);
    write(canvas, screen, heading.as_bytes(), place(screen, 0, -94), 5, GOLD);
    stars(canvas, screen, place(screen, 0, -48), game.play.world.stars);
    let choices: [_; CHOICES] = [first, "RETRY", "LEVELS"];
    game.menu.draw(canvas, &menu_style(screen), CHOICES, &|it| Label::new().text(choices[it]));
}

fn hint(canvas: &mut Canvas, context: &Context, game: &Plumb, level: &Level) {
    let (screen, trim) = (&context.screen, Theme::of(game.level).trim);
    let text = |name| level.parameters().text(name).unwrap_or_default();
    // The smallest text is twice as large as its share of the smallest screen.
    let width = screen.px(400).max(126 * screen.size(2));
    let mut card = area(screen, 0, 16, 0, 190);
    (card.x, card.width) = (card.x - width / 2, width);
    panel(canvas, screen, card, trim);
    for (line, down, units, color) in [
        (text("name"), -42, 4, GOLD),
        (text("hint"), 4, 2, PAPER),
        (text("hint_2"), 36, 2, PAPER),
        (hud::steering_help(context, &game.layout.law), 78, 2, trim),
    ] {
        write(canvas, screen, line.as_bytes(), place(screen, 0, down), units, color);
    }
}
