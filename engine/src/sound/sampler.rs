//! Plays a WAV file in place, at the mixer's rate.
//!
//! The tool writes every sound of a pack in one way: a header of 44 bytes, and one channel of 8 or
//! 16 bits. No other kind of WAV file is read.

use super::score::SAMPLE_RATE;

/// Where the header holds each of its fields.
const RATE: usize = 24;
const BITS: usize = 34;
const LENGTH: usize = 40;
const HEADER_LEN: usize = 44;

/// The samples of a file.
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    data: &'a [u8],
    is_16_bit: bool,
    rate: u32,
    repeats: bool,
    index: usize,
    /// How far it is on the way to the next sample, of [`SAMPLE_RATE`].
    between: u32,
}

impl<'a> Sampler<'a> {
    /// Takes all of `file`, if it is a WAV file.
    pub fn take(file: &mut &'a [u8], repeats: bool) -> Option<Self> {
        let (header, data) = file.split_first_chunk::<HEADER_LEN>()?;
        if !header.starts_with(b"RIFF") {
            return None;
        }
        *file = &[];
        let field = |at: usize| header[at..].first_chunk().copied().map(u32::from_le_bytes);
        Some(Self {
            data: data.get(..field(LENGTH)? as usize)?,
            is_16_bit: header[BITS] == 16,
            rate: field(RATE)?.clamp(1, SAMPLE_RATE),
            repeats,
            index: 0,
            between: 0,
        })
    }

    fn sample(&self, index: usize) -> Option<i32> {
        Some(if self.is_16_bit {
            i16::from_le_bytes(*self.data.as_chunks().0.get(index)?).into()
        } else {
            (i32::from(*self.data.get(index)?) - 128) << 8
        })
    }
}

impl Iterator for Sampler<'_> {
    type Item = i32;

    fn next(&mut self) -> Option<i32> {
        let from = self.sample(self.index)?;
        let next =
            if self.repeats && self.sample(self.index + 1).is_none() { 0 } else { self.index + 1 };
        let rise = self.sample(next).unwrap_or(0) - from;
        let sample = from + rise * self.between as i32 / SAMPLE_RATE as i32;
        self.between += self.rate;
        if self.between >= SAMPLE_RATE {
            (self.index, self.between) = (next, self.between - SAMPLE_RATE);
        }
        Some(sample)
    }
}
