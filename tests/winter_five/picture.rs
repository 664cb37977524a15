//! A frame of the game, and what a player can read from it.

use std::fmt;
use std::ops::Range;
use std::path::Path;

pub const SKY: u32 = 0x4f_b3f0;
pub const SNOW: u32 = 0xf7_fbff;
pub const ORANGE: u32 = 0xff_7a1a;
pub const GOLD: u32 = 0xff_c93c;
/// The suits of the player and the two rivals.
pub const SUITS: [u32; 3] = [0xe8_383d, 0x1f_ae6b, 0x7b_4fd8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// `0xRRGGBB` in the low 24 bits.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn open(path: &Path) -> Self {
        let image = image::open(path).unwrap().into_rgb8();
        let pack = |&image::Rgb([red, green, blue]): &_| u32::from_be_bytes([0, red, green, blue]);
        let pixels = image.pixels().map(pack).collect();
        Self { width: image.width() as usize, height: image.height() as usize, pixels }
    }

    /// The percentage of a box that has about this colour. The box is in percent of the screen.
    pub fn share(&self, color: u32, across: Range<usize>, down: Range<usize>) -> usize {
        let columns = across.start * self.width / 100..across.end * self.width / 100;
        let rows = down.start * self.height / 100..down.end * self.height / 100;
        let area = columns.len() * rows.len();
        rows.map(|y| self.count(color, columns.clone(), y)).sum::<usize>() * 100 / area
    }

    /// The edge at which the orange badge is showing.
    pub fn prompt(&self) -> Option<Side> {
        [(Side::Left, 4..20), (Side::Right, 80..96)]
            .into_iter()
            .find(|(_, across)| self.share(ORANGE, across.clone(), 33..47) > 15)
            .map(|(side, _)| side)
    }

    /// If the results are showing, the suit colours of their rows from the top.
    pub fn standings(&self) -> Option<[u32; 3]> {
        let is_bar = |suit, y| self.count(suit, 0..self.width, y) > self.width.min(self.height) / 2;
        let mut tops = SUITS.map(|suit| ((0..self.height).find(|&y| is_bar(suit, y)), suit));
        tops.sort();
        tops[0].0.map(|_| tops.map(|(_, suit)| suit))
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
