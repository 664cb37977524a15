//! What is drawn over the race: the clock, the standings, the countdown, the help and the prompt.

use dropfit_engine::{Align, Canvas, Context, Fixed, Point, Rect, STEPS_PER_SECOND, Screen};

use super::rules::{LENGTH, Race, Side, State};
use crate::athletes::{ATHLETES, FIELD};
use crate::{art, results, theme};

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race) {
    let screen = &context.screen;
    #[cfg(feature = "touch")]
    touch_controls(canvas, context);
    let bar = if race.steps < 0 { help(canvas, context) } else { status(canvas, context, race) };

    let call = match race.steps.div_euclid(STEPS_PER_SECOND) {
        ..-3 => "100 M",
        -3 => "3",
        -2 => "2",
        -1 => "1",
        0 => "GO!",
        _ if race.player().time().is_some() => "FINISH",
        _ => "",
    };
    let style = theme::heading(screen, 11, call);
    let mut at = screen.at(Fixed::ZERO, Fixed::percent(34));
    at.y = at.y.max(bar.y + bar.height + 5 * style.pitch);
    canvas.text(call, at, style);

    if let State::Prompted(side) = race.player().state {
        prompt(canvas, screen, side);
    }
}

/// Draws an empty bar along the top, `lines` of text high and clear of the pause button.
fn bar(canvas: &mut Canvas, context: &Context, lines: i32) -> Rect {
    let Context { screen, input, .. } = context;
    let unit = theme::body(screen).pitch;
    let right = if input.has_touch() { input.back_zone().x } else { screen.width };
    let bar = Rect::new(2 * unit, 2 * unit, right - 4 * unit, (3 + 10 * lines) * unit);
    canvas.round_rect(bar, 5 * unit, theme::PANEL);
    bar
}

/// Draws a bar with the time, and a dot for each skier on the way to the finish.
fn status(canvas: &mut Canvas, context: &Context, race: &Race) -> Rect {
    let style = theme::body(&context.screen).aligned(Align::Right);
    let unit = style.pitch;
    let bar = bar(canvas, context, 1);
    let y = bar.center().y;
    let time = race.player().time().unwrap_or(race.steps.max(0) * 100 / STEPS_PER_SECOND);
    canvas.text(results::clock(time), Point::new(32 * unit, y), style);

    let (start, length) = (Point::new(39 * unit, y), bar.width - 44 * unit);
    canvas.line(start, start.offset(length, 0), unit, theme::SHADE);
    for athlete in (0..FIELD).rev() {
        let progress = (race.skiers[athlete].distance / LENGTH).min(Fixed::ONE);
        let dot = Rect::around(start.offset(progress.of(length), 0), 7 * unit, 7 * unit);
        canvas.round_rect(dot, 4 * unit, theme::SNOW);
        canvas.round_rect(dot.grown(-unit), 3 * unit, ATHLETES[athlete].color);
    }
    bar
}

/// Draws a bar that says how to play with this device's controls.
fn help(canvas: &mut Canvas, context: &Context) -> Rect {
    let style = theme::body(&context.screen);
    let bar = bar(canvas, context, 2);
    let how = if context.input.has_keypad() { "PRESS < OR >" } else { "TAP THE SIDE" };
    canvas.text(how, bar.center().offset(0, -5 * style.pitch), style);
    canvas.text("WITH THE ARROW", bar.center().offset(0, 5 * style.pitch), style);
    bar
}

fn prompt(canvas: &mut Canvas, screen: &Screen, side: Side) {
    let (edge, inwards) = if side == Side::Left { (-1, 1) } else { (1, -1) };
    let at = screen.at(Fixed::int(edge), Fixed::percent(20)).offset(inwards * screen.px(60), 0);
    canvas.sprite(art::race::PROMPT.mirrored(side == Side::Right), at);
}

/// The pause button, and where there are no keys, a place for each thumb.
#[cfg(feature = "touch")]
fn touch_controls(canvas: &mut Canvas, context: &Context) {
    let Context { screen, input, .. } = context;
    if input.has_touch() {
        canvas.sprite(art::controls::PAUSE, input.back_zone().center());
    }
    if !input.has_keypad() {
        let inset = screen.px(64);
        for x in [inset, screen.width - inset] {
            canvas.sprite(art::controls::PAD, Point::new(x, screen.height - inset));
        }
    }
}
