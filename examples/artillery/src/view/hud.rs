//! The gauges along the top of the screen during play.

use dropfit_engine::{Align, Canvas, Context, Controller, Point, Rect, Screen, Sprite};

use super::camera::Lens;
use super::world::sprite_of;
use super::{CREAM, GOLD, RED, SLATE, TEAMS, dot, gauge, panel, small, words};
use crate::rules::{Battle, Defence, Digger, Duel, Field, Missile, Weapon};
use crate::{Molefire, art};

/// In dots: the height of each of the two rows, and the widths of their cards.
const ROW: i32 = 16;
const WIDEST_CARD: i32 = 92;
const WIND_CARD: i32 = 64;
pub const HEIGHT: i32 = 2 * ROW;

/// A panel, with places measured in dots from the middle of its left edge.
struct Card {
    area: Rect,
    dot: i32,
    /// In dots.
    width: i32,
}

impl Card {
    fn draw(canvas: &mut Canvas, screen: &Screen, x: i32, row: i32, width: i32) -> Self {
        let dot = dot(screen);
        let area =
            Rect::new((x + 1) * dot, (1 + row * ROW) * dot, (width - 1) * dot, (ROW - 1) * dot);
        panel(canvas, screen, area);
        Self { area, dot, width: width - 1 }
    }

    fn at(&self, x: i32, y: i32) -> Point {
        Point::new(self.area.x + x * self.dot, self.area.center().y + y * self.dot)
    }

    fn bar(&self, x: i32, y: i32, width: i32, height: i32) -> Rect {
        let Point { x, y } = self.at(x, y);
        Rect::new(x, y, width * self.dot, height * self.dot)
    }
}

pub fn draw(canvas: &mut Canvas, context: &Context, lens: &Lens, game: &Molefire) {
    let Context { screen, input, .. } = context;
    let taken = if input.controller() == Controller::Touch { screen.px(56) } else { 0 };
    let room = (screen.width - taken) / dot(screen) - 1;
    let filled = match &game.battle {
        Battle::Duel(it) => duel(canvas, lens, it, room),
        Battle::Defence(it) => defence(canvas, lens, it, room),
    };
    let row = i32::from(filled + WIND_CARD > room);
    let card = Card::draw(canvas, screen, room - WIND_CARD, row, WIND_CARD);
    wind(canvas, screen, &card, game.field.wind);

    if let Some((achievement, _)) = game.effects.news {
        let card = Card::draw(canvas, screen, screen.width / dot(screen) / 2 - 50, 3, 100);
        canvas.sprite(art::title::MEDAL.frame(1), card.at(10, 0));
        canvas.text(words::achievement(achievement)[0], card.at(58, 0), small(screen, GOLD));
    }
}

/// It returns how many dots of the first row it fills.
fn duel(canvas: &mut Canvas, lens: &Lens, duel: &Duel, room: i32) -> i32 {
    let (screen, players) = (&lens.screen, duel.diggers().len() as i32);
    let width = (room / players).min(WIDEST_CARD);
    for digger in duel.diggers() {
        let (x, helmet) =
            (digger.player as i32 * width, art::play::HELMET.frame(digger.player as i32));
        let card = Card::draw(canvas, screen, x, 0, width);
        let (left, team) = (4 + screen.px(30) / card.dot, TEAMS[digger.player]);
        canvas.sprite(helmet, card.at(left / 2, 0));
        gauge(
            canvas,
            card.bar(left, -5, card.width - left - 3, 3),
            digger.health,
            Digger::HEALTH,
            team,
        );
        for life in 0..digger.lives {
            canvas.sprite(art::play::HEART, card.at(left + 3, 3).offset(life * screen.px(15), 0));
        }
        if digger.player < duel.people {
            let card = Card::draw(
                canvas,
                screen,
                x,
                1,
                if duel.people == 1 { WIDEST_CARD } else { width },
            );
            weapon(canvas, screen, &card, digger);
        }
        if digger.is_alive() {
            beyond(canvas, lens, digger.middle(), helmet);
        }
    }
    players * width
}

fn weapon(canvas: &mut Canvas, screen: &Screen, card: &Card, digger: &Digger) {
    let weapon = &Weapon::ALL[digger.weapon];
    let icon = match weapon.missile {
        Missile::Pellet => art::play::shots::SCATTER,
        missile => sprite_of(missile).facing(60),
    };
    canvas.sprite(icon, card.at(9, 0));
    if card.width > 84 {
        let style = small(screen, CREAM).aligned(Align::Left);
        canvas.text(words::WEAPONS[digger.weapon], card.at(19, 0), style);
    }
    let left = card.width - 24;
    if digger.reloading > 0 {
        gauge(
            canvas,
            card.bar(left, -2, 20, 4),
            weapon.reload - digger.reloading,
            weapon.reload,
            RED,
        );
    } else {
        for round in 0..weapon.magazine {
            let color = if round < digger.rounds() { GOLD } else { SLATE };
            canvas.round_rect(card.bar(left + 16 - 7 * round, -4, 4, 8), card.dot, color);
        }
    }
}

/// It returns how many dots of the first row it fills.
fn defence(canvas: &mut Canvas, lens: &Lens, defence: &Defence, room: i32) -> i32 {
    let (screen, width) = (&lens.screen, (room / 2).min(WIDEST_CARD));
    let card = Card::draw(canvas, screen, 0, 0, width);
    canvas.sprite(art::play::HEART, card.at(8, 0));
    gauge(canvas, card.bar(15, -2, card.width - 20, 4), defence.health, Defence::HEALTH, RED);

    let card = Card::draw(canvas, screen, width, 0, width);
    let style = small(screen, CREAM).aligned(Align::Left);
    canvas.text(words::time("", defence.seconds()), card.at(6, 0), style);
    canvas.sprite(art::play::feet::GRUB, card.at(card.width - 32, 0).offset(0, screen.px(13)));
    canvas.text(words::count("", defence.squashed), card.at(card.width - 22, 0), style);

    let card = Card::draw(canvas, screen, 0, 1, width);
    for round in 0..Defence::ROUNDS {
        let at = card.at(10 + round * (card.width - 19) / (Defence::ROUNDS - 1), 0);
        match round < defence.rounds {
            true => canvas.sprite(sprite_of(defence.missile(round as usize)), at),
            false => canvas.rect(Rect::around(at, 2 * card.dot, 2 * card.dot), SLATE),
        }
    }
    for creature in defence.creatures.iter().flatten() {
        beyond(canvas, lens, creature.middle(), art::play::feet::GRUB);
    }
    2 * width
}

fn wind(canvas: &mut Canvas, screen: &Screen, card: &Card, wind: i32) {
    canvas.text("WIND", card.at(15, 0), small(screen, CREAM));
    let track = card.bar(30, -2, 29, 4);
    let (middle, reach) = (track.center().x, wind * track.width / 2 / Field::GALE);
    canvas.rect(track, SLATE);
    canvas.rect(Rect { x: middle + reach.min(0), width: reach.abs(), ..track }, TEAMS[2]);
    canvas.rect(card.bar(44, -4, 1, 8), CREAM);
}

/// Marks the edge of the screen beyond which a cell lies, if there is one.
fn beyond(canvas: &mut Canvas, lens: &Lens, cell: Point, mark: Sprite) {
    let (at, margin) = (lens.at(cell), lens.screen.px(20));
    if at.x < -margin || at.x > lens.screen.width + margin {
        canvas.sprite(mark.mirrored(at.x > 0), Point { x: at.x.clamp(0, lens.screen.width), ..at });
    }
}
