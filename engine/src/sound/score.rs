//! A score: what the tool makes of a tune, and what the synthesiser plays.
//!
//! This file is the whole format, and the tool compiles it too. All that needs a logarithm or a
//! table is worked out there, so that the smallest builds carry neither.
//!
//! ```text
//! score = track*
//! track = count:u16le step:u16le note×count
//! note  = pitch:u16le steps wave volume decay slide:i8 vibrato
//! ```
//!
//! Repeats are written out, because the package's zip finds them again.

/// The samples a second that the engine mixes.
pub const SAMPLE_RATE: u32 = 24_000;

/// The most tracks in a score.
pub const MAX_TRACKS: usize = 4;

/// The samples from one change of a note's loudness and pitch to the next.
pub const TICK: u32 = 64;

/// The values of [`Note::wave`], from the softest to the harshest.
pub mod wave {
    /// Like a flute, or a bass.
    pub const TRIANGLE: u8 = 0;
    /// Hollow, like a clarinet.
    pub const SQUARE: u8 = 1;
    /// Bright, like brass.
    pub const SAW: u8 = 2;
    /// A rumble at a low pitch, and a hiss at a high one.
    pub const NOISE: u8 = 3;
}

/// A note with all that says how it sounds, so that nothing carries over to the next one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// The cycles in [`PITCH_UNIT`](Self::PITCH_UNIT) samples.
    pub pitch: u16,
    /// Its length. A note of no steps ends its track, which then does not repeat.
    pub steps: u8,
    /// One of [`wave`].
    pub wave: u8,
    /// Its peak, in 200ths of the full scale; 0 for a rest.
    pub volume: u8,
    /// The share of its loudness that it loses each [`TICK`], over [`UNIT`](Self::UNIT).
    pub decay: u8,
    /// The share of its pitch that it gains each [`TICK`], likewise.
    pub slide: i8,
    /// The share by which its pitch wavers to either side, likewise.
    pub vibrato: u8,
}

impl Note {
    /// See [`pitch`](Self::pitch).
    pub const PITCH_UNIT: u32 = 1 << 17;
    /// The whole that a note's shares are parts of.
    pub const UNIT: i32 = 2048;

    /// Reads a note.
    pub const fn from_bytes(bytes: [u8; 8]) -> Self {
        let [low, high, steps, wave, volume, decay, slide, vibrato] = bytes;
        let pitch = u16::from_le_bytes([low, high]);
        Self { pitch, steps, wave, volume, decay, slide: slide as i8, vibrato }
    }

    const fn to_bytes(self) -> [u8; 8] {
        let Self { pitch, steps, wave, volume, decay, slide, vibrato } = self;
        let [low, high] = pitch.to_le_bytes();
        [low, high, steps, wave, volume, decay, slide as u8, vibrato]
    }
}

/// The notes of one voice.
#[derive(Clone, Copy, Debug)]
pub struct Track<'a> {
    /// The samples in a step.
    pub step: u16,
    /// Each is for [`Note::from_bytes`].
    pub notes: &'a [[u8; 8]],
}

impl<'a> Track<'a> {
    /// The most notes in a track. No score can then begin as a WAV file does.
    pub const MAX_NOTES: usize = 10_000;

    /// Takes the first track off `score`.
    pub fn take(score: &mut &'a [u8]) -> Option<Self> {
        let (&[a, b, c, d], rest) = score.split_first_chunk()?;
        let (notes, rest) = rest.split_at_checked(usize::from(u16::from_le_bytes([a, b])) * 8)?;
        *score = rest;
        Some(Self { step: u16::from_le_bytes([c, d]), notes: notes.as_chunks().0 })
    }

    /// Adds a track of up to [`MAX_NOTES`](Self::MAX_NOTES) to `score`.
    pub fn write(score: &mut impl Extend<u8>, step: u16, notes: &[Note]) {
        score.extend([notes.len() as u16, step].into_iter().flat_map(u16::to_le_bytes));
        score.extend(notes.iter().flat_map(|note| note.to_bytes()));
    }
}
