//! The colours and text sizes that all scenes share.

use dropfit_engine::{Color, Screen, TextStyle};

pub const SKY: Color = Color::rgb(0x4f_b3f0);
pub const HAZE: Color = Color::rgb(0xd6_f0ff);
pub const SNOW: Color = Color::rgb(0xf7_fbff);
pub const SHADE: Color = Color::rgb(0xc9_def2);
pub const INK: Color = Color::rgb(0x1b_2a4e);
pub const GOLD: Color = Color::rgb(0xff_c93c);
pub const RED: Color = Color::rgb(0xe8_383d);
pub const GREEN: Color = Color::rgb(0x1f_ae6b);
pub const PURPLE: Color = Color::rgb(0x7b_4fd8);

/// The background of a box of text.
pub const PANEL: Color = INK.with_alpha(228);

/// Ordinary text. Lines of 15 characters fit on every screen from 96 pixels wide. Its pitch is
/// also the unit that boxes around text are measured in.
pub fn body(screen: &Screen) -> TextStyle {
    TextStyle::new(screen.size(3), Color::WHITE)
}

/// Large gold text of up to `size` world units between dots, or less if `text` would not fit.
pub fn heading(screen: &Screen, size: i32, text: &str) -> TextStyle {
    let dots = TextStyle::new(1, GOLD).width(text) + 3;
    let pitch = screen.px(size).min(screen.width / dots).min(screen.height / 20);
    TextStyle::new(pitch.max(1), GOLD).outlined(INK)
}
