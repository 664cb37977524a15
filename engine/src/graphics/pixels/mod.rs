//! The canvas whose pixels the engine sets itself, the same on every host.

#[cfg(feature = "bitmap")]
mod bitmap;
mod canvas;
mod display;
mod shades;
mod shapes;

#[cfg(feature = "bitmap")]
pub(crate) use bitmap::Bitmap;
pub use canvas::Canvas;
pub(crate) use display::Display;
