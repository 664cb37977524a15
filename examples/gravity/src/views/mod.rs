//! Draws the game, on a screen of any size and shape. All is laid out around the screen's middle.

mod backdrop;
mod board;
pub mod cards;
#[cfg(feature = "effects")]
mod effects;
mod hud;
pub mod map;
mod theme;
mod title;

use dropfit_engine::{
    Canvas, Color, Context, Controller, Fixed, Point, Rect, Screen, Sprite, TextStyle,
};

use crate::flow::Scene;
use crate::{Plumb, art, levels};
pub use theme::Theme;
use theme::{INK, PAPER};

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Plumb) {
    backdrop::draw(canvas, context, game);
    match (game.scene, levels::file(&context.resources, game.level)) {
        (Scene::Title, _) => title::draw(canvas, context, game),
        (Scene::Map, Some(level)) => map::draw(canvas, context, game, &level),
        (_, Some(level)) => {
            let board = board::Board::new(&context.screen, level);
            board.draw(canvas, context, game);
            hud::draw(canvas, context, game, &board);
            cards::draw(canvas, context, game, &level);
        }
        (_, None) => {}
    }
}

/// The pixel that is so many world units from the screen's middle.
#[inline(never)]
fn place(screen: &Screen, right: i32, down: i32) -> Point {
    screen.bounds().center().offset(screen.px(right), screen.px(down))
}

/// A box of world units around such a place.
#[inline(never)]
fn area(screen: &Screen, right: i32, down: i32, width: i32, height: i32) -> Rect {
    Rect::around(place(screen, right, down), screen.px(width), screen.px(height))
}

/// A line of text whose dots are `units` apart.
#[inline(never)]
fn write(canvas: &mut Canvas, screen: &Screen, text: &[u8], at: Point, units: i32, color: Color) {
    canvas.text(text, at, TextStyle::new(screen.size(units), color));
}

/// A dark box with a coloured rim.
#[inline(never)]
fn panel(canvas: &mut Canvas, screen: &Screen, rect: Rect, rim: Color) {
    let (radius, width) = (screen.px(16), screen.size(3));
    canvas.round_rect(rect, radius, rim);
    canvas.round_rect(rect.grown(-width), radius - width, INK);
}

/// A line of help on a dark strip.
#[inline(never)]
fn caption(canvas: &mut Canvas, screen: &Screen, text: &[u8], at: Point) {
    let style = TextStyle::new(screen.size(2), PAPER);
    let strip = Rect::around(at, style.width(text), 7 * style.pitch).grown(screen.px(8));
    canvas.round_rect(strip, screen.px(12), INK);
    canvas.text(text, at, style);
}

/// A level's row of stars, of which `taken` are lit.
#[inline(never)]
fn stars(canvas: &mut Canvas, screen: &Screen, middle: Point, taken: u8) {
    for star in 0..levels::STARS {
        let at = middle.offset((i32::from(star) - 1) * screen.px(26), 0);
        canvas.sprite(art::menu::STAR.frame((star < taken).into()), at);
    }
}

/// It never turns so far that only its edge is seen.
fn swaying_star(millis: i32) -> Sprite {
    art::things::STAR.facing(Fixed::ratio(millis % 2000, 2000).sin().of(45))
}

fn is_by_touch(context: &Context) -> bool {
    context.input.controller() == Controller::Touch
}
