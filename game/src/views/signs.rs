//! The round signs that tell the player what to press, and when.

use dropfit_engine::{Action, Canvas, Color, Fixed, Point, Rect};

use crate::theme;

/// A sign's place on the screen, and what it asks for.
#[derive(Clone, Copy)]
pub struct Sign {
    pub center: Point,
    pub radius: i32,
    pub action: Action,
}

impl Sign {
    /// Whether a finger at `tap` was meant for it.
    pub fn is_under(&self, tap: Point) -> bool {
        Rect::around(self.center, 0, 0).grown(self.radius * 9 / 8).contains(tap)
    }
}

/// A disc with an ink edge and a white ring.
fn disc(canvas: &mut Canvas, center: Point, radius: i32, color: Color) {
    let line = (radius / 12).max(1);
    for (ring, color) in (0..).zip([theme::INK, Color::WHITE, color]) {
        canvas.circle(center, radius - ring * line, color);
    }
}

/// An arrow that points the way of `action`; for fire, that is up.
pub fn arrow(canvas: &mut Canvas, center: Point, radius: i32, action: Action, color: Color) {
    let eighths = match action {
        Action::Left => 6,
        Action::Right => 2,
        Action::Down => 4,
        _ => 0,
    };
    let towards = |turn: i32| center.towards(Fixed::ratio(eighths + turn, 8), radius / 2);
    for turn in [-2, 2, 4] {
        canvas.line(towards(0), towards(turn), radius * 3 / 10, color);
    }
}

/// Asks for `action` at once.
pub fn prompt(canvas: &mut Canvas, center: Point, radius: i32, action: Action) {
    disc(canvas, center, radius, theme::ORANGE);
    arrow(canvas, center, radius, action, Color::WHITE);
}

/// Asks for `action` just before the ring closes. `fill` is in turns, and `None` for an idle gauge.
pub fn gauge(canvas: &mut Canvas, center: Point, radius: i32, action: Action, fill: Option<Fixed>) {
    const PIECES: i32 = 16;
    let is_late = fill.is_some_and(|fill| fill >= Fixed::ONE);
    disc(canvas, center, radius, if fill.is_some() { theme::INK } else { theme::SHADE });
    let fill = fill.unwrap_or_default();
    for piece in 0..PIECES {
        let (from, to) = (Fixed::ratio(piece, PIECES), Fixed::ratio(piece + 1, PIECES));
        let color = match piece {
            _ if is_late => theme::RED,
            ..13 => theme::GOLD,
            _ => theme::GREEN,
        };
        if from < fill {
            let [from, to] =
                [from, to.min(fill)].map(|turns| center.towards(turns, radius * 2 / 3));
            canvas.line(from, to, radius / 4, color);
        }
    }
    arrow(canvas, center, radius * 2 / 3, action, Color::WHITE);
}
