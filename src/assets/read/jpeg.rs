//! JPEG, turned upright.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};

use super::{Animation, check_size, damaged};

const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

pub fn read(bytes: &[u8]) -> Result<Animation, String> {
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    check_size(decoder.dimensions(), 1)?;
    if is_cut_short(bytes) {
        return Err(damaged("JPEG", "it ends too soon"));
    }
    let orientation = decoder.orientation().map_err(explain)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(orientation);
    Ok(Animation::still(image.into_rgba8()))
}

/// The decoder would paint the missing part grey. The headers are stepped over, since a
/// thumbnail among them has an end of its own.
fn is_cut_short(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xFF, marker @ 0xC0..=0xFE, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(cause) => format!("it is an unsupported kind of JPEG ({cause})"),
        _ => damaged("JPEG", std::error::Error::source(&error).unwrap_or(&error)),
    }
}
