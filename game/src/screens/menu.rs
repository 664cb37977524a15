//! One button at the foot of the screen, which left and right turn to the other choices. It fits
//! any screen, and works alike by keys and by touch.

use dropfit_engine::{Action, Canvas, Context, Point, Rect, Screen, TextStyle};

use crate::theme;

/// Moves the selection, and returns it if it was chosen.
pub fn step<T: Copy>(selected: &mut usize, choices: &[T], context: &Context) -> Option<T> {
    let input = &context.input;
    let is = |a, b| input.pressed(a) || input.pressed(b);
    let [back, on, chosen] = match input.tap() {
        #[cfg(feature = "touch")]
        Some(tap) => {
            let button = button(&context.screen);
            let [before, after] = [tap.x < button.x, tap.x >= button.x + button.width];
            [before, after, !before && !after]
        }
        _ => [
            is(Action::Left, Action::Up),
            is(Action::Right, Action::Down),
            input.pressed(Action::Fire),
        ],
    };
    let count = choices.len();
    *selected = (*selected + count + usize::from(on) - usize::from(back)).checked_rem(count)?;
    choices.get(*selected).copied().filter(|_| chosen)
}

/// The part of the screen above the menu.
pub fn space(screen: &Screen) -> Rect {
    Rect::new(0, 0, screen.width, button(screen).y)
}

/// `label` has at most 12 letters.
pub fn draw(canvas: &mut Canvas, screen: &Screen, label: &[u8], selected: usize, count: usize) {
    let (body, button) = (theme::body(screen), button(screen));
    let (unit, center) = (body.pitch, button.center());
    theme::plate(canvas, button, unit, theme::GOLD);
    canvas.text(label, center, TextStyle { color: theme::INK, ..body });
    if count < 2 {
        return;
    }

    let reach = (button.width / 2 + 12 * unit).min(screen.width / 2 - 5 * unit);
    let arrow = TextStyle { pitch: if reach > 50 * unit { 2 * unit } else { unit }, ..body };
    for (arrow_text, side) in [("<", -1), (">", 1)] {
        canvas.text(arrow_text, center.offset(side * reach, 0), arrow.outlined(theme::INK));
    }
    for index in 0..count {
        let x = center.x + (2 * index as i32 + 1 - count as i32) * 3 * unit;
        let (radius, color) =
            if index == selected { (2, theme::ORANGE) } else { (1, theme::SLATE) };
        canvas.circle(Point::new(x, button.y + button.height + 3 * unit), radius * unit, color);
    }
}

fn button(screen: &Screen) -> Rect {
    let unit = theme::body(screen).pitch;
    let height = (screen.height / 8).min(18 * unit).max(11 * unit);
    let foot = screen.height - (screen.height / 20).max(5 * unit);
    Rect::new(screen.width / 2 - 39 * unit, foot - height, 78 * unit, height)
}
