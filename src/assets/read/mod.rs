//! From the bytes of a source to pixels. Every error is a clause for "cannot use FILE: …".

mod aseprite;
mod font;
mod fonts;
mod jpeg;
mod kerning;
mod patches;
mod png;
mod svg;
#[cfg(test)]
mod tests;
mod webp;

use std::fmt::Display;

use image::{ImageFormat, RgbaImage};
use serde::{Deserialize, Serialize};

pub use aseprite::aseprite;
pub use font::{Glyph, Typeface, font};
pub use fonts::Fonts;
pub use svg::Svg;

/// The most pixels that a source may have, in all its frames together.
pub const MAX_PIXELS: u64 = 8192 * 8192;

pub struct Animation {
    /// At least one, all of one size, with straight alpha.
    pub frames: Vec<RgbaImage>,
    /// How long each frame shows. Empty for a still.
    pub millis: Vec<u32>,
    pub tags: Vec<Tag>,
}

/// A named run of frames, which counts from 0 and includes both ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    pub from: u32,
    pub to: u32,
    /// As in Aseprite's JSON: `forward`, `reverse`, `pingpong` or `pingpong_reverse`.
    pub direction: String,
}

impl Animation {
    fn still(image: RgbaImage) -> Self {
        Self { frames: vec![image], millis: Vec::new(), tags: Vec::new() }
    }

    /// From frames and their durations. A single frame is a still.
    fn timed(frames: Vec<(RgbaImage, u32)>) -> Self {
        let (frames, millis): (Vec<_>, _) = frames.into_iter().unzip();
        let millis = if frames.len() > 1 { millis } else { Vec::new() };
        Self { frames, millis, tags: Vec::new() }
    }
}

/// A PNG, JPEG or WebP image, told apart by content.
pub fn bitmap(bytes: &[u8]) -> Result<Animation, String> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => png::read(bytes),
        Ok(ImageFormat::Jpeg) => jpeg::read(bytes),
        Ok(ImageFormat::WebP) => webp::read(bytes),
        _ if bytes.is_empty() => Err("it is empty".into()),
        _ => Err("it is not a PNG, JPEG or WebP image".into()),
    }
}

fn check_size((width, height): (u32, u32), frames: u32) -> Result<(), String> {
    let pixels = (u64::from(width) * u64::from(height)).saturating_mul(frames.into());
    let limit = || format!("past the limit of {MAX_PIXELS} pixels");
    match (pixels, frames) {
        (1..=MAX_PIXELS, _) => Ok(()),
        (0, _) => Err("it has no pixels".into()),
        (_, 1) => Err(format!("at {width}x{height} it is {}", limit())),
        _ => Err(format!("its {frames} frames of {width}x{height} are {}", limit())),
    }
}

fn damaged(format: &str, cause: impl Display) -> String {
    let cause = cause.to_string();
    format!("it is a damaged {format} file ({})", cause.trim_end().trim_end_matches('.'))
}

/// The image whose pixels, of `channels` bytes each, are at the start of `bytes`.
/// They are spread out in place, from the back.
fn widen(mut bytes: Vec<u8>, (width, height): (u32, u32), channels: usize) -> RgbaImage {
    fn spread<const N: usize>(bytes: &mut [u8], rgba: impl Fn([u8; N]) -> [u8; 4]) {
        for at in (0..bytes.len() / 4).rev() {
            let pixel = rgba(bytes.as_chunks().0[at]);
            bytes.as_chunks_mut().0[at] = pixel;
        }
    }

    bytes.resize(width as usize * height as usize * 4, 0);
    match channels {
        1 => spread(&mut bytes, |[grey]| [grey, grey, grey, 255]),
        2 => spread(&mut bytes, |[grey, alpha]| [grey, grey, grey, alpha]),
        3 => spread(&mut bytes, |[red, green, blue]| [red, green, blue, 255]),
        _ => {}
    }
    RgbaImage::from_raw(width, height, bytes).expect("the buffer has this size")
}
