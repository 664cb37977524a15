//! WebP, still or animated.

use std::io::Cursor;

use image_webp::{DecodingError, WebPDecoder};

use super::{Animation, check_size, damaged, widen};

pub fn read(bytes: &[u8]) -> Result<Animation, String> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    let size = decoder.dimensions();
    let count = if decoder.is_animated() { decoder.num_frames() } else { 1 };
    check_size(size, count)?;
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let frames = (0..count).map(|_| {
        let mut bytes = vec![0; size.0 as usize * size.1 as usize * channels];
        let millis = if decoder.is_animated() {
            decoder.read_frame(&mut bytes)?
        } else {
            decoder.read_image(&mut bytes).map(|()| 0)?
        };
        Ok((widen(bytes, size, channels), millis))
    });
    frames.collect::<Result<_, _>>().map(Animation::timed).map_err(explain)
}

fn explain(cause: DecodingError) -> String {
    match cause {
        DecodingError::IoError(_) => damaged("WebP", "it ends too soon"),
        _ => damaged("WebP", cause),
    }
}
