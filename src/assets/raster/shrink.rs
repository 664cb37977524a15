//! Smooth scaling: of pictures in linear light with premultiplied alpha, and of numbers as they are.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::sync::LazyLock;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U16x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbaImage;
use rayon::prelude::*;

use super::{CLEAR, Color};

/// A larger image is filtered in bands of about so many pixels, on all cores. Only the bands in
/// flight are then held in 16 bits a channel.
const BAND_PIXELS: usize = 1 << 20;

/// Shrinks one image to any number of sizes. A small one is turned into light only once.
pub struct Shrinker<'a> {
    image: &'a RgbaImage,
    light: OnceCell<Vec<U16x4>>,
}

impl<'a> Shrinker<'a> {
    pub fn new(image: &'a RgbaImage) -> Self {
        Self { image, light: OnceCell::new() }
    }

    pub fn to(&self, width: u32, height: u32) -> RgbaImage {
        let Curve { light, code } = &*SRGB;
        let (widen, narrow) = (|it| to_light(it, light), |it| from_light(it, code));
        let pixels = self.image.as_chunks().0;
        if pixels.len() > BAND_PIXELS {
            return in_bands(self.image, (width, height), widen, narrow);
        }
        let light = self.light.get_or_init(|| pixels.iter().copied().map(widen).collect());
        let mut small = RgbaImage::new(width, height);
        let rows = 0.0..self.image.height().into();
        filter((light, self.image.width()), rows, (small.as_chunks_mut().0, width), narrow);
        small
    }
}

/// Averages each channel by itself, with no gamma. Alpha is a number like the others.
pub fn shrink_numbers(image: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let widen = |pixel: Color| U16x4::new(pixel.map(|it| u16::from(it) * 257));
    in_bands(image, (width, height), widen, |it| it.map(narrow))
}

fn in_bands(
    image: &RgbaImage,
    (width, height): (u32, u32),
    widen: impl Fn(Color) -> U16x4 + Sync,
    narrow: impl Fn([u16; 4]) -> Color + Sync,
) -> RgbaImage {
    /// Bands overlap by two rows of the result, which must stay a small share.
    const LEAST_ROWS: usize = 8;
    let (pixels, stride) = (image.as_chunks().0, image.width() as usize);
    let rows = (height as usize).div_ceil(pixels.len().div_ceil(BAND_PIXELS)).max(LEAST_ROWS);
    let source_row = |row: usize| row as f64 * f64::from(image.height()) / f64::from(height);
    let reach = source_row(1).max(1.0) + 1.0;

    let mut small = RgbaImage::new(width, height);
    let bands = small.as_chunks_mut().0.par_chunks_mut(rows * width as usize).enumerate();
    bands.for_each_init(Vec::new, |wide, (index, band)| {
        let [top, bottom] =
            [index, index + 1].map(|it| source_row((it * rows).min(height as usize)));
        let first = (top - reach).max(0.0).floor();
        let end = ((bottom + reach) as usize * stride).min(pixels.len());
        wide.clear();
        wide.extend(pixels[first as usize * stride..end].iter().map(|&it| widen(it)));
        filter((wide, image.width()), top - first..bottom - first, (band, width), &narrow);
    });
    small
}

/// Fills the `target` from these `rows` of the `source`, and from what it has around them. Each comes
/// with its width.
fn filter(
    (source, source_width): (&[U16x4], u32),
    rows: Range<f64>,
    (target, width): (&mut [Color], u32),
    narrow: impl Fn([u16; 4]) -> Color,
) {
    let source_height = source.len() as u32 / source_width;
    let source = TypedImageRef::new(source_width, source_height, source).expect("sizes agree");
    let mut wide = TypedImage::<U16x4>::new(width, target.len() as u32 / width);
    // Hamming is sharp when shrinking, and has no negative lobe to ring around a sprite's edge.
    let filter = ResizeAlg::Convolution(FilterType::Hamming);
    let options = ResizeOptions::new().resize_alg(filter).use_alpha(false);
    let options = options.crop(0.0, rows.start, source_width.into(), rows.end - rows.start);
    thread_local! {
        /// It keeps its buffer from one image to the next.
        static RESIZER: RefCell<Resizer> = RefCell::new(Resizer::new());
    }
    let resized = RESIZER.with_borrow_mut(|it| it.resize_typed(&source, &mut wide, &options));
    resized.expect("the rows lie within it");
    target.iter_mut().zip(wide.pixels()).for_each(|(pixel, wide)| *pixel = narrow(wide.0));
}

fn narrow(value: u16) -> u8 {
    ((u32::from(value) + 128) / 257) as u8
}

struct Curve {
    /// The amount of light for each code.
    light: [u16; 1 << 8],
    /// The code that is nearest to each amount of light.
    code: [u8; 1 << 16],
}

static SRGB: LazyLock<Curve> = LazyLock::new(|| {
    let light: [u16; _] = std::array::from_fn(|code| {
        let code = code as f64 / 255.0;
        let light = if code <= 0.04045 { code / 12.92 } else { ((code + 0.055) / 1.055).powf(2.4) };
        (light * 65535.0).round() as u16
    });
    let mut code = [u8::MAX; _];
    let mut start = 0;
    for (value, pair) in (0..=u8::MAX).zip(light.windows(2)) {
        let end = usize::from(pair[0].midpoint(pair[1])) + 1;
        code[start..end].fill(value);
        start = end;
    }
    Curve { light, code }
});

fn to_light([red, green, blue, alpha]: Color, light: &[u16; 1 << 8]) -> U16x4 {
    let color = [red, green, blue].map(|code| light[usize::from(code)]);
    let [red, green, blue] = match alpha {
        u8::MAX => color,
        _ => color.map(|light| ((u32::from(light) * u32::from(alpha) + 127) / 255) as u16),
    };
    U16x4::new([red, green, blue, u16::from(alpha) * 257])
}

fn from_light([red, green, blue, alpha]: [u16; 4], code: &[u8; 1 << 16]) -> Color {
    let straight = |light| (u32::from(light) * 65535 / u32::from(alpha)).min(65535) as u16;
    let light = match alpha {
        ..=128 => return CLEAR,
        u16::MAX => [red, green, blue],
        _ => [red, green, blue].map(straight),
    };
    let [red, green, blue] = light.map(|light| code[usize::from(light)]);
    [red, green, blue, narrow(alpha)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_leave_no_seam() {
        let mut image = RgbaImage::new(701, 3001);
        blake3::Hasher::new().finalize_xof().fill(&mut image);
        let wide = image.pixels().map(|pixel| U16x4::new(pixel.0.map(|it| u16::from(it) * 257)));
        let wide = Vec::from_iter(wide);
        for (width, height) in [(700, 3000), (187, 800), (9, 37), (1, 1)] {
            let mut whole = RgbaImage::new(width, height);
            filter((&wide, 701), 0.0..3001.0, (whole.as_chunks_mut().0, width), |it| {
                it.map(narrow)
            });
            let banded = shrink_numbers(&image, width, height);
            assert!(whole.iter().zip(banded.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{height}");
        }
    }
}
