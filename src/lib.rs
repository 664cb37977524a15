//! dropfit builds one Rust game for many devices, and measures each package against its device's
//! byte budget.
//!
//! The interface is the `dropfit` command, which [`run`] runs in this process. For the way
//! through the code, see `docs/architecture.md`.

// The pipeline, in order.
mod load;

mod plan;

mod assets;
mod compile;

mod package;

mod report;

// What drives it.
mod build;
mod check;
mod cli;
mod edit;
mod fit;
mod import;
mod play;
mod probe;
mod start;
mod suggest;

// What every stage may use.
mod console;
mod diagnostic;
mod http;
mod jvm;
mod kit;
mod platform;
mod process;
mod schema;
#[path = "../engine/src/sound/score.rs"]
#[allow(dead_code, reason = "the reading half is the engine's")]
mod score;
mod store;
mod text;
mod threads;
mod timings;

// What it shares with the engine, so that the two cannot disagree.
#[path = "../engine/src/host/libretro/abi.rs"]
#[allow(dead_code, reason = "the simulator offers a core only what a game needs")]
mod abi;
#[path = "../engine/src/resources/arena.rs"]
#[allow(dead_code, reason = "the tool only measures")]
mod arena;
#[path = "../engine/src/host/midp/table.rs"]
#[allow(dead_code, reason = "the reading half is the engine's")]
mod midlet_table;
#[path = "../engine/src/pack.rs"]
#[allow(dead_code, reason = "the reading half is the engine's")]
mod pack;
#[path = "../engine/src/graphics/pixels/shades.rs"]
mod shades;
#[path = "../engine/src/resources/views.rs"]
mod views;

pub use cli::run;
