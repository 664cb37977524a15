//! A heading over a dark card with a few lines, and a picture on it where there is room.

use dropfit_engine::{Align, Canvas, Context, Label, Point, Rect, Screen, Sprite};

use super::{heading, menu, optional, words};
use crate::athletes::{ROSTER, Skills};
use crate::rules::Event;
use crate::{Progress, theme};

pub fn help(canvas: &mut Canvas, context: &Context, event: Event, is_paused: bool) {
    let title = if is_paused { b"PAUSED" } else { words::name(event) };
    let lines = card::<3>(canvas, &context.screen, title, None);
    for (text, at) in words::help(event, &context.input).into_iter().zip(lines) {
        canvas.text(text, at, theme::body(&context.screen));
    }
}

pub fn event(canvas: &mut Canvas, screen: &Screen, event: Event, progress: &Progress) {
    let icon = optional!("icons", (crate::art::menu::icons::EVENT.frame(event as i32), 96));
    let [length, best] = card(canvas, screen, words::name(event), icon);
    let (style, record) = (theme::body(screen), progress.records[event as usize].time);
    canvas.text(Label::new().number(event.length(), 1).text(" METRES"), length, style);
    canvas.text(
        Label::new().text("BEST ").text(theme::clock((record > 0).then_some(record))),
        best,
        style,
    );
}

pub fn athlete(canvas: &mut Canvas, screen: &Screen, index: usize) {
    let athlete = &ROSTER[index];
    let face = optional!("faces", (crate::art::menu::portraits::FACE.frame(index as i32), 150));
    let lines = card::<3>(canvas, screen, &athlete.name, face);
    let Skills { power, grip, aim } = athlete.skills;
    let style = theme::body(screen).aligned(Align::Left);
    let unit = style.pitch;
    for ((name, skill), at) in
        [("POWER", power), ("GRIP", grip), ("AIM", aim)].into_iter().zip(lines)
    {
        canvas.text(name, at.offset(-38 * unit, 0), style);
        for pip in 0..3 {
            let rect = Rect::around(at.offset((4 + 14 * pip) * unit, 0), 12 * unit, 6 * unit);
            canvas.round_rect(
                rect,
                2 * unit,
                if pip < skill { athlete.suit } else { theme::SLATE },
            );
        }
    }
}

/// Draws an empty card, and returns the middle of each line. `picture` comes with its height.
fn card<const LINES: usize>(
    canvas: &mut Canvas,
    screen: &Screen,
    title: &[u8],
    picture: Option<(Sprite, i32)>,
) -> [Point; LINES] {
    let first = first_line(canvas, screen, title, picture, LINES as i32);
    core::array::from_fn(|line| first.offset(0, line as i32 * 10 * theme::body(screen).pitch))
}

fn first_line(
    canvas: &mut Canvas,
    screen: &Screen,
    title: &[u8],
    picture: Option<(Sprite, i32)>,
    lines: i32,
) -> Point {
    let (unit, space) = (theme::body(screen).pitch, menu::space(screen));
    let text = (10 * lines + 4) * unit;
    let room = space.height - text - 14 * unit;
    let picture = picture
        .map(|(sprite, height)| (sprite, screen.px(height) + 2 * unit))
        .filter(|it| it.1 <= room);
    let above = picture.map_or(0, |(_, height)| height);
    let top = heading(canvas, screen, title, above + text);
    let card = Rect::new(screen.width / 2 - 48 * unit, top, 96 * unit, above + text);
    canvas.round_rect(card, 6 * unit, theme::PANEL);
    if let Some((sprite, _)) = picture {
        canvas.sprite(sprite, Point::new(card.center().x, top + 2 * unit + above / 2));
    }
    Point::new(card.center().x, top + above + 7 * unit)
}
