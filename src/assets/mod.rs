//! Converts sources for a class and a device: read, scale, reduce, encode.

pub mod atlas;
mod cells;
mod conversion;
mod converter;
mod descriptions;
pub mod export;
mod files;
mod font;
mod hazards;
mod icon;
mod image;
mod kinds;
mod level_json;
mod lfs;
mod lookups;
pub mod model;
mod placeholder;
mod posed;
mod raster;
mod read;
mod recipe;
mod recompress;
mod reduce;
mod scale;
pub mod scene;
mod sound;
mod still;
mod subset;
#[cfg(test)]
mod tests;
mod tune;
mod warnings;
mod woff;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use converter::Converter;
pub use icon::icon;
pub use level_json::LevelJson;
pub use lfs::refuse_lfs_pointer;
pub use raster::{Indexed, Shrinker, indexed_png, palette_png, png, quick_png};
pub use read::{Folder, Fonts, pixels};
pub use recipe::{Job, Purpose, Requirements};
pub use reduce::Look;
pub use scale::Scale;
pub use still::Still;

use crate::load::Fraction;
use crate::store::Digest;
use recompress::Keep;
use warnings::Warning;

/// What became of one source.
#[derive(Default, Serialize, Deserialize)]
pub struct Converted {
    /// Each file, with the end of its name; see `Source::output`.
    pub files: Vec<(String, ByteBuf)>,
    /// For [`Purpose::Frames`], one for each of `files`.
    pub frames: Vec<FrameInfo>,
    pub tags: Vec<read::Tag>,
    /// That of a pose, which takes the place of the rule's.
    pub anchor: Option<[Fraction; 2]>,
    warnings: Vec<Warning>,
    /// Whether any result of the same source could have warnings, whatever its recipe.
    can_warn: bool,
}

/// What is known of a frame without decoding it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FrameInfo {
    /// In this class.
    pub size: [u32; 2],
    /// In the source art, and so the same in every class.
    pub logical_size: [u32; 2],
    /// The smallest box around all that is not clear.
    pub visible: Area,
    /// Of the pixels in that box.
    pub digest: Digest,
    pub millis: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

impl Converted {
    fn file(suffix: &str, bytes: Vec<u8>) -> Self {
        Self { files: vec![(suffix.to_owned(), bytes.into())], ..Self::default() }
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        self.warnings.extend(warnings);
        self.can_warn |= !self.warnings.is_empty();
    }

    /// Compresses its PNGs again. One of them may be its `source`, passed on as it was.
    fn recompress(&mut self, source: &[u8], keep: Keep) {
        for (_, file) in &mut self.files {
            let keep = match keep {
                // No game relies on how dropfit chose to store an image.
                Keep::UnusualSamples if **file != *source => Keep::Colors,
                keep => keep,
            };
            *file = recompress::png(std::mem::take(file).into_vec(), keep).into();
        }
    }

    /// The pixels in `area` of one of its frames.
    pub fn pixels(&self, frame: usize, area: Area) -> ::image::RgbaImage {
        image::crop(&pixels(&self.files[frame].1).expect("we wrote this PNG"), area)
    }
}
