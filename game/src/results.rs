//! The table that ends an event.

use dropfit_engine::{Align, Canvas, Fixed, Label, Point, Rect, Screen};

use crate::athletes::{ATHLETES, Athlete, FIELD, PLAYER};
use crate::menu::Menu;
use crate::theme;

/// Each athlete's time in hundredths of a second, or `None` for one who did not finish.
pub type Times = [Option<i32>; FIELD];

/// An athlete's place, from 0. Equal times share one, and those with none share the last.
pub fn place(times: &Times, athlete: usize) -> usize {
    let Some(own) = times[athlete] else { return FIELD - 1 };
    times.iter().flatten().filter(|&&time| time < own).count()
}

/// A time as seconds and hundredths.
pub fn clock(hundredths: i32) -> Label {
    Label::new().number(hundredths / 100, 1).text(".").number(hundredths % 100, 2)
}

/// Draws the verdict and the table in the space above the menu.
pub fn draw(canvas: &mut Canvas, screen: &Screen, times: &Times) {
    let verdict = match place(times, PLAYER) {
        _ if times[PLAYER].is_none() => "TIME UP",
        0 => "YOU WIN!",
        1 => "SECOND",
        _ => "THIRD",
    };
    let heading = theme::heading(screen, 7, verdict);
    let unit = theme::body(screen).pitch;
    let (space, rows) = (Menu::top(screen), FIELD as i32);
    let heading_height = 8 * heading.pitch + space / 24;
    let row_height = ((space - heading_height) / rows).min(screen.px(82) + unit);
    let width = screen.px(440).min(screen.width - 2 * unit);

    let top = (space - heading_height - rows * row_height) / 2;
    let mut center = Point::new(screen.at(Fixed::ZERO, Fixed::ZERO).x, top);
    canvas.text(verdict, center.offset(0, heading_height / 2), heading);
    center.y += heading_height + row_height / 2;
    for rank in 0..FIELD {
        for athlete in (0..FIELD).filter(|&athlete| place(times, athlete) == rank) {
            let bar = Rect::around(center, width, row_height - row_height / 12);
            row(canvas, screen, bar, rank, &ATHLETES[athlete], times[athlete]);
            center.y += row_height;
        }
    }
}

fn row(
    canvas: &mut Canvas,
    screen: &Screen,
    bar: Rect,
    rank: usize,
    athlete: &Athlete,
    time: Option<i32>,
) {
    let style = theme::body(screen);
    let unit = style.pitch;
    canvas.round_rect(bar, 4 * unit, theme::INK);
    canvas.round_rect(bar.grown(-unit), 3 * unit, athlete.color);
    let at = |x| Point::new(bar.x + x, bar.center().y);

    if time.is_some() {
        award(canvas, screen, at(screen.px(38)), bar.height, rank);
    }
    #[cfg(feature = "portraits")]
    if bar.height >= screen.px(72) {
        canvas.sprite(athlete.portrait, at(screen.px(108)));
    }
    canvas.text(athlete.name, at(bar.width * 36 / 100), style.aligned(Align::Left));
    let time = time.map_or(Label::new().text("--"), clock);
    canvas.text(time, at(bar.width - 5 * unit), style.aligned(Align::Right));
}

/// A medal where there is one and it fits in `height`, and else the place as a number.
#[cfg_attr(not(feature = "medals"), expect(unused_variables, reason = "only medals are tall"))]
fn award(canvas: &mut Canvas, screen: &Screen, at: Point, height: i32, rank: usize) {
    #[cfg(feature = "medals")]
    if height >= screen.px(64) {
        use crate::art::race::medals::{BRONZE, GOLD, SILVER};
        return canvas.sprite([GOLD, SILVER, BRONZE][rank], at);
    }
    canvas.text([b'1' + rank as u8], at, theme::body(screen));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(times: Times) -> [usize; FIELD] {
        core::array::from_fn(|athlete| place(&times, athlete))
    }

    #[test]
    fn the_shortest_time_wins_and_ties_share_a_place() {
        assert_eq!(places([Some(1400), Some(1200), Some(1300)]), [2, 0, 1]);
        assert_eq!(places([Some(1200), Some(1200), Some(1300)]), [0, 0, 2]);
    }

    #[test]
    fn not_finishing_is_last() {
        assert_eq!(places([None, Some(1300), Some(1200)]), [2, 1, 0]);
    }
}
