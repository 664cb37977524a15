//! Shrinks bitmaps in linear light with premultiplied alpha, so that neither fine detail nor
//! edges darken.

use std::sync::LazyLock;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U16x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbaImage;

/// A class's side over the side that the art was drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    pub class_side: u32,
    pub art_side: u32,
}

impl Scale {
    pub const ONE: Self = Self { class_side: 1, art_side: 1 };

    /// The scaled `length`: rounded half up, and never less than one pixel.
    pub fn apply(self, length: u32) -> u32 {
        let (over, under) = (u64::from(self.class_side), u64::from(self.art_side));
        ((2 * u64::from(length) * over + under) / (2 * under)).clamp(1, u32::MAX.into()) as u32
    }
}

/// A bitmap is never enlarged.
pub fn shrink(image: &RgbaImage, scale: Scale) -> RgbaImage {
    let (width, height) = (scale.apply(image.width()), scale.apply(image.height()));
    if width >= image.width() && height >= image.height() {
        return image.clone();
    }
    let light: Vec<U16x4> = image.pixels().map(|pixel| to_light(pixel.0)).collect();
    let source = TypedImageRef::new(image.width(), image.height(), &light).expect("sizes agree");
    let mut target = TypedImage::<U16x4>::new(width, height);
    // Hamming is sharp when shrinking, and has no negative lobe to ring around a sprite's edge.
    let filter = ResizeAlg::Convolution(FilterType::Hamming);
    let options = ResizeOptions::new().resize_alg(filter).use_alpha(false);
    Resizer::new().resize_typed(&source, &mut target, &options).expect("no side is zero");
    let bytes = target.pixels().iter().flat_map(|pixel| from_light(pixel.0)).collect();
    RgbaImage::from_raw(width, height, bytes).expect("sizes agree")
}

static LIGHT: LazyLock<[u16; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| {
        let code = code as f64 / 255.0;
        let light = if code <= 0.04045 { code / 12.92 } else { ((code + 0.055) / 1.055).powf(2.4) };
        (light * 65535.0).round() as u16
    })
});

/// The sRGB code that is nearest to each amount of light.
static CODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut codes = Vec::with_capacity(1 << 16);
    for (code, pair) in (0..=u8::MAX).zip(LIGHT.windows(2)) {
        codes.resize(usize::from(pair[0].midpoint(pair[1])) + 1, code);
    }
    codes.resize(1 << 16, u8::MAX);
    codes
});

fn to_light([red, green, blue, alpha]: [u8; 4]) -> U16x4 {
    let light =
        |code| ((u32::from(LIGHT[usize::from(code)]) * u32::from(alpha) + 127) / 255) as u16;
    U16x4::new([light(red), light(green), light(blue), u16::from(alpha) * 257])
}

fn from_light([red, green, blue, alpha]: [u16; 4]) -> [u8; 4] {
    let alpha = u32::from(alpha);
    let code = |light| CODE[(u32::from(light) * 65535 / alpha).min(65535) as usize];
    match ((alpha + 128) / 257) as u8 {
        0 => [0; 4],
        rounded => [code(red), code(green), code(blue), rounded],
    }
}
