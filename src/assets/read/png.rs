//! PNG, still or animated.

use std::io::Cursor;

use image::{GenericImageView, Rgba, RgbaImage, imageops};
use png::{BlendOp, Decoder, DecodingError, DisposeOp, FrameControl, Limits, Transformations};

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
    let mut canvas = RgbaImage::new(width, height);
    let mut frames = Vec::new();
    for _ in 0..count {
        let mut patch = next_image(reader)?;
        let control = reader.info().frame_control.unwrap_or_default();
        let (x, y) = (control.x_offset, control.y_offset);
        let mut frame = canvas.clone();
        if control.blend_op == BlendOp::Over {
            for (column, row, pixel) in patch.enumerate_pixels_mut() {
                *pixel = over(canvas[(x + column, y + row)], *pixel);
            }
        }
        imageops::replace(&mut frame, &patch, x.into(), y.into());
        if control.dispose_op == DisposeOp::Background {
            patch.fill(0);
        }
        if control.dispose_op != DisposeOp::Previous {
            imageops::replace(&mut canvas, &patch, x.into(), y.into());
        }
        frames.push((frame, millis(&control)));
    }
    Ok(Animation::timed(frames))
}

/// Rounds to the nearest value, so that whatever is laid over an opaque pixel leaves it opaque.
fn over(back: Rgba<u8>, front: Rgba<u8>) -> Rgba<u8> {
    let front_share = u32::from(front[3]) * 255;
    let back_share = u32::from(back[3]) * u32::from(255 - front[3]);
    let sum = front_share + back_share;
    if sum == 0 {
        return back;
    }
    let [red, green, blue] = [0, 1, 2].map(|at| {
        (u32::from(front[at]) * front_share + u32::from(back[at]) * back_share + sum / 2) / sum
    });
    Rgba([red, green, blue, (sum + 127) / 255].map(|it| it as u8))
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
