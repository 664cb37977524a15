//! A frame of the game, and what a player can read from it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::{fmt, fs};

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// `0xRRGGBB` in the low 24 bits.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn open(path: &Path) -> Self {
        Self::of(&image::open(path).unwrap().into_rgb8())
    }

    pub fn of(image: &image::RgbImage) -> Self {
        let pack = |&image::Rgb([red, green, blue]): &_| u32::from_be_bytes([0, red, green, blue]);
        let pixels = image.pixels().map(pack).collect();
        Self { width: image.width() as usize, height: image.height() as usize, pixels }
    }

    pub fn write(&self, path: &Path) {
        let bytes = self.pixels.iter().flat_map(|it| it.to_be_bytes().into_iter().skip(1));
        let image =
            image::RgbImage::from_vec(self.width as u32, self.height as u32, bytes.collect());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        image.unwrap().save(path).unwrap();
    }

    /// The same with only these bits of each pixel.
    pub fn masked(&self, mask: u32) -> Self {
        Self { pixels: self.pixels.iter().map(|it| it & mask).collect(), ..*self }
    }

    /// The percentage of a box that has about this colour. The box is in percent of the screen.
    pub fn share(&self, color: u32, across: Range<usize>, down: Range<usize>) -> usize {
        let columns = across.start * self.width / 100..across.end * self.width / 100;
        let rows = down.start * self.height / 100..down.end * self.height / 100;
        let area = columns.len() * rows.len();
        rows.map(|y| self.count(color, columns.clone(), y)).sum::<usize>() * 100 / area
    }

    /// Whether there is more to see than a fill or two.
    pub fn shows_something(&self) -> bool {
        let mut seen = BTreeSet::new();
        self.pixels.iter().any(|pixel| seen.insert(pixel & 0xff_ffff) && seen.len() > 4)
    }

    fn count(&self, color: u32, columns: Range<usize>, y: usize) -> usize {
        let row = &self.pixels[y * self.width..][columns];
        row.iter().filter(|&&pixel| resembles(pixel, color)).count()
    }
}

/// Whether two colours are the same but for the rounding of a palette and a 12-bit screen.
fn resembles(a: u32, b: u32) -> bool {
    let near = |shift: u32| ((a >> shift) as u8).abs_diff((b >> shift) as u8) <= 24;
    near(16) && near(8) && near(0)
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height) == (other.width, other.height)
            && self.pixels.iter().zip(&other.pixels).all(|(a, b)| (a ^ b) & 0xff_ffff == 0)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a picture of {}×{}", self.width, self.height)
    }
}
