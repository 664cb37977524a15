//! The buttons on the screen, for whoever plays by touch.

use dropfit_engine::{Canvas, Context, Controller};

use super::CREAM;
use crate::art::pads::{BACK, PAD, PAUSE};
use crate::pages::Page;
use crate::{Molefire, controls};

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Molefire) {
    let Context { screen, input, .. } = context;
    if input.controller() != Controller::Touch {
        return;
    }
    let corner = input.back_zone().center().offset(screen.px(12), -screen.px(12));
    match game.pages.page {
        Page::Title | Page::Help => {}
        Page::Play => {
            canvas.sprite(PAUSE, corner);
            let given = controls::orders(context, &game.saved, &game.battle)[0];
            for &order in controls::in_use(&game.battle) {
                let at = controls::pad(screen, order);
                if given.has(order) {
                    canvas.circle(at, screen.px(36), CREAM.with_alpha(170));
                }
                canvas.sprite(PAD.frame(order as i32), at);
            }
        }
        _ => canvas.sprite(BACK, corner),
    }
}
