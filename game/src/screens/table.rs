//! The tables of results, standings and records: a bar for each row, in an athlete's colour.

use dropfit_engine::{Align, Canvas, Label, Point, Rect, Screen, Sprite};

use super::{heading, optional, words};
use crate::athletes::{self, ROSTER};
use crate::rules::{Event, FIELD, PLAYER, Race};
use crate::{Progress, art, theme};

const YOU: &[u8] = b"YOU";

#[derive(Clone, Copy, Default)]
struct Row {
    /// From 0, in a ranking. One who ran out of time has none.
    place: Option<usize>,
    /// In the roster.
    athlete: Option<usize>,
    name: &'static [u8],
    value: Label,
}

pub fn results(canvas: &mut Canvas, screen: &Screen, race: &Race, progress: &Progress) {
    let (places, times) = (race.places(), race.times());
    let mut rows = ranking(race.setup.athlete, places, times.map(theme::clock));
    for row in &mut rows[times.iter().flatten().count()..] {
        row.place = None;
    }
    if progress.is_record(race) && screen.width >= 110 * theme::body(screen).pitch {
        rows.iter_mut().filter(|row| row.name == YOU).for_each(|row| row.name = b"YOUR BEST");
    }
    draw(canvas, screen, words::verdict(race, progress), &rows[..race.racers().len()]);
}

pub fn standings(canvas: &mut Canvas, screen: &Screen, progress: &Progress) {
    let championship = &progress.championship;
    let points = championship.points().map(|points| Label::new().number(points, 1).text(" PT"));
    let rows = ranking(championship.athlete, championship.places(), points);
    let round = words::round(championship);
    draw(
        canvas,
        screen,
        if progress.is_unlocking() { words::UNLOCKED } else { round.as_ref() },
        &rows,
    );
}

pub fn records(canvas: &mut Canvas, screen: &Screen, progress: &Progress) {
    let rows = Event::ALL.map(|event| {
        let record = Some(progress.records[event as usize]).filter(|record| record.time > 0);
        let (athlete, value) =
            (record.map(|it| it.athlete), theme::clock(record.map(|it| it.time)));
        Row { place: None, athlete, name: words::short_name(event), value }
    });
    draw(canvas, screen, b"RECORDS", &rows);
}

/// The field in the order of its `places`.
fn ranking(player: usize, places: [usize; FIELD], values: [Label; FIELD]) -> [Row; FIELD] {
    let mut rows = [Row::default(); FIELD];
    for (index, value) in values.into_iter().enumerate() {
        let ahead =
            (0..FIELD).filter(|&other| (places[other], other) < (places[index], index)).count();
        let athlete = athletes::in_field(player, index);
        let name: &[u8] = if index == PLAYER { YOU } else { &ROSTER[athlete].name };
        rows[ahead] = Row { place: Some(places[index]), athlete: Some(athlete), name, value };
    }
    rows
}

fn draw(canvas: &mut Canvas, screen: &Screen, title: &[u8], rows: &[Row]) {
    let (unit, count) = (theme::body(screen).pitch, rows.len() as i32);
    let space = screen.height;
    let height = ((space - space / 6) / count).min(screen.px(82)).max(8 * unit);
    let width = (150 * unit).min(screen.width - 2 * unit);
    let mut bar = Rect::new(
        (screen.width - width) / 2,
        heading(canvas, screen, title, count * height),
        width,
        height - height / 14,
    );
    for row in rows {
        draw_row(canvas, screen, bar, row);
        bar.y += height;
    }
}

fn draw_row(canvas: &mut Canvas, screen: &Screen, bar: Rect, row: &Row) {
    let style = theme::body(screen);
    let unit = style.pitch;
    // A row that has no room for a border goes without.
    let border = if bar.height < 11 * unit { 0 } else { unit };
    theme::plate(canvas, bar, border, row.athlete.map_or(theme::SLATE, |it| ROSTER[it].suit));
    let at = Point::new(bar.x + 3 * unit, bar.center().y);
    let value = at.offset(bar.width - 7 * unit, 0);
    theme::text(canvas, row.value, value, style.aligned(Align::Right));

    let room = value.x - at.x - style.width(row.name) - 38 * unit;
    let mut pictures = Pictures { at, room, height: bar.height };
    let has_medal = row.place.is_some_and(|place| {
        optional!(
            "medals",
            pictures.add(canvas, screen, art::race::medals::MEDAL.frame(place as i32), [48, 64])
        ) == Some(true)
    });
    if let Some(frame) = row.athlete.map(|it| it as i32) {
        #[cfg(feature = "portraits")]
        pictures.add(canvas, screen, art::athletes::portraits::HEAD.frame(frame), [72, 68]);
        #[cfg(feature = "banners")]
        pictures.add(canvas, screen, art::athletes::banners::BANNER.frame(frame), [54, 38]);
    }
    let place = row.place.filter(|_| !has_medal);
    let place = place.map_or(Label::new(), |it| Label::new().number(it as i32 + 1, 1).text(" "));
    theme::text(
        canvas,
        place.text(row.name),
        pictures.at.offset(2 * unit, 0),
        style.aligned(Align::Left),
    );
}

/// The left end of a row, which takes pictures for as long as they fit beside the words.
struct Pictures {
    at: Point,
    room: i32,
    height: i32,
}

impl Pictures {
    /// Returns whether a sprite of this size in world units fitted.
    fn add(
        &mut self,
        canvas: &mut Canvas,
        screen: &Screen,
        sprite: Sprite,
        [width, height]: [i32; 2],
    ) -> bool {
        let width = screen.px(width + 6);
        let fits = width <= self.room && screen.px(height) <= self.height;
        if fits {
            canvas.sprite(sprite, self.at.offset(width / 2, 0));
            (self.at.x, self.room) = (self.at.x + width, self.room - width);
        }
        fits
    }
}
