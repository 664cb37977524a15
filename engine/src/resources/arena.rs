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

use core::iter;

use crate::Point;
use crate::pack::{Frame, Sprite};

#[derive(Debug)]
pub(super) struct Arena<'a> {
    words: &'a mut [u32],
    /// The words in use. Those past the end of `words` are counted but not kept, which is how an
    /// empty arena measures a pack.
    len: usize,
    peak: usize,
}

/// A decoded sprite.
pub(super) struct Picture<'a> {
    pub group: u16,
    pub id: u16,
    pub size: Point,
    pub anchor: Point,
    frames: &'a [u32],
}

/// Neighbouring pixels of one row that are all opaque or all translucent.
pub(crate) struct Run<'a> {
    /// The first pixel, from the top left corner of the sprite's box.
    pub start: Point,
    pub pixels: &'a [u32],
}

impl<'a> Arena<'a> {
    pub fn new(words: &'a mut [u32]) -> Self {
        Self { words, len: 0, peak: 0 }
    }

    /// The most words that have been in use.
    pub fn peak(&self) -> usize {
        self.peak
    }

    pub fn pictures(&self) -> impl Iterator<Item = Picture<'_>> {
        blocks(self.words.get(..self.len).unwrap_or_default()).map_while(|block| {
            let (&[name, size, anchor], frames) = block.split_first_chunk()?;
            let (group, id) = (name as u16, (name >> 16) as u16);
            Some(Picture { group, id, size: split(size), anchor: split(anchor), frames })
        })
    }

    /// Decodes `sprite`. Unless the screen `blends`, each pixel becomes opaque or clear.
    pub fn add(&mut self, group: u32, id: u32, sprite: &Sprite, palette: &[[u8; 4]], blends: bool) {
        let bounds = sprite.bounds;
        let picture = self.push(0);
        self.push(join(group, id));
        self.push(join(bounds.width, bounds.height));
        self.push(join(bounds.anchor[0], bounds.anchor[1]));
        for frame in sprite.frames() {
            let block = self.push(0);
            self.push(frame.angle);
            self.add_runs(&frame, palette, blends);
            self.end_block(block);
        }
        self.end_block(picture);
        self.peak = self.peak.max(self.len);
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

impl<'a> Picture<'a> {
    /// The angle of the view that is nearest to `facing`, and whether it has to be mirrored.
    pub fn view(&self, facing: u16) -> (u32, bool) {
        let mut nearest = (u32::MAX, 0, false);
        for mirrored in [false, true] {
            for angle in blocks(self.frames).filter_map(|frame| frame.first().copied()) {
                let shown = if mirrored { 360 - angle % 360 } else { angle % 360 };
                let apart = shown.abs_diff(facing.into());
                let apart = apart.min(360 - apart);
                if apart < nearest.0 {
                    nearest = (apart, angle, mirrored);
                }
            }
        }
        (nearest.1, nearest.2)
    }

    /// The runs of a view's frame, whose number wraps around. `None` if there are no frames.
    pub fn runs(&self, angle: u32, frame: i32) -> Option<impl Iterator<Item = Run<'a>> + use<'a>> {
        let frames = || blocks(self.frames).filter_map(|frame| frame.strip_prefix(&[angle]));
        let frame = frame.checked_rem_euclid(frames().count() as i32)?;
        let mut words = frames().nth(frame as usize)?;
        Some(iter::from_fn(move || {
            Some(Run { start: split(*words.split_off_first()?), pixels: take_block(&mut words)? })
        }))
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

fn take_block<'a>(words: &mut &'a [u32]) -> Option<&'a [u32]> {
    let (&length, rest) = words.split_first()?;
    let (block, rest) = rest.split_at_checked(length as usize)?;
    *words = rest;
    Some(block)
}

fn blocks(mut words: &[u32]) -> impl Iterator<Item = &[u32]> {
    iter::from_fn(move || take_block(&mut words))
}

fn join(low: u32, high: u32) -> u32 {
    low & 0xffff | high << 16
}

fn split(word: u32) -> Point {
    Point::new((word & 0xffff) as i32, (word >> 16) as i32)
}
