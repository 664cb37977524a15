//! Writes the plainest WAV file that can hold a signal.

use super::signal::{Block, Depth, Encoder, Signal};
use super::wav_read::{TAG_EXTENSIBLE, TAG_FLOAT, TAG_INTEGER};

/// Follows the tag, to make the GUID by which an extensible file names its encoding.
const GUID_TAIL: &[u8; 14] = b"\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";

pub struct Writer {
    signal: Signal,
    data: Vec<u8>,
}

impl Writer {
    pub fn new(signal: Signal) -> Self {
        Self { signal, data: Vec::new() }
    }

    fn write(&mut self, sample: f64) {
        match self.signal.depth {
            Depth::Integer(bits) => {
                let scale = f64::from(1u32 << (bits - 1));
                let value = (sample * scale).round().clamp(-scale, scale - 1.0) as i32;
                let stored = if bits == 8 { value + 128 } else { value };
                self.data.extend_from_slice(&stored.to_le_bytes()[..usize::from(bits / 8)]);
            }
            Depth::Float => self.data.extend((sample as f32).to_le_bytes()),
            Depth::Double => self.data.extend(sample.to_le_bytes()),
        }
    }

    /// The chunks that describe the data.
    fn description(&self) -> Vec<u8> {
        let Signal { rate, ref speakers, depth } = self.signal;
        let (channels, bits) = (speakers.len() as u16, depth.bits());
        let frame = channels * bits / 8;
        let tag = if matches!(depth, Depth::Integer(_)) { TAG_INTEGER } else { TAG_FLOAT };
        let surround = channels > 2;

        let mut format = Vec::new();
        format.extend(if surround { TAG_EXTENSIBLE } else { tag }.to_le_bytes());
        format.extend(channels.to_le_bytes());
        format.extend(rate.to_le_bytes());
        format.extend((rate * u32::from(frame)).to_le_bytes());
        format.extend(frame.to_le_bytes());
        format.extend(bits.to_le_bytes());
        if surround {
            let mask = speakers.iter().sum::<u32>().to_le_bytes();
            let extension =
                [&bits.to_le_bytes()[..], &mask, &tag.to_le_bytes(), GUID_TAIL].concat();
            format.extend((extension.len() as u16).to_le_bytes());
            format.extend(extension);
        } else if tag == TAG_FLOAT {
            format.extend(0u16.to_le_bytes());
        }

        let mut chunks = [header(b"fmt ", format.len()), format].concat();
        if tag == TAG_FLOAT {
            chunks.extend(header(b"fact", 4));
            chunks.extend((self.data.len() as u32 / u32::from(frame)).to_le_bytes());
        }
        chunks
    }
}

impl Encoder for Writer {
    fn push(&mut self, block: &Block) -> Result<(), String> {
        for frame in 0..block[0].len() {
            block.iter().for_each(|channel| self.write(channel[frame]));
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<Vec<u8>, String> {
        let start =
            [b"WAVE".to_vec(), self.description(), header(b"data", self.data.len())].concat();
        let mut file = self.data;
        file.resize(file.len().next_multiple_of(2), 0);
        let riff = header(b"RIFF", start.len() + file.len());
        file.splice(..0, [riff, start].concat());
        Ok(file)
    }
}

fn header(name: &[u8; 4], length: usize) -> Vec<u8> {
    [*name, (length as u32).to_le_bytes()].concat()
}
