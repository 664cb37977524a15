//! The choice of a level, with a page for each setting.

use dropfit_engine::{Canvas, Context, Label, Level, Point, Rect, Screen};

use super::theme::{GOLD, MUTED, PAPER};
use super::{Theme, area, hud, panel, place, stars, write};
use crate::levels::{self, PER_SETTING};
use crate::{Plumb, art};

pub const COLUMNS: usize = 4;

/// The level that a tap selects, which may be past either end, and whether it also starts it.
pub fn target(screen: &Screen, selected: usize, tap: Point) -> (usize, bool) {
    if let Some(level) = page(selected).find(|&level| tile(screen, level).contains(tap)) {
        return (level, true);
    }
    let is_on = |direction| arrow(screen, direction).grown(screen.px(16)).contains(tap);
    match (is_on(-1), is_on(1)) {
        (true, _) => (selected.wrapping_sub(PER_SETTING), false),
        (_, true) => (selected + PER_SETTING, false),
        _ => (selected, false),
    }
}

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Plumb, selected: &Level) {
    let (screen, theme) = (&context.screen, Theme::of(game.level));
    panel(canvas, screen, area(screen, 0, -146, 440, 64), theme.trim);
    write(canvas, screen, theme.name.as_bytes(), place(screen, 0, -146), 4, theme.trim);
    let levels = page(game.level);
    for (direction, has_page) in [(-1, levels.start > 0), (1, levels.end < levels::COUNT)] {
        if has_page {
            let at = arrow(screen, direction).center();
            canvas.sprite(art::menu::ARROW.facing(90 * direction), at);
        }
    }

    for level in levels {
        let (rect, is_selected) = (tile(screen, level), level == game.level);
        let (rim, growth) = if is_selected { (GOLD, screen.px(5)) } else { (MUTED, 0) };
        panel(canvas, screen, rect.grown(growth), rim);
        if game.progress.is_open(level) {
            let number = Label::new().number(level as i32 + 1, 1);
            let color = if is_selected { GOLD } else { PAPER };
            write(
                canvas,
                screen,
                number.as_ref(),
                rect.center().offset(0, -screen.px(16)),
                5,
                color,
            );
            let taken = game.progress.stars(level).unwrap_or(0);
            stars(canvas, screen, rect.center().offset(0, screen.px(26)), taken);
        } else {
            canvas.sprite(art::menu::LOCK, rect.center());
        }
    }

    panel(canvas, screen, area(screen, 0, 166, 440, 56), MUTED);
    let name = selected.parameters().text("name").unwrap_or_default();
    write(canvas, screen, name.as_bytes(), place(screen, 0, 166), 3, PAPER);
    hud::corner_button(canvas, context, b"<");
}

fn page(level: usize) -> core::ops::Range<usize> {
    let first = level - level % PER_SETTING;
    first..levels::COUNT.min(first + PER_SETTING)
}

fn tile(screen: &Screen, level: usize) -> Rect {
    let (column, row) = ((level % COLUMNS) as i32, (level % PER_SETTING / COLUMNS) as i32);
    area(screen, column * 114 - 171, row * 118 - 47, 98, 102)
}

fn arrow(screen: &Screen, direction: i32) -> Rect {
    area(screen, direction * 184, -146, 64, 48)
}
