//! Reduces pixels to those that a device's screen can show.

use image::RgbaImage;

use crate::load::Alpha;
use crate::pack::channel_bits;

/// What a device can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Depth {
    pub color_bits: u32,
    pub alpha: Alpha,
}

impl Depth {
    pub const FULL: Self = Self { color_bits: 24, alpha: Alpha::Full };

    pub fn apply(self, image: &mut RgbaImage) {
        if self != Self::FULL {
            image.pixels_mut().for_each(|pixel| pixel.0 = self.nearest(pixel.0));
        }
    }

    /// The colour that the device shows for this one.
    pub fn nearest(self, [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
        let on_black = |value| ((u32::from(value) * u32::from(alpha) + 127) / 255) as u8;
        let (color, alpha) = match self.alpha {
            Alpha::None => ([red, green, blue].map(on_black), u8::MAX),
            Alpha::Binary if alpha < 128 => return [0; 4],
            Alpha::Binary => ([red, green, blue], u8::MAX),
            Alpha::Full => ([red, green, blue], alpha),
        };
        let [red, green, blue] = match channel_bits(self.color_bits) {
            Some(bits) => [0, 1, 2].map(|channel| round_to_bits(color[channel], bits[channel])),
            None => [round_to_bits(luma(color), self.color_bits); 3],
        };
        [red, green, blue, alpha]
    }
}

fn luma(color: [u8; 3]) -> u8 {
    let [red, green, blue] = color.map(u32::from);
    ((54 * red + 183 * green + 19 * blue + 128) >> 8) as u8
}

/// The nearest of `2^bits` values that are spread evenly from 0 to 255.
fn round_to_bits(value: u8, bits: u32) -> u8 {
    let top = (1 << bits) - 1;
    let step = (u32::from(value) * top + 127) / 255;
    ((step * 255 + top / 2) / top) as u8
}
