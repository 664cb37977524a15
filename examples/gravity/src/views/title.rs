//! The first screen.

use dropfit_engine::{Canvas, Context, Controller, Fixed, Label};

use super::{Theme, caption, place, swaying_star};
use crate::{Plumb, art, levels};

const SWING_MILLIS: i32 = 3200;

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Plumb) {
    let (screen, millis) = (&context.screen, context.clock.millis());
    canvas.sprite(art::menu::LOGO, place(screen, 0, -112));

    // The plum rolls to and fro on a ledge, between two stars.
    let right = Fixed::ratio(millis % SWING_MILLIS, SWING_MILLIS).sin().of(104);
    for side in -1..2 {
        let ledge = place(screen, 0, 70).offset(side * screen.px(120), 0);
        canvas.sprite(Theme::of(game.level).beam, ledge);
    }
    for side in [-1, 1] {
        canvas.sprite(swaying_star(millis), place(screen, side * 156, 26));
    }
    canvas.sprite(art::things::PLUM.facing(right * 4), place(screen, right, 35));

    let prompt = match context.input.controller() {
        Controller::Keys => "PRESS FIRE TO PLAY",
        Controller::Touch => "TAP TO PLAY",
        Controller::Gamepad => "PRESS A TO PLAY",
    };
    caption(canvas, screen, prompt.as_bytes(), place(screen, 0, 136));
    if let stars @ 1.. = game.progress.total_stars() {
        let all = levels::COUNT as i32 * i32::from(levels::STARS);
        let total = Label::new().number(stars, 1).text(" OF ").number(all, 1).text(" STARS");
        caption(canvas, screen, total.as_ref(), place(screen, 0, 184));
    }
}
