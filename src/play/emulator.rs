//! What plays an engine game on this machine: a libretro frontend, or a Java handset.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Picture;
use super::frontend::Core;
use super::handset::Handset;
use crate::diagnostic::Result;
use crate::load::Held;
use crate::pack::Device;
use crate::package::File;
use crate::platform::{core_path, pack_path};

pub const FRAME: Duration = Duration::from_micros(16_667);
/// The frames that one run can stand for. The engine makes up for no more.
pub const MOST_FRAMES_A_RUN: u32 = 11;

pub trait Emulator {
    fn device(&self) -> &Device;

    /// `None` if there is nothing to hear.
    fn sample_rate(&self) -> Option<u32>;

    /// Lets up to [`MOST_FRAMES_A_RUN`] frames pass, of which the game draws the last.
    fn run(&mut self, held: Held, frames: u32) -> Result<Output>;

    /// The same, where no picture is needed.
    fn skip(&mut self, held: Held, frames: u32) -> Result<Output> {
        self.run(held, frames)
    }

    fn has_quit(&self) -> bool;

    fn progress(&mut self) -> Progress;

    /// A game with no save states, or one that refuses this one, starts anew with the save.
    fn resume(&mut self, progress: Progress);
}

/// What one run gave.
#[derive(Default)]
pub struct Output {
    pub picture: Picture,
    pub samples: Vec<[i16; 2]>,
    /// How long the game worked.
    pub cost: Duration,
}

/// What a game needs to go on in another build of itself.
pub struct Progress {
    pub save: Vec<u8>,
    pub state: Option<Vec<u8>>,
}

/// An engine game in a form that runs on this machine.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub enum GameFiles {
    Core {
        core: ByteBuf,
        pack: ByteBuf,
    },
    /// A JAR's files, and the bytes of the handset's heap.
    Midlet {
        files: Vec<(String, ByteBuf)>,
        memory: u64,
    },
}

impl GameFiles {
    /// Takes them from the `files` of the libretro package of the game `name`.
    pub fn core(name: &str, files: &[File]) -> Self {
        let bytes = |path: String| {
            let file = files.iter().find(|file| file.path == path);
            ByteBuf::from(&file.expect("a libretro package holds a core and a pack").bytes[..])
        };
        let core = core_path(name, std::env::consts::DLL_EXTENSION);
        Self::Core { core: bytes(core), pack: bytes(pack_path(name)) }
    }

    pub fn midlet(files: Vec<File>, memory: Option<u64>) -> Self {
        let files = files.into_iter().map(|file| (file.path, file.bytes.into())).collect();
        Self::Midlet { files, memory: memory.unwrap_or(i32::MAX as u64) }
    }

    pub(super) fn load(&self, is_listening: bool) -> Result<Box<dyn Emulator>> {
        Ok(match self {
            Self::Core { core, pack } => Box::new(Core::load(core, pack, is_listening)?),
            Self::Midlet { files, memory } => {
                Box::new(Handset::new(files.iter().map(|(path, it)| (&**path, &***it)), *memory)?)
            }
        })
    }
}
