//! The bar above the board, and the line of help below it.

use dropfit_engine::{Canvas, Context, Controller, Label, Point, Rect};

use super::board::{self, Board};
use super::theme::{GOLD, MUTED, PAPER, PLUM};
use super::{caption, is_by_touch, panel, stars, write};
use crate::flow::Scene;
use crate::rules::{Law, Steering};
use crate::{Plumb, art};

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Plumb, board: &Board) {
    let (screen, world, law) = (&context.screen, &game.play.world, &game.layout.law);
    let middle = Point::new(board.rect.center().x, board.rect.y - screen.px(32));
    let at = |right| middle.offset(screen.px(right), 0);
    panel(canvas, screen, Rect::around(middle, screen.px(330), screen.px(42)), MUTED);

    let number = Label::new().number(game.level as i32 + 1, 2);
    write(canvas, screen, number.as_ref(), at(-128), 3, PAPER);
    stars(canvas, screen, at(116), world.stars);
    if law.turns > 0 {
        let left = Label::new().number(law.turns - world.gravity.turns, 1);
        write(canvas, screen, left.as_ref(), at(44), 3, GOLD);
    }
    // The compass is dull while gravity cannot turn, and shows beside it the turn that waits.
    let can_turn = world.is_ready(&game.layout) && !world.gravity.is_spent(law);
    canvas.circle(middle, screen.px(18), if can_turn { PLUM } else { MUTED });
    canvas.sprite(art::menu::ARROW.facing(world.gravity.heading), middle);
    if let Some(side) = world.wish {
        canvas.sprite(art::menu::ARROW.facing(side as i32 * 90), at(-46));
    }

    if game.scene == Scene::Playing && board::has_room_below(screen) {
        let below = Point::new(middle.x, board.rect.y + board.rect.height + screen.px(32));
        caption(canvas, screen, retry_help(context).as_bytes(), below);
    }
    corner_button(canvas, context, b"II");
}

/// Marks the place where a tap goes back.
pub fn corner_button(canvas: &mut Canvas, context: &Context, text: &[u8]) {
    if context.input.has_touch() {
        let (screen, at) = (&context.screen, context.input.back_zone().center());
        let at = at.offset(screen.px(10), -screen.px(12));
        panel(canvas, screen, Rect::around(at, screen.px(44), screen.px(42)), MUTED);
        write(canvas, screen, text, at, 3, PAPER);
    }
}

/// How to steer this kind of gravity with the controls in use.
pub fn steering_help(context: &Context, law: &Law) -> &'static str {
    match (law.steering, is_by_touch(context), context.input.has_tilt()) {
        (Steering::Sides | Steering::Planet, false, _) => "PRESS ANY DIRECTION",
        (Steering::Sides | Steering::Planet, true, false) => "TAP ANY SIDE",
        (Steering::Sides | Steering::Planet, true, true) => "TAP A SIDE, OR TILT",
        (Steering::Flip, false, _) => "PRESS UP OR DOWN",
        (Steering::Flip, true, _) => "TAP ABOVE OR BELOW",
        (Steering::Lean, false, _) => "PRESS <, > OR DOWN",
        (Steering::Wheel, false, _) => "PRESS < OR >",
        (_, true, false) => "TAP LEFT OR RIGHT",
        (_, true, true) => "TAP < OR >, OR TILT",
    }
}

fn retry_help(context: &Context) -> &'static str {
    match context.input.controller() {
        Controller::Keys => "ARROWS: GRAVITY   FIRE: RETRY",
        Controller::Touch => "TAP A SIDE TO TURN GRAVITY",
        Controller::Gamepad => "PAD: GRAVITY   A: RETRY",
    }
}
