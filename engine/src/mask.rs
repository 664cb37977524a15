//! Ground to collide with, which is the same on every device.
//!
//! ```text
//! file = width:u16le height:u16le run*
//! run  = u16le        the value in the two high bits, and the length in the rest
//! ```
//!
//! The runs go row by row, and none goes beyond its row.

use core::ops::Range;

use crate::{Tape, Vector};

const CELLS_A_WORD: i32 = 16;
/// Times a value, this gives a word that is full of it.
const EVERY_CELL: u32 = 0x5555_5555;

/// The `WORDS` of a [`Mask`] with room for so many cells.
pub const fn mask_words(width: usize, height: usize) -> usize {
    width.div_ceil(CELLS_A_WORD as usize) * height
}

/// A grid of cells of two bits each, in which 0 is air. Everything outside it is air too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask<const WORDS: usize> {
    width: i32,
    height: i32,
    /// The words of a row.
    stride: i32,
    words: [u32; WORDS],
}

impl<const WORDS: usize> Mask<WORDS> {
    /// A mask with no cells.
    pub const EMPTY: Self = Self { width: 0, height: 0, stride: 0, words: [0; WORDS] };

    /// Makes it all air, of this size. If `WORDS` is too few, it returns false and has no cells.
    pub fn clear(&mut self, width: i32, height: i32) -> bool {
        self.words.fill(0);
        self.resize(width, height)
    }

    /// Reads an asset whose rule has `mask`. If that is too large or cut short, it returns false.
    pub fn load(&mut self, file: &[u8]) -> bool {
        let mut numbers = file.as_chunks().0.iter().map(|&it| i32::from(u16::from_le_bytes(it)));
        let (Some(width), Some(height)) = (numbers.next(), numbers.next()) else { return false };
        let has_room = self.clear(width, height);
        let (mut x, mut y) = (0, 0);
        for run in numbers {
            let end = x + (run & 0x3fff);
            self.fill(x..end, y, (run >> 14) as u8);
            (x, y) = if end < width { (end, y) } else { (0, y + 1) };
        }
        has_room && y == height
    }

    /// In cells.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// In cells.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The value of a cell, from 0 to 3.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> u8 {
        if self.has(x, y) { (self.words[self.index(x, y)] >> shift(x) & 3) as u8 } else { 0 }
    }

    /// Gives a cell the two low bits of `value`.
    pub fn set(&mut self, x: i32, y: i32, value: u8) {
        if self.has(x, y) {
            let word = &mut self.words[self.index(x, y)];
            *word = *word & !(3 << shift(x)) | u32::from(value & 3) << shift(x);
        }
    }

    /// Sets `columns` of row `y`.
    pub fn fill(&mut self, columns: Range<i32>, y: i32, value: u8) {
        let (mut x, end) = (columns.start.max(0), columns.end.min(self.width));
        while x < end && self.has(x, y) {
            let next = next_word(x).min(end);
            let cells = u32::MAX >> (32 - 2 * (next - x)) << shift(x);
            let word = &mut self.words[self.index(x, y)];
            *word = *word & !cells | (u32::from(value & 3) * EVERY_CELL) & cells;
            x = next;
        }
    }

    /// The first column from `x` on whose cell in row `y` differs from that at `x`, or `limit` if
    /// there is none before it.
    pub fn run(&self, mut x: i32, y: i32, limit: i32) -> i32 {
        let value = self.get(x, y);
        while x < limit && self.get(x, y) == value {
            if !self.has(x, y) {
                x += 1;
                continue;
            }
            let unlike =
                (self.words[self.index(x, y)] ^ (u32::from(value) * EVERY_CELL)) >> shift(x);
            // A handset counts zeros one by one.
            let end =
                if unlike == 0 { next_word(x) } else { x + unlike.trailing_zeros() as i32 / 2 };
            x = end.min(self.width);
        }
        x.min(limit)
    }

    /// The unit vector that points away from the ground within `radius` of a cell.
    /// Where the ground lies evenly all round, it points up.
    pub fn normal(&self, x: i32, y: i32, radius: i32) -> Vector {
        let (mut right, mut down) = (0, 0);
        for dy in -radius..radius + 1 {
            for dx in -radius..radius + 1 {
                if dx * dx + dy * dy <= radius * (radius + 1) && self.get(x + dx, y + dy) != 0 {
                    (right, down) = (right - dx, down - dy);
                }
            }
        }
        Vector::int(right, down).split().0
    }

    /// Carries it in a save state, in `4 * WORDS + 8` bytes.
    pub fn fields(&mut self, tape: &mut Tape) {
        let (mut width, mut height) = (self.width, self.height);
        tape.number(&mut width, 0..1 << 16);
        tape.number(&mut height, 0..1 << 16);
        self.resize(width, height);
        self.words.iter_mut().for_each(|word| tape.bits(word));
    }

    fn resize(&mut self, width: i32, height: i32) -> bool {
        let stride = (width + CELLS_A_WORD - 1) / CELLS_A_WORD;
        let has_room = width.min(height) >= 0 && stride.saturating_mul(height) as usize <= WORDS;
        [self.width, self.height, self.stride] =
            if has_room { [width, height, stride] } else { [0; 3] };
        has_room
    }

    #[inline(always)]
    fn has(&self, x: i32, y: i32) -> bool {
        x >= 0 && x < self.width && y >= 0 && y < self.height
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y * self.stride + (x >> CELLS_A_WORD.ilog2())) as usize
    }
}

