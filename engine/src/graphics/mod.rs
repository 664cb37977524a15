//! Drawing. The engine sets the pixels itself for every host, unless a Java handset does.

mod color;
mod derived;
mod draw_list;
mod font;
mod lettering;
mod text;

#[cfg(not(all(feature = "midp-graphics", target_arch = "wasm32")))]
mod pixels;
#[cfg(all(feature = "midp-graphics", target_arch = "wasm32"))]
#[path = "handset/mod.rs"]
mod pixels;

pub use color::Color;
pub use draw_list::{DrawList, DrawListOf};
pub use lettering::Lettering;
#[cfg(feature = "bitmap")]
pub(crate) use pixels::Bitmap;
pub use pixels::Canvas;
pub(crate) use pixels::Display;
pub use text::{Align, Label, TextStyle};
