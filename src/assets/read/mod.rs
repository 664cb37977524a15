//! From the bytes of a source to pixels. Every error is a clause for "cannot use FILE: …".

mod aseprite;
mod font;
mod fonts;
mod gif;
mod jpeg;
mod kerning;
mod patches;
mod png;
mod svg;
#[cfg(test)]
pub mod tests;
mod webp;

use std::fmt::Display;
use std::num::NonZero;

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use aseprite::aseprite;
pub use font::{Glyph, Typeface, font, look_up};
pub use fonts::{Fonts, open as open_font};
pub use svg::Svg;

use super::Warning;
use crate::load::{Format, Input};

const MAX_PIXELS: u64 = Input::MAX_PIXELS;

/// The other files that a source may draw on.
pub trait Folder: Sync {
    fn fonts(&self) -> &Fonts;
    /// The file at this path from the source's own folder.
    fn linked(&self, path: &str) -> Option<Vec<u8>>;
}

#[derive(Default)]
pub struct Animation {
    /// At least one, all of one size, with straight alpha.
    pub frames: Vec<RgbaImage>,
    /// How long each frame shows. Empty for a still.
    pub millis: Vec<u32>,
    pub tags: Vec<Tag>,
    /// Whether it was turned upright or given its missing end, which other decoders may not do.
    pub is_corrected: bool,
    pub warning: Option<Warning>,
}

/// A named run of frames, which counts from 0 and includes both ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    pub from: u32,
    pub to: u32,
    /// As in Aseprite's JSON: `forward`, `reverse`, `pingpong` or `pingpong_reverse`.
    pub direction: String,
    /// How many times it plays; `None` for ever.
    pub repeat: Option<NonZero<u32>>,
}

impl Tag {
    /// As in Aseprite's JSON, where `repeat` is a string.
    pub fn json(&self) -> Value {
        let Self { name, from, to, direction, repeat } = self;
        let mut json = json!({ "name": name, "from": from, "to": to, "direction": direction });
        if let Some(repeat) = repeat {
            json["repeat"] = repeat.to_string().into();
        }
        json
    }
}

impl Animation {
    fn still(image: RgbaImage) -> Self {
        Self { frames: vec![image], ..Self::default() }
    }

    /// From frames and their durations. A single frame is a still.
    fn timed(frames: Vec<(RgbaImage, u32)>) -> Self {
        let (frames, millis): (Vec<_>, _) = frames.into_iter().unzip();
        let millis = if frames.len() > 1 { millis } else { Vec::new() };
        Self { frames, millis, ..Self::default() }
    }

    /// Turned as the orientation in its `exif` data says.
    fn upright(self, exif: Option<&[u8]>) -> Self {
        // Some writers keep the prefix that the data has in a JPEG.
        let exif = exif.map(|it| it.strip_prefix(b"Exif\0\0").unwrap_or(it));
        let orientation = exif.and_then(Orientation::from_exif_chunk);
        let Some(orientation) = orientation.filter(|it| *it != Orientation::NoTransforms) else {
            return self;
        };
        let frames = self.frames.into_iter().map(|frame| {
            let mut frame = DynamicImage::from(frame);
            frame.apply_orientation(orientation);
            frame.into_rgba8()
        });
        Self { frames: frames.collect(), is_corrected: true, ..self }
    }
}

/// Any picture that is no vector and no model.
pub fn frames(bytes: &[u8], format: Format) -> Result<Animation, String> {
    if format == Format::Aseprite { aseprite(bytes) } else { bitmap(bytes) }
}

/// A PNG, JPEG, WebP or GIF image, told apart by content.
pub fn bitmap(bytes: &[u8]) -> Result<Animation, String> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => png::read(bytes),
        Ok(ImageFormat::Jpeg) => jpeg::read(bytes),
        Ok(ImageFormat::WebP) => webp::read(bytes),
        Ok(ImageFormat::Gif) => gif::read(bytes),
        _ if bytes.is_empty() => Err("it is empty".into()),
        _ => Err("it is not a PNG, JPEG, WebP or GIF image".into()),
    }
}

/// The first frame of a [`bitmap`].
pub fn pixels(bytes: &[u8]) -> Result<RgbaImage, String> {
    Ok(bitmap(bytes)?.frames.swap_remove(0))
}

pub fn check_size((width, height): (u32, u32), frames: u32) -> Result<(), String> {
    let pixels = (u64::from(width) * u64::from(height)).saturating_mul(frames.into());
    let limit = || format!("past the limit of {MAX_PIXELS} pixels");
    match (pixels, frames) {
        (1..=MAX_PIXELS, _) => Ok(()),
        (0, _) => Err("it has no pixels".into()),
        (_, 1) => Err(format!("at {width}x{height} it is {}", limit())),
        _ => Err(format!("its {frames} frames of {width}x{height} are {}", limit())),
    }
}

pub fn damaged(format: &str, cause: impl Display) -> String {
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
