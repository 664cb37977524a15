//! Software drawing, the same for every host.

mod canvas;
mod color;
mod display;
mod draw_list;
mod font;
mod shapes;
mod text;

pub use canvas::Canvas;
pub use color::Color;
pub(crate) use display::Display;
pub use draw_list::DrawList;
pub use text::{Align, Label, TextStyle};
