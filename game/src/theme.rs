//! The colours, text sizes and boxes that all scenes share.

use dropfit_engine::{Canvas, Color, Label, Point, Rect, Screen, TextStyle};

pub const SKY: Color = Color::rgb(0x4f_b3f0);
pub const HAZE: Color = Color::rgb(0xd6_f0ff);
pub const SNOW: Color = Color::rgb(0xf7_fbff);
pub const SHADE: Color = Color::rgb(0xc9_def2);
pub const INK: Color = Color::rgb(0x1b_2a4e);
pub const GOLD: Color = Color::rgb(0xff_c93c);
pub const RED: Color = Color::rgb(0xe8_383d);
pub const GREEN: Color = Color::rgb(0x1f_ae6b);
pub const ORANGE: Color = Color::rgb(0xff_7a1a);
pub const SLATE: Color = Color::rgb(0x5a_6f9e);

/// The background of a box of text. Seeing through it takes time.
pub const PANEL: Color = if cfg!(feature = "glass") { INK.with_alpha(228) } else { INK };

/// Ordinary text. Lines of 15 characters fit on every screen from 96 pixels wide. Its pitch is
/// also the unit that boxes around text are measured in.
pub fn body(screen: &Screen) -> TextStyle {
    TextStyle::new(screen.size(3), Color::WHITE)
}

/// Large gold text of up to `size` world units between dots, or less if `text` would not fit.
pub fn heading(screen: &Screen, size: i32, text: &[u8]) -> TextStyle {
    let dots = TextStyle::new(1, GOLD).width(text) + 3;
    let pitch = screen.px(size).min(screen.width / dots).min(screen.height / 20);
    TextStyle::new(pitch.max(1), GOLD).outlined(INK)
}

/// Draws a line in the game's own letters if it has them, and else in the engine's font.
#[inline(always)]
pub fn text(canvas: &mut Canvas, text: impl AsRef<[u8]>, at: Point, style: TextStyle) {
    #[cfg(feature = "lettering")]
    if crate::lettering::draw(canvas, text.as_ref(), at, style) {
        return;
    }
    canvas.text(text, at, style);
}

/// A box of `color` with round corners and an ink border, which is `unit` wide.
pub fn plate(canvas: &mut Canvas, rect: Rect, unit: i32, color: Color) {
    let radius = (5 * unit).min(rect.height / 4);
    canvas.round_rect(rect, radius, INK);
    canvas.round_rect(rect.grown(-unit), radius - unit, color);
}

/// A result as seconds and hundredths.
pub fn clock(hundredths: Option<i32>) -> Label {
    match hundredths {
        Some(time) => Label::new().number(time / 100, 1).text(".").number(time % 100, 2),
        None => Label::new().text("--"),
    }
}
