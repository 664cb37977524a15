//! The sample game as its players get it: packages built by the tool, run through libretro.

// What the tests stand on.
#[path = "../browser/chromium.rs"]
#[expect(dead_code, reason = "part of it serves the tests of the tool")]
mod chromium;
mod frontend;
#[path = "../handset/mod.rs"]
#[expect(dead_code, reason = "likewise")]
mod handset;
mod handsets;
mod observer;
#[path = "../../engine/src/pack.rs"]
#[allow(dead_code, reason = "these tests only list what a pack holds")]
mod pack;
mod packages;
mod picture;
mod played;
mod player;
mod qemu;
mod sample;
#[path = "../../engine/src/graphics/pixels/shades.rs"]
mod shades;
mod tour;

// The tests.
mod damage;
mod drops;
mod libretro;
mod memory;
mod midlets;
mod page;
mod platforms;
mod play;
mod recordings;
mod references;
mod replays;
mod retroarch;
mod saves;
mod variants;
