//! The sample game as its players get it: packages built by the tool, run through libretro.

mod frontend;
mod libretro;
mod packages;
mod picture;
mod play;
mod retroarch;
