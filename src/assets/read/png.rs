//! PNG, still or animated.

use std::io::Cursor;

use image::{GenericImageView, RgbaImage};
use png::{Decoder, DecodingError, FrameControl, Limits, Transformations};

use super::patches::{self, Patch};
use super::{Animation, MAX_PIXELS, check_size, damaged, widen};

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

/// Room for the widest row that the pixel limit allows, at 16 bits a channel.
const LIMITS: Limits = Limits { bytes: 16 * MAX_PIXELS as usize };

pub fn read(bytes: &[u8]) -> Result<Animation, String> {
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), LIMITS);
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    check_size(decoder.read_header_info().map_err(explain)?.size(), 1)?;
    let mut reader = decoder.read_info().map_err(explain)?;
    match reader.info().animation_control {
        Some(control) => animation(&mut reader, control.num_frames),
        None => next_image(&mut reader).map(Animation::still),
    }
}

fn next_image(reader: &mut Reader) -> Result<RgbaImage, String> {
    let (width, height) = reader.info().size();
    let mut bytes = vec![0; width as usize * height as usize * 4];
    let frame = reader.next_frame(&mut bytes).map_err(explain)?;
    let channels = frame.color_type.samples();
    // The decoder lays an interlaced frame out in rows as wide as the whole image.
    if reader.info().interlaced && frame.width < width {
        let rows = widen(bytes, (width, frame.height), channels);
        return Ok(rows.view(0, 0, frame.width, frame.height).to_image());
    }
    Ok(widen(bytes, (frame.width, frame.height), channels))
}

fn animation(reader: &mut Reader, count: u32) -> Result<Animation, String> {
    let (width, height) = reader.info().size();
    check_size((width, height), count)?;
    if reader.info().frame_control.is_none() {
        // This image is only for viewers that cannot animate.
        next_image(reader)?;
    }
    let patches = (0..count).map(|_| {
        let image = next_image(reader)?;
        let control = reader.info().frame_control.unwrap_or_default();
        Ok(Patch {
            image,
            corner: (control.x_offset, control.y_offset),
            blend: control.blend_op,
            dispose: control.dispose_op,
            millis: millis(&control),
        })
    });
    patches::play((width, height), patches)
}

fn millis(control: &FrameControl) -> u32 {
    let per_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
    (u32::from(control.delay_num) * 1000 + per_second / 2) / per_second
}

fn explain(cause: DecodingError) -> String {
    match cause {
        DecodingError::IoError(_) => damaged("PNG", "it ends too soon"),
        _ => damaged("PNG", cause),
    }
}
