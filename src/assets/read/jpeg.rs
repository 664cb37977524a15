//! JPEG, turned upright.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Animation, Warning, check_size, damaged};

const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

pub fn read(bytes: &[u8]) -> Result<Animation, String> {
    if has_end(bytes) {
        return decode(bytes);
    }
    // Half a marker would turn whatever is put after it into another.
    let bytes = bytes.strip_suffix(&[0xFF]).unwrap_or(bytes);
    let animation = decode(&[bytes, &END_OF_IMAGE].concat())?;
    if lacks_pixels(bytes, &animation) {
        return Err(damaged("JPEG", "it ends too soon"));
    }
    Ok(Animation { warning: Some(Warning::no_end()), ..animation })
}

/// Whether the decoder had to make up some of `decoded`, from a file with no end. In strict mode
/// it says so, unless the file is progressive; but then more data gives another picture.
fn lacks_pixels(bytes: &[u8], decoded: &Animation) -> bool {
    let strict = DecoderOptions::default().set_strict_mode(true);
    let strict = strict.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let ended = [bytes, &END_OF_IMAGE].concat();
    let verdict =
        zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(&ended[..]), strict).decode();
    let longer = || decode(&[bytes, &[0x55; 64], &END_OF_IMAGE].concat());
    matches!(verdict, Err(DecodeErrors::ExhaustedData))
        || longer().is_ok_and(|longer| longer.frames != decoded.frames)
}

fn decode(bytes: &[u8]) -> Result<Animation, String> {
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    check_size(decoder.dimensions(), 1)?;
    let exif = decoder.exif_metadata().map_err(explain)?;
    let image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    Ok(Animation::still(image.into_rgba8()).upright(exif.as_deref()))
}

/// The headers are stepped over, since a thumbnail among them has an end of its own.
fn has_end(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xFF, marker @ 0xC0..=0xFE, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(cause) => format!("it is an unsupported kind of JPEG ({cause})"),
        _ => damaged("JPEG", std::error::Error::source(&error).unwrap_or(&error)),
    }
}
