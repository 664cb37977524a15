//! A heading over a dark card with a few lines, and a picture on it where there is room.

use dropfit_engine::{Align, Canvas, Input, Label, Point, Rect, Screen, Sprite};

use super::{heading, optional, words};
use crate::athletes::{ROSTER, Skills};
use crate::rules::{Difficulty, Event};
use crate::{Championship, Progress, theme};

/// In the font's dots: from one line to the next, and the card's width.
const LINE: i32 = 10;
const WIDTH: i32 = 96;

/// A sprite with its height in world units.
type Picture = Option<(Sprite, i32)>;

pub fn help(canvas: &mut Canvas, screen: &Screen, input: &Input, event: Event, is_paused: bool) {
    let title = if is_paused { b"PAUSED" } else { words::name(event) };
    let lines = words::help(event, input).map(str::as_bytes);
    card(canvas, screen, title, None, &lines);
}

pub fn question(canvas: &mut Canvas, screen: &Screen, championship: &Championship) {
    let lines = [b"THIS ERASES THE", &b"CHAMPIONSHIP"[..]];
    card(
        canvas,
        screen,
        b"START OVER?",
        None,
        &[lines[0], lines[1], words::round(championship).as_ref()],
    );
}

pub fn event(canvas: &mut Canvas, screen: &Screen, event: Event, progress: &Progress) {
    let icon = optional!("icons", (crate::art::menu::icons::EVENT.frame(event as i32), 96));
    let record = progress.records[event as usize].time;
    let length = Label::new().number(event.length(), 1).text(" METRES");
    let best = Label::new().text("BEST ").text(theme::clock((record > 0).then_some(record)));
    card(canvas, screen, words::name(event), icon, &[length.as_ref(), best.as_ref()]);
}

pub fn difficulty(canvas: &mut Canvas, screen: &Screen, level: Difficulty, progress: &Progress) {
    let is_won = progress.titles[level as usize];
    let rivals: [&[u8]; 3] = [b"SLOW RIVALS", b"KEEN RIVALS", b"THE BEST RIVALS"];
    let title: &[u8] = if is_won { b"TITLE WON!" } else { b"NO TITLE YET" };
    let medal = optional!("medals", (crate::art::race::medals::MEDAL.frame(2 - level as i32), 64));
    card(
        canvas,
        screen,
        words::difficulty(level),
        medal.filter(|_| is_won),
        &[rivals[level as usize], title],
    );
}

pub fn athlete(canvas: &mut Canvas, screen: &Screen, index: usize, progress: &Progress) {
    let athlete = &ROSTER[index];
    let face = optional!("faces", (crate::art::menu::portraits::FACE.frame(index as i32), 150));
    let head =
        optional!("portraits", (crate::art::athletes::portraits::HEAD.frame(index as i32), 72));
    let face = face.filter(|_| screen.height > screen.px(360));
    let is_locked = progress.is_locked(index);
    let lines: [&[u8]; 3] =
        if is_locked { [b"TO UNLOCK, WIN", b"A CHAMPIONSHIP", b"ABOVE EASY"] } else { [b""; 3] };
    let mut at = card(canvas, screen, &athlete.name, face.or(head), &lines);
    if is_locked {
        return;
    }

    let style = theme::body(screen).aligned(Align::Left);
    let unit = style.pitch;
    #[cfg(feature = "banners")]
    if at.y > screen.px(130) {
        let banner = crate::art::athletes::banners::BANNER.frame(index as i32);
        canvas.sprite(banner, at.offset(34 * unit, -6 * unit - screen.px(24)));
    }
    let Skills { power, grip, aim } = athlete.skills;
    for &(name, skill) in &[("POWER", power), ("GRIP", grip), ("AIM", aim)] {
        theme::text(canvas, name, at.offset(-38 * unit, 0), style);
        for pip in 0..3 {
            let rect = Rect::around(at.offset((4 + 14 * pip) * unit, 0), 12 * unit, 6 * unit);
            canvas.round_rect(
                rect,
                2 * unit,
                if pip < skill { athlete.suit } else { theme::SLATE },
            );
        }
        at.y += LINE * unit;
    }
}

/// Returns the middle of the first line.
fn card(
    canvas: &mut Canvas,
    screen: &Screen,
    title: &[u8],
    picture: Picture,
    lines: &[&[u8]],
) -> Point {
    let style = theme::body(screen);
    let unit = style.pitch;
    let text = (LINE * lines.len() as i32 + 4) * unit;
    let room = screen.height - text - 14 * unit;
    let picture = picture.map(|(sprite, height)| (sprite, screen.px(height) + 2 * unit));
    let picture = picture.filter(|(_, height)| *height <= room);
    let above = picture.map_or(0, |(_, height)| height);

    let top = Point::new(screen.width / 2, heading(canvas, screen, title, above + text));
    let card = Rect::new(top.x - WIDTH / 2 * unit, top.y, WIDTH * unit, above + text);
    canvas.round_rect(card, 6 * unit, theme::PANEL);
    if let Some((sprite, _)) = picture {
        canvas.sprite(sprite, top.offset(0, 2 * unit + above / 2));
    }
    let first = top.offset(0, above + 7 * unit);
    for (number, line) in lines.iter().enumerate() {
        theme::text(canvas, *line, first.offset(0, number as i32 * LINE * unit), style);
    }
    first
}
