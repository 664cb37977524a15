//! Every page but that of play.

use dropfit_engine::{
    Align, Canvas, Context, Controller, Input, Label, MenuStyle, Point, Rect, Screen, TextStyle,
};

use super::{CREAM, GOLD, INK, TEAMS, dot, glass, panel, small, words};
use crate::pages::{Mode, Page, Row};
use crate::rules::{Achievement, Battle, Order};
use crate::{Molefire, art, controls};

/// The box that a page is laid out in, which the smallest screen has room for.
fn sheet(screen: &Screen) -> Rect {
    Rect::around(screen.bounds().center(), 164 * dot(screen), 212 * dot(screen))
}

/// The point so many dots to the right of the sheet's middle, and down from its top.
fn place(screen: &Screen, right: i32, down: i32) -> Point {
    Point::new(screen.width / 2 + right * dot(screen), sheet(screen).y + down * dot(screen))
}

pub fn menu_style(screen: &Screen, page: Page) -> MenuStyle {
    let (top, width, rows) = match page {
        Page::Title => (84, 100, 4),
        Page::Keys => (44, 150, 7),
        Page::Result => (100, 100, 2),
        _ => (60, 120, 5),
    };
    let (Point { x, y }, row_height) = (place(screen, -width / 2, top), 22 * dot(screen));
    MenuStyle {
        area: Rect::new(x, y, width * dot(screen), rows * row_height),
        row_height,
        text: small(screen, CREAM),
        selected_text: INK,
        row: glass(screen),
        selected_row: GOLD,
    }
}

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Molefire) {
    let (Context { screen, input, .. }, pages) = (context, &game.pages);
    match pages.page {
        Page::Title => canvas.sprite(art::title::LOGO, place(screen, 0, 40)),
        Page::Setup => heading(canvas, screen, words::mode(pages.mode), 36),
        Page::Keys => heading(canvas, screen, words::count("PLAYER ", pages.player as i32 + 1), 22),
        Page::Awards => awards(canvas, screen, game),
        Page::Help => help(canvas, context, game),
        Page::Pause => heading(canvas, screen, "PAUSED", 52),
        Page::Result => result(canvas, screen, game),
        Page::Play => {}
    }
    let (rows, style) = (pages.rows(input), menu_style(screen, pages.page));
    pages.menu.draw(canvas, &style, rows.len(), &|index| label(rows[index], input, game));
}

fn heading(canvas: &mut Canvas, screen: &Screen, text: impl AsRef<[u8]>, down: i32) {
    let style = TextStyle::new(screen.size(5), GOLD).outlined(INK);
    canvas.text(text, place(screen, 0, down), style);
}

fn label(row: Row, input: &Input, game: &Molefire) -> Label {
    let Molefire { saved, pages, .. } = game;
    let (people, rivals) = saved.duellists(controls::most_people(input));
    let plain = |text| Label::new().text(text);
    let setting = |name, value| plain("<  ").text(name).number(value, 1).text("  >");
    match row {
        Row::Mode(mode) => plain(words::mode(mode)),
        Row::Awards => plain("AWARDS"),
        Row::Keys => plain("KEYS"),
        Row::Start => plain("START"),
        Row::Map => setting("MAP ", saved.map().0 as i32 + 1),
        Row::Rivals => setting("RIVALS ", rivals),
        Row::Lives => setting("LIVES ", saved.lives),
        Row::People => setting("PEOPLE ", people),
        Row::Guns => setting("GUNS ", saved.guns),
        Row::Player => setting("PLAYER ", pages.player as i32 + 1),
        Row::Key(order) if pages.asking == Some(order) => plain("PRESS A KEY"),
        Row::Key(order) => {
            let key = input.key_name(saved.keys[pages.player].key(order as usize));
            plain(words::order(order, Mode::Duel)).text(":  ").text(key)
        }
        Row::ResetKeys => plain("RESET ALL"),
        Row::Resume => plain("RESUME"),
        Row::Help => plain("CONTROLS"),
        Row::Again => plain("AGAIN"),
        Row::Leave => plain("LEAVE"),
    }
}

