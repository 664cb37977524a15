//! Decoded sprites, kept end to end in one fixed slice of words.
//!
//! ```text
//! picture  = block(group|id width|height anchor_x|anchor_y frame*)
//! frame    = block(angle run*)
//! run      = x|y block(pixel*)
//! block(x) = length x
//! ```
//!
//! `a|b` is two 16-bit numbers in a word, and a pixel is `0xAARRGGBB`. A run is a stretch of a row
//! whose pixels are all opaque or all translucent. Clear pixels take neither memory nor time, and
//! opaque ones are drawn by copying.
//!
//! The tool compiles this file too, and sizes a pack's arena by running the engine's own decoder.

use crate::pack::{Frame, Record, Records, Sprite};

#[derive(Debug)]
pub struct Arena<'a> {
    words: &'a mut [u32],
    /// The words in use. While a sprite is decoded, those that find no room are counted too.
    len: usize,
    peak: usize,
}

impl<'a> Arena<'a> {
    pub fn new(words: &'a mut [u32]) -> Self {
        Self { words, len: 0, peak: 0 }
    }

    /// The words that a group of these `records` takes.
    #[allow(dead_code, reason = "only the tool and the tests write packs")]
    pub fn measure(records: &[u8], blends: bool) -> u32 {
        Arena::new(&mut []).add(0, Records::new(records), blends) as u32
    }

    /// The most words that have been in use.
    pub fn peak(&self) -> usize {
        self.peak
    }

    /// The pictures, end to end.
    pub fn words(&self) -> &[u32] {
        self.words.get(..self.len).unwrap_or_default()
    }

    /// Decodes the sprites among `records`, and gives the words that they take. Unless the screen
    /// `blends`, each pixel becomes opaque or clear. A sprite that finds no room is left out.
    pub fn add(&mut self, group: u32, records: Records, blends: bool) -> usize {
        let (mut palette, mut needed) = (&[][..], 0);
        for record in records {
            match record {
                Record::Palette(colors) => palette = colors,
                Record::Sprite(id, sprite) => {
                    let start = self.len;
                    self.add_picture(join(group, id), &sprite, palette, blends);
                    needed += self.len - start;
                    if self.len > self.words.len() {
                        self.len = start;
                    }
                }
                Record::Data(..) => {}
            }
        }
        self.peak = self.peak.max(self.len);
        needed
    }

    /// Removes the pictures of `group`, and closes the gaps.
    pub fn remove(&mut self, group: u16) {
        let mut start = 0;
        while let Some(&[length, name, ..]) = self.words.get(start..self.len) {
            let end = start + 1 + length as usize;
            if name as u16 == group {
                self.words.copy_within(end..self.len, start);
                self.len -= end - start;
            } else {
                start = end;
            }
        }
    }

    fn add_picture(&mut self, name: u32, sprite: &Sprite, palette: &[[u8; 4]], blends: bool) {
        let bounds = sprite.bounds;
        let picture = self.push(0);
        self.push(name);
        self.push(join(bounds.width, bounds.height));
        self.push(join(bounds.anchor[0], bounds.anchor[1]));
        for frame in sprite.frames() {
            let block = self.push(0);
            self.push(frame.angle);
            self.add_runs(&frame, palette, blends);
            self.end_block(block);
        }
        self.end_block(picture);
    }

    fn add_runs(&mut self, frame: &Frame, palette: &[[u8; 4]], blends: bool) {
        // The open run's block, and whether its pixels are opaque.
        let mut run = None;
        let (mut x, mut y) = (0, 0);
        while y < frame.height
            && let Some([red, green, blue, alpha]) = color(frame, y * frame.width + x, palette)
        {
            let alpha = if blends { alpha } else { alpha / 128 * 255 };
            if alpha == 0 {
                run = None;
            } else {
                let block = match run {
                    Some((block, opaque)) if x > 0 && opaque == (alpha == 255) => block,
                    _ => {
                        self.push(join(frame.x.wrapping_add(x), frame.y.wrapping_add(y)));
                        self.push(0)
                    }
                };
                self.push(u32::from_be_bytes([alpha, red, green, blue]));
                self.end_block(block);
                run = Some((block, alpha == 255));
            }
            (x, y) = if x + 1 < frame.width { (x + 1, y) } else { (0, y + 1) };
        }
    }

    /// Appends `word`, and returns its index.
    fn push(&mut self, word: u32) -> usize {
        self.set(self.len, word);
        self.len += 1;
        self.len - 1
    }

    /// Makes the block whose length is at index `block` reach to the last word pushed.
    fn end_block(&mut self, block: usize) {
        self.set(block, (self.len - block - 1) as u32);
    }

    fn set(&mut self, index: usize, word: u32) {
        if let Some(slot) = self.words.get_mut(index) {
            *slot = word;
        }
    }
}

/// The colour of a frame's pixel number `index`, or `None` if the frame is malformed.
fn color(frame: &Frame, index: u32, palette: &[[u8; 4]]) -> Option<[u8; 4]> {
    match frame.bits {
        32 => frame.pixels.as_chunks().0.get(index as usize).copied(),
        bits @ (1 | 2 | 4 | 8) => {
            let first_bit = index * bits;
            let byte = frame.pixels.get(first_bit as usize / 8)?;
            palette.get(usize::from(byte << (first_bit % 8) >> (8 - bits))).copied()
        }
        _ => None,
    }
}

fn join(low: u32, high: u32) -> u32 {
    low & 0xffff | high << 16
}
