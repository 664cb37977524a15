//! The sample game as its players get it: packages built by the tool, run through libretro.

mod frontend;
mod libretro;
#[path = "../../engine/src/pack.rs"]
#[allow(dead_code, reason = "these tests only list what a pack holds")]
mod pack;
mod packages;
mod picture;
mod play;
mod retroarch;
mod variants;
