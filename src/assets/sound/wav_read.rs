//! Reads WAV files as real tools write them, which is not always as the format says.

use std::slice::Chunks;

use super::signal::{Block, Decoder, Depth, Signal};
use super::speakers;

pub const TAG_INTEGER: u16 = 1;
pub const TAG_FLOAT: u16 = 3;
pub const TAG_EXTENSIBLE: u16 = 0xFFFE;
/// The length given by a writer that can't go back to fill it in.
const UNKNOWN_LENGTH: u32 = u32::MAX;
const BLOCK_FRAMES: usize = 4096;

pub struct Reader<'a> {
    signal: Signal,
    blocks: Chunks<'a, u8>,
    /// The bytes that a sample takes up.
    width: usize,
    /// How many of those come before its value.
    padding: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, String> {
        if file.get(8..12) != Some(b"WAVE") {
            return Err("it is a RIFF file, but not WAV".into());
        }
        let (signal, width) = read_format(chunk(file, "fmt ")?)?;
        let data = chunk(file, "data")?;
        let frame = width * signal.channels();
        let data = &data[..data.len() - data.len() % frame];
        signal.check_length((data.len() / frame) as u64)?;
        let spare = width - usize::from(signal.depth.bits() / 8);
        let padding = if spare == 1 && width == 4 && is_padded_above(data) { 0 } else { spare };
        Ok(Self { signal, blocks: data.chunks(BLOCK_FRAMES * frame), width, padding })
    }

    fn sample(&self, bytes: &[u8]) -> f64 {
        let length = usize::from(self.signal.depth.bits() / 8);
        let mut word = [0; 8];
        word[8 - length..].copy_from_slice(&bytes[self.padding..][..length]);
        let word = u64::from_le_bytes(word);
        match self.signal.depth {
            Depth::Integer(8) => (word >> 56) as f64 / 128.0 - 1.0,
            Depth::Integer(_) => word.cast_signed() as f64 / -(i64::MIN as f64),
            Depth::Float => f32::from_bits((word >> 32) as u32).into(),
            Depth::Double => f64::from_bits(word),
        }
    }
}

impl Decoder for Reader<'_> {
    fn signal(&self) -> &Signal {
        &self.signal
    }

    fn next_block(&mut self) -> Result<Option<Block>, String> {
        let Some(bytes) = self.blocks.next() else { return Ok(None) };
        let frames = bytes.chunks(self.width * self.signal.channels());
        let channel = |n| frames.clone().map(|it| self.sample(&it[n * self.width..])).collect();
        let block: Block = (0..self.signal.channels()).map(channel).collect();
        if block.iter().flatten().any(|&sample| !(sample as f32).is_finite()) {
            return Err("it has samples that are not finite numbers".into());
        }
        Ok(Some(block))
    }
}

/// The body of the first chunk called `name`. The file's own length is often wrong, and ignored.
fn chunk<'a>(file: &'a [u8], name: &str) -> Result<&'a [u8], String> {
    let mut rest = &file[12..];
    while let Some((header, body)) = rest.split_first_chunk::<8>() {
        let length = u32_at(header, 4);
        if header.starts_with(name.as_bytes()) {
            let length = if length == UNKNOWN_LENGTH { body.len() } else { length as usize };
            return body.get(..length).ok_or_else(|| "it is cut short".into());
        }
        let padded = length.saturating_add(length % 2);
        rest = body.get(padded as usize..).unwrap_or_default();
    }
    Err(format!("it has no `{}` chunk", name.trim_end()))
}

/// The signal, and the bytes that each of its samples takes up.
fn read_format(format: &[u8]) -> Result<(Signal, usize), String> {
    let damaged = || "its `fmt` chunk is damaged".to_string();
    let (tag, valid_bits, mask) = match format.len() {
        16.. if u16_at(format, 0) != TAG_EXTENSIBLE => (u16_at(format, 0), 0, 0),
        40.. => (u16_at(format, 24), u16_at(format, 18), u32_at(format, 20)),
        _ => return Err(damaged()),
    };
    let (channels, rate) = (usize::from(u16_at(format, 2)), u32_at(format, 4));
    Signal::check_header(rate, channels)?;
    let bits = if valid_bits == 0 { u16_at(format, 14) } else { valid_bits };
    let depth = match (tag, bits) {
        (TAG_INTEGER, 1..=32) => Depth::Integer(bits.next_multiple_of(8)),
        (TAG_FLOAT, 32) => Depth::Float,
        (TAG_FLOAT, 64) => Depth::Double,
        (TAG_INTEGER | TAG_FLOAT, _) => return Err(format!("its samples have {bits} bits")),
        _ => return Err(format!("it is compressed (WAV format {tag:#06x}), not PCM or float")),
    };
    let frame = usize::from(u16_at(format, 12));
    let width = frame / channels;
    if frame % channels != 0 || !(usize::from(depth.bits() / 8)..=8).contains(&width) {
        return Err(damaged());
    }
    Ok((Signal { rate, speakers: speakers::of_wav(channels, mask), depth }, width))
}

/// Whether 24-bit samples lie in the low bytes of four, as ALSA records them. The format puts them
/// in the high bytes, over a zero. The headers are alike, so only the samples tell.
fn is_padded_above(data: &[u8]) -> bool {
    let samples = data.as_chunks::<4>().0;
    samples.iter().any(|it| it[0] != 0) && samples.iter().all(|it| matches!(it[3], 0 | 0xFF))
}

fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from(u16_at(bytes, at)) | u32::from(u16_at(bytes, at + 2)) << 16
}
