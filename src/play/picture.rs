//! A frame of a game, and the little drawing that it takes to present one.

use image::{Rgba, RgbaImage};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use serde::{Deserialize, Serialize};

use crate::assets::{Indexed, Shrinker, indexed_png, quick_png};

pub const BACKDROP: u32 = 0x14_171c;
pub const BRIGHT: Style = Style { weight: FontWeight::Bold, color: 0xf2_f4f7 };
pub const DIM: Style = Style { weight: FontWeight::Regular, color: 0xb4_bdca };

const SIZE: RasterHeight = RasterHeight::Size16;
pub const LETTER_WIDTH: u32 = get_raster_width(FontWeight::Regular, SIZE) as u32;
pub const LINE_HEIGHT: u32 = SIZE.val() as u32 + 2;

#[derive(Clone, Copy)]
pub struct Style {
    weight: FontWeight,
    color: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// `0xRRGGBB` in the low 24 bits, row by row.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn filled(width: u32, height: u32, color: u32) -> Self {
        Self { width, height, pixels: vec![color; width as usize * height as usize] }
    }

    /// Whether it has no more than one colour.
    pub fn is_blank(&self) -> bool {
        self.pixels.windows(2).all(|pair| (pair[0] ^ pair[1]) & 0xff_ffff == 0)
    }

    /// Lays a colour that is written `0xAARRGGBB` over a pixel.
    pub fn lay_over(&mut self, [x, y]: [u32; 2], color: u32) {
        let (index, alpha) = (self.index(x, y), (color >> 24) as u8);
        self.pixels[index] =
            if alpha == u8::MAX { color } else { mix(self.pixels[index], color, alpha) };
    }

    /// Stretches `picture` over an area, with no smoothing. The area must lie within this one.
    pub fn paste(&mut self, picture: &Self, [left, top]: [u32; 2], [width, height]: [u32; 2]) {
        let columns = Vec::from_iter((0..width).map(|x| (x * picture.width / width) as usize));
        for y in 0..height {
            let source = &picture.pixels[picture.index(0, y * picture.height / height)..];
            let start = self.index(left, top + y);
            for (pixel, &x) in self.pixels[start..].iter_mut().zip(&columns) {
                *pixel = source[x];
            }
        }
    }

    /// Writes a line of text, as far as it fits.
    pub fn write(&mut self, text: &str, [left, top]: [u32; 2], Style { weight, color }: Style) {
        let raster = |letter| get_raster(letter, weight, SIZE);
        let letters = text.chars().filter_map(|letter| raster(letter).or_else(|| raster('?')));
        for (letter, left) in letters.zip((left..self.width).step_by(LETTER_WIDTH as usize)) {
            for (row, y) in letter.rows().zip(top..self.height) {
                for (&coverage, x) in row.iter().zip(left..self.width) {
                    let index = self.index(x, y);
                    self.pixels[index] = mix(self.pixels[index], color, coverage);
                }
            }
        }
    }

    /// A smooth copy that is no larger than this one.
    pub fn shrunk(&self, width: u32, height: u32) -> Self {
        let image = Shrinker::new(&self.image()).to(width, height);
        let pixels = image.pixels().map(|&Rgba([r, g, b, _])| u32::from_be_bytes([0, r, g, b]));
        Self { width, height, pixels: pixels.collect() }
    }

    pub fn png(&self) -> Vec<u8> {
        quick_png(&self.image())
    }

    /// A PNG that is small enough for a page to carry many.
    pub fn thumbnail(&self) -> Vec<u8> {
        const SIDE: u32 = 320;
        let longer = self.width.max(self.height).max(SIDE);
        let [width, height] = [self.width, self.height].map(|it| (it * SIDE).div_ceil(longer));
        let image = self.shrunk(width, height).image();
        indexed_png(&Indexed::reduced(image.as_chunks().0, 256, None, |it| it), width, height)
    }

    pub fn image(&self) -> RgbaImage {
        RgbaImage::from_fn(self.width, self.height, |x, y| {
            Rgba((self.pixels[self.index(x, y)] << 8 | 0xff).to_be_bytes())
        })
    }

    fn index(&self, x: u32, y: u32) -> usize {
        y as usize * self.width as usize + x as usize
    }
}

fn mix(below: u32, above: u32, coverage: u8) -> u32 {
    let (below, above, coverage) = (below.to_be_bytes(), above.to_be_bytes(), u32::from(coverage));
    u32::from_be_bytes(std::array::from_fn(|at| {
        ((u32::from(below[at]) * (255 - coverage) + u32::from(above[at]) * coverage) / 255) as u8
    }))
}

/// The largest size within `room` that is a whole multiple or a whole fraction of `size`.
pub fn fitted(size: [u32; 2], room: [u32; 2]) -> [u32; 2] {
    match (room[0] / size[0]).min(room[1] / size[1]) {
        0 => {
            let divisor = size[0].div_ceil(room[0].max(1)).max(size[1].div_ceil(room[1].max(1)));
            size.map(|side| side / divisor)
        }
        factor => size.map(|side| side * factor),
    }
    .map(|side| side.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_is_scaled_by_whole_numbers_only() {
        let sizes = [[128, 128], [640, 480], [1920, 1080], [1, 4000]];
        let expected = [[640, 640], [640, 480], [960, 540], [1, 666]];
        assert_eq!(sizes.map(|it| fitted(it, [1000, 700])), expected);
    }

    #[test]
    fn text_stops_at_the_edges() {
        let mut picture = Picture::filled(10, 10, 0);
        picture.write("W携W", [5, 3], BRIGHT);
        let is_inked = |x, y| picture.pixels[picture.index(x, y)] != 0;
        assert!((5..10).any(|x| is_inked(x, 9)) && !(0..10).any(|y| is_inked(4, y)));
    }
}
