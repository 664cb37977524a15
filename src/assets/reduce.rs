//! Reduces pixels to those that a device can show.

use std::collections::BTreeSet;

use image::RgbaImage;

use super::raster::{self, Indexed};
use crate::load::{Alpha, Quality};
use crate::pack::channel_bits;

/// The limits on an image's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Look {
    pub color_bits: u32,
    pub alpha: Alpha,
    pub matte: [u8; 3],
    /// The most colours that it may have.
    pub colors: Option<u16>,
    pub dither: bool,
    /// Whether a palette is picked from the image's colours, not mixed from them.
    pub own_colors: bool,
}

/// How hard a palette is worked on.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    Quick,
    Thorough,
}

impl Effort {
    pub fn new(shrink: bool) -> Self {
        if shrink { Self::Thorough } else { Self::Quick }
    }
}

impl Look {
    pub const FULL: Self = Self {
        color_bits: 24,
        alpha: Alpha::Full,
        matte: [0; 3],
        colors: None,
        dither: false,
        own_colors: false,
    };

    pub fn new(quality: Quality) -> Self {
        let (color_bits, alpha, colors) = (quality.color_bits(), quality.alpha(), quality.colors);
        let matte = quality.matte.filter(|_| alpha == Alpha::None).unwrap_or_default();
        let dither = quality.dither == Some(true) && (colors.is_some() || color_bits < 24);
        Self { color_bits, alpha, matte, colors, dither, own_colors: false }
    }

    /// Whether [`Self::reduce`] can change a pixel.
    pub(super) fn reduces(self) -> bool {
        (self.color_bits, self.alpha) != (24, Alpha::Full)
    }

    /// Reduces `image` to the screen's depth and alpha.
    pub(super) fn reduce(self, image: &mut RgbaImage) {
        if self.dither && self.color_bits < 24 {
            let is_grey = channel_bits(self.color_bits).is_none();
            for pixel in image.pixels_mut() {
                let [red, green, blue, alpha] = self.with_alpha(pixel.0);
                let grey = luma([red, green, blue]);
                pixel.0 =
                    if is_grey { [grey, grey, grey, alpha] } else { [red, green, blue, alpha] };
            }
            let width = image.width() as usize;
            raster::diffuse(image.as_chunks_mut().0, width, |color| self.nearest(color));
        } else if self.reduces() {
            image.pixels_mut().for_each(|pixel| pixel.0 = self.nearest(pixel.0));
        }
    }

    /// Reduced pixels, in rows of `width`, within the limit of colours; `None` if there is no limit.
    pub fn palette(self, pixels: &[[u8; 4]], width: u32) -> Option<Indexed> {
        self.palette_with(Effort::Quick, pixels, width)
    }

    /// A reduced image as a PNG within the limit of colours.
    pub(super) fn png(self, image: &RgbaImage, effort: Effort) -> Vec<u8> {
        match self.palette_with(effort, image.as_chunks().0, image.width()) {
            Some(indexed) => raster::indexed_png(&indexed, image.width(), image.height()),
            None => raster::png(image),
        }
    }

    fn palette_with(self, effort: Effort, pixels: &[[u8; 4]], width: u32) -> Option<Indexed> {
        let colors = self.colors?;
        let own = || Vec::from_iter(BTreeSet::from_iter(pixels.iter().copied()));
        let own = self.own_colors.then(own);
        let snap = |color| match &own {
            Some(own) => raster::closest(color, own),
            None => self.nearest(color),
        };
        let (width, dither) = (width as usize, self.dither);
        Some(match effort {
            Effort::Quick => Indexed::reduced(pixels, colors, dither.then_some(width), snap),
            Effort::Thorough => Indexed::refined(pixels, width, colors, dither, snap),
        })
    }

    /// The colour that the device shows for this one.
    pub(super) fn nearest(self, color: [u8; 4]) -> [u8; 4] {
        let [red, green, blue, alpha] = self.with_alpha(color);
        let color = [red, green, blue];
        let [red, green, blue] = match channel_bits(self.color_bits) {
            Some(bits) => [0, 1, 2].map(|channel| round_to_bits(color[channel], bits[channel])),
            None => [round_to_bits(luma(color), self.color_bits); 3],
        };
        [red, green, blue, alpha]
    }

    fn with_alpha(self, color @ [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
        let flat = |channel: usize| {
            let (over, under, alpha) =
                (u32::from(color[channel]), u32::from(self.matte[channel]), u32::from(alpha));
            ((over * alpha + under * (255 - alpha) + 127) / 255) as u8
        };
        match self.alpha {
            Alpha::None => [flat(0), flat(1), flat(2), u8::MAX],
            Alpha::Binary if alpha < 128 => [0; 4],
            Alpha::Binary => [red, green, blue, u8::MAX],
            Alpha::Full => color,
        }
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
