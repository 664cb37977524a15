//! Draws the game, on a screen of any size and shape.
//!
//! The world is placed in cells. What lies over it is laid out in dots, the size of a dot of small
//! text, so that its words fit on a handset as they do on a desktop.

mod bursts;
mod camera;
mod hud;
mod menus;
#[cfg(feature = "touch")]
mod pads;
mod words;
mod world;

use dropfit_engine::{Canvas, Color, Context, Rect, Screen, TextStyle};

use crate::Molefire;
use crate::pages::Page;
use crate::rules::PLAYERS;
pub use camera::Camera;
pub use menus::menu_style;

const INK: Color = Color::rgb(0x2a_1a2e);
const NIGHT: Color = Color::rgb(0x1c_1430);
const SLATE: Color = Color::rgb(0x4a_4066);
const CREAM: Color = Color::rgb(0xff_f4e0);
const GOLD: Color = Color::rgb(0xff_c531);
const RED: Color = Color::rgb(0xff_4d57);
/// As the helmets are painted.
const TEAMS: [Color; PLAYERS] = [GOLD, RED, Color::rgb(0x35_b6ff), Color::rgb(0x5f_dc5a)];

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Molefire) {
    let lens = game.camera.lens(context, game.effects.shake, game.battle.people() > 0);
    world::draw(canvas, &lens, game);
    bursts::draw(canvas, &lens, &game.effects);
    match game.pages.page {
        Page::Play => hud::draw(canvas, context, &lens, game),
        _ => menus::draw(canvas, context, game),
    }
    #[cfg(feature = "touch")]
    pads::draw(canvas, context, game);
}

/// The pixels in a dot.
fn dot(screen: &Screen) -> i32 {
    screen.size(2)
}

fn small(screen: &Screen, color: Color) -> TextStyle {
    TextStyle::new(dot(screen), color)
}

/// Glass is slow on a handset, so where dots are single pixels a panel is opaque.
fn glass(screen: &Screen) -> Color {
    if dot(screen) > 1 { NIGHT.with_alpha(215) } else { NIGHT }
}

fn panel(canvas: &mut Canvas, screen: &Screen, area: Rect) {
    canvas.round_rect(area, 4 * dot(screen), glass(screen));
}

/// A bar that is filled to `value` out of `most`.
fn gauge(canvas: &mut Canvas, area: Rect, value: i32, most: i32, color: Color) {
    canvas.rect(area, SLATE);
    canvas.rect(Rect { width: (area.width * value + most - 1) / most, ..area }, color);
}