fn awards(canvas: &mut Canvas, screen: &Screen, game: &Molefire) {
    let (saved, left) = (&game.saved, |color| small(screen, color).aligned(Align::Left));
    panel(canvas, screen, sheet(screen));
    heading(canvas, screen, "AWARDS", 18);
    for (achievement, down) in Achievement::ALL.into_iter().zip([48, 77, 106, 135]) {
        let is_earned = saved.achievements & achievement.bit() != 0;
        let [name, task] = words::achievement(achievement);
        canvas.sprite(art::title::MEDAL.frame(is_earned.into()), place(screen, -60, down));
        canvas.text(name, place(screen, -42, down - 5), left(GOLD));
        canvas.text(task, place(screen, -42, down + 6), left(CREAM));
    }
    for (record, down) in [
        (words::time("LONGEST DEFENCE ", saved.longest), 167),
        (words::count("DUELS WON ", saved.duels_won), 181),
        (words::count("SOIL MOVED ", saved.dug), 195),
    ] {
        canvas.text(record, place(screen, 0, down), small(screen, CREAM));
    }
}

/// A line for each order, with a column of keys for each person, or else with its pad.
fn help(canvas: &mut Canvas, context: &Context, game: &Molefire) {
    const COLUMN: i32 = 54;
    let (Context { screen, input, .. }, mode) = (context, game.pages.mode);
    let (orders, people) = (controls::in_use(&game.battle), game.battle.people() as i32);
    let is_touched = input.controller() == Controller::Touch;
    let (width, height) = (110 + COLUMN * people, 74 + 15 * orders.len() as i32);
    let (left, top) = (-width / 2, (212 - height) / 2);
    let area = Rect::around(sheet(screen).center(), width * dot(screen), height * dot(screen));
    panel(canvas, screen, area);
    heading(canvas, screen, words::mode(mode), top + 16);
    let goal = if mode == Mode::Duel { "BE THE LAST MOLE LEFT" } else { "KEEP THE GRUBS AWAY" };
    canvas.text(goal, place(screen, 0, top + 35), small(screen, CREAM));

    for (&order, down) in orders.iter().zip((top + 53..).step_by(15)) {
        let style = small(screen, CREAM).aligned(Align::Left);
        canvas.text(words::order(order, mode), place(screen, left + 18, down), style);
        for player in 0..people {
            let at = place(screen, left + 122 + COLUMN * player, down);
            match is_touched {
                #[cfg(feature = "touch")]
                true => canvas.sprite(art::pads::SIGN.frame(order as i32), at),
                _ => {
                    let key = key_name(input, game, player as usize, order);
                    canvas.text(key, at, small(screen, TEAMS[player as usize]));
                }
            }
        }
    }
    let prompt = if is_touched { "TAP TO PLAY" } else { "PRESS FIRE TO PLAY" };
    canvas.text(prompt, place(screen, 0, top + height - 13), small(screen, GOLD));
}

fn key_name(input: &Input, game: &Molefire, player: usize, order: Order) -> Label {
    input.key_name(game.saved.keys[player].key(order as usize))
}

fn result(canvas: &mut Canvas, screen: &Screen, game: &Molefire) {
    let dug = words::count("SOIL MOVED ", game.field.ground.removed);
    let (title, lines) = match &game.battle {
        Battle::Duel(duel) => {
            let winner = |it: usize| Label::new().text(words::TEAMS[it]).text(" WINS");
            let title = duel.leader().map_or(Label::new().text("A DRAW"), winner);
            (title, [dug, words::count("DUELS WON ", game.saved.duels_won)])
        }
        Battle::Defence(defence) => {
            let best = words::time("LONGEST ", game.saved.longest);
            (
                words::time("HELD ", defence.seconds()),
                [words::count("GRUBS ", defence.squashed), best],
            )
        }
    };
    panel(canvas, screen, Rect::around(place(screen, 0, 62), 150 * dot(screen), 64 * dot(screen)));
    heading(canvas, screen, title, 48);
    for (line, down) in lines.into_iter().zip([69, 82]) {
        canvas.text(line, place(screen, 0, down), small(screen, CREAM));
    }
}
