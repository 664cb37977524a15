//! Counts what a MIDlet asks of its handset, in bytecodes.

use super::Handset;
use crate::diagnostic::Result;
use crate::jvm::machine::{Fault, Thrown};
use crate::load::Held;
use crate::package::File;
use crate::play::count::{Counted, Work};

/// What a call of `Graphics` is taken to cost, with the pixels that it sets. It is a guess.
const BYTECODES_A_CALL: u64 = 50;
/// A turn that takes more is taken never to end.
const MOST_BYTECODES: u64 = 500_000_000;

impl Handset {
    /// One that sets no pixel, for the `files` of a JAR.
    pub fn for_counting(files: &[File]) -> Result<Self> {
        let mut handset =
            Self::new(files.iter().map(|it| (&*it.path, &*it.bytes)), i32::MAX as u64)?;
        handset.machine.library.screen.is_off = true;
        Ok(handset)
    }

    fn counting(
        &mut self,
        turn: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<u64, String> {
        let read = |Self { machine, .. }: &Self| {
            machine.bytecodes + BYTECODES_A_CALL * machine.library.graphics_calls
        };
        let before = read(self);
        self.machine.most_bytecodes = self.machine.bytecodes + MOST_BYTECODES;
        turn(self).map_err(|fault| match fault {
            Fault::Uncaught(Thrown::NULL) => "it panicked".to_owned(),
            Fault::Uncaught(Thrown::ENDLESS) => "it seems to be in an endless loop".to_owned(),
            fault => fault.to_string(),
        })?;
        Ok(read(self) - before)
    }
}

impl Counted for Handset {
    fn advance(&mut self, held: Held, frames: u32) -> Result<u64, String> {
        self.counting(|handset| handset.play(held, frames, false))
    }

    /// A picture that makes images is drawn again: the frames before it would have left those.
    fn present(&mut self, _: Held) -> Result<Option<Work>, String> {
        if self.machine.library.is_destroyed {
            return Ok(None);
        }
        let images = self.machine.library.decoded_images;
        let mut picture = self.counting(Self::paint)?;
        if self.machine.library.decoded_images > images {
            picture = self.counting(Self::paint)?;
        }
        Ok(Some(Work { step: 0, picture }))
    }
}
