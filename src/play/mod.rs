//! Runs what was built: in a window, in a browser, or unseen for a screenshot or a check.
//!
//! A core is the user's code, and a panic in it aborts. So cores run in a second dropfit process,
//! the [`core_process`], and this one lives to say what happened and to build again.

pub mod browser;
mod controls;
pub mod core_process;
pub mod count;
mod emulator;
mod frontend;
mod handset;
mod pace;
mod picture;
mod program;
mod server;
mod sheet;
mod speaker;
mod viewer;
mod watch;
mod window;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use emulator::GameFiles;
pub use picture::Picture;
pub use program::Program;
pub use sheet::{MAX_TILES, Tile, contact_sheet};
pub use viewer::{Playable, Viewer};
pub use watch::Watch;

/// Whether this system needs a display server for windows, and none is named.
pub fn lacks_display(variables: &[&str]) -> bool {
    cfg!(all(unix, not(target_vendor = "apple")))
        && variables.iter().all(|name| std::env::var_os(name).is_none_or(|it| it.is_empty()))
}

/// All that the window needs to stand in for a device.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Simulation {
    pub files: GameFiles,
    pub title: String,
    /// The bytes that the game takes on the device, and how many it may.
    pub memory: (u64, Option<u64>),
    /// The device's time for a frame in percent of this machine's, if that is known.
    pub slowdown_percent: Option<u32>,
    /// Where to write a recording. The file must not exist.
    pub record: Option<PathBuf>,
}
