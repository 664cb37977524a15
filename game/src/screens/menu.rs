//! Where a scene's choices lie on this screen, what room they leave, and how they look.

use dropfit_engine::{Canvas, Menu, MenuStyle, Rect, Screen, TextStyle};

use super::words;
use crate::{Scene, WinterFive, theme};

/// In the font's dots: a button that holds 12 letters, and one that holds 6.
const WIDE: i32 = 78;
const NARROW: i32 = 40;
/// In the same: the width that has room for a column beside a card, and the height of a card.
const TWO_COLUMNS: i32 = 200;
const CARD: i32 = 54;

/// The screen, shared between a menu and what it is about.
pub struct Layout {
    pub style: MenuStyle,
    /// The part above the menu, or to its left.
    pub space: Screen,
}

impl Layout {
    /// For the `count` choices of a `scene`.
    pub fn new(screen: &Screen, scene: Scene, count: usize) -> Self {
        let (text, count) = (theme::body(screen), count.max(1) as i32);
        let (unit, Screen { width, height, .. }) = (text.pitch, *screen);
        let fitted = |room: i32| (room / count).min(18 * unit).max(12 * unit);
        let mut space = *screen;
        let mut area = Rect::new((width - WIDE * unit) / 2, 0, WIDE * unit, 0);
        let row_height;
        if matches!(scene, Scene::Help | Scene::Paused) {
            // The player's athlete is left of the middle, or high on the screen.
            row_height = fitted(height / 4) - unit;
            area.width = (width / 3).min(WIDE * unit).max(NARROW * unit);
            area.height = count * row_height;
            area.x = (width / 2 + screen.px(80)).min(width - area.width - unit);
            area.y = height - area.height - height / 66;
            space.height = area.y.min(height * 2 / 3);
        } else if count > 1 && width >= TWO_COLUMNS * unit {
            // A touch in the top right corner means Back, so the column stays below that.
            (area.y, area.height) = (height / 6, height * 2 / 3);
            row_height = fitted(area.height);
            area.x = (width * 5 / 8).min(width - (WIDE + 2) * unit);
            space.width = area.x;
        } else {
            let room = (height * 2 / 5).min(height - CARD * unit);
            row_height = fitted(room);
            area.height = (room / row_height).min(count).max(1) * row_height;
            area.y = height - area.height - (height / 20).max(3 * unit);
            space.height = area.y;
        }
        let (selected_text, row, selected_row) = (theme::INK, theme::SLATE, theme::GOLD);
        Self {
            style: MenuStyle { area, row_height, text, selected_text, row, selected_row },
            space,
        }
    }
}

pub fn draw(canvas: &mut Canvas, style: &MenuStyle, game: &WinterFive) {
    let (choices, unit) = (game.choices(), style.text.pitch);
    let Menu { selected } = game.menu;
    let mut hidden = [None; 2];
    for (index, row) in game.menu.rows(style, choices.len()) {
        let (back, color) = match index == selected {
            true => (style.selected_row, style.selected_text),
            false => (style.row, style.text.color),
        };
        let button = Rect { height: row.height - unit, ..row };
        theme::plate(canvas, button, unit, back);
        let label = words::label(choices[index], game);
        theme::text(canvas, label, button.center(), TextStyle { color, ..style.text });
        hidden[0].get_or_insert((index > 0, row.y - unit - 1));
        hidden[1] = Some((index + 1 < choices.len(), row.y + row.height));
    }
    // An arrow points to the choices that have no room.
    for (end, outwards) in hidden.into_iter().zip([-1, 1]) {
        let Some((true, edge)) = end else { continue };
        for step in 0..3 * unit {
            let half = 2 * (3 * unit - step) - 1;
            let line = Rect::new(style.area.center().x - half, edge + step * outwards, 2 * half, 1);
            canvas.rect(line, theme::ORANGE);
        }
    }
}