/// Where the cell in column `x` lies in its word.
#[inline(always)]
fn shift(x: i32) -> i32 {
    2 * (x & (CELLS_A_WORD - 1))
}

/// The first column of the word after that of `x`.
#[inline(always)]
fn next_word(x: i32) -> i32 {
    (x | (CELLS_A_WORD - 1)) + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    type Small = Mask<{ mask_words(50, 20) }>;

    fn air() -> Small {
        let mut mask = Small::EMPTY;
        assert!(mask.clear(50, 20));
        mask
    }

    #[test]
    fn it_agrees_with_a_plain_grid() {
        let (mut mask, mut grid, mut rng) = (air(), [[0; 50]; 3], Rng::new(5));
        for _ in 0..3000 {
            let (x, y, value) = (rng.range(-5..55), rng.range(-1..3), rng.range(0..4) as u8);
            let end = if rng.one_in(2) { x + 1 } else { rng.range(-5..55) };
            if end == x + 1 {
                mask.set(x, y, value)
            } else {
                mask.fill(x..end, y, value)
            }
            for x in (x.max(0)..end.min(50)).filter(|_| y >= 0) {
                grid[y as usize][x as usize] = value;
            }

            let cell =
                |x: i32| *grid.get(y as usize).and_then(|it| it.get(x as usize)).unwrap_or(&0);
            assert!((-5..55).all(|x| mask.get(x, y) == cell(x)));
            let (from, limit) = (rng.range(-5..55), rng.range(-5..70));
            let expected = (from..limit).find(|&x| cell(x) != cell(from)).unwrap_or(limit);
            assert_eq!(mask.run(from, y, limit), expected);
        }
    }

    #[test]
    fn a_file_loads_only_if_it_is_whole_and_has_room() {
        let file = [3, 0, 2, 0, 1, 0, 2, 0x80, 3, 0x40];
        let mut mask = Small::EMPTY;
        assert!(mask.load(&file));
        let row = |y| [0, 1, 2].map(|x| mask.get(x, y));
        assert_eq!([row(0), row(1)], [[0, 2, 2], [1, 1, 1]]);
        assert!(!mask.load(&file[..8]) && !mask.load(&[]));
        assert!(!{ Mask::<1>::EMPTY }.load(&file));
    }

    #[test]
    fn the_normal_points_out_of_a_slope() {
        let mut mask = air();
        (0..20).for_each(|y| mask.fill(0..y + 1, y, 1));
        let Vector { x, y } = mask.normal(10, 10, 3);
        assert_eq!([x.of(100), y.of(100)], [71, -71]);
        assert_eq!(mask.normal(40, 10, 3), Vector::int(0, -1));
    }
}
