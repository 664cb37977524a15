//! From a musician's units to the synthesiser's.

use std::ops::RangeInclusive;

use super::{Parsed, number};
use crate::diagnostic::Place;
use crate::score::{Note, SAMPLE_RATE, TICK, wave};

/// From c0 to b8, as MIDI numbers them.
pub const KEYS: RangeInclusive<i32> = 12..=119;

/// How a track sounds until it says otherwise.
pub const PLAIN: Note =
    Note { pitch: 0, steps: 1, wave: wave::SQUARE, volume: 30, decay: 0, slide: 0, vibrato: 0 };

pub const WAVES: [(&str, u8); 4] = [
    ("triangle", wave::TRIANGLE),
    ("square", wave::SQUARE),
    ("saw", wave::SAW),
    ("noise", wave::NOISE),
];

/// A change to the notes that follow.
#[derive(Clone, Copy)]
pub enum Setting {
    Wave(u8),
    Volume(u8),
    Decay(u8),
    Slide(i8),
    Vibrato(u8),
}

impl Setting {
    /// Reads a `word` that is `name=value`.
    pub fn read(word: &Place, name: &str, value: &str) -> Parsed<Self> {
        let value = |range| number(word, value, range).map(f64::from);
        let tick = f64::from(TICK) / f64::from(SAMPLE_RATE);
        let share = |octaves: f64| ((octaves.exp2() - 1.0) * f64::from(Note::UNIT)).round();
        Ok(match name {
            "volume" => Self::Volume(value(0..=100)? as u8),
            "decay" => Self::Decay(match value(0..=4000)? {
                0.0 => 0,
                millis => -share(-1000.0 * tick / millis) as u8,
            }),
            "slide" => Self::Slide(share(value(-32..=32)? * tick) as i8),
            "vibrato" => Self::Vibrato(share(value(0..=200)? / 1200.0) as u8),
            _ => {
                let error = word.error(format!("there is no setting `{name}`"));
                return Err(error.suggest(name, ["volume", "decay", "slide", "vibrato"]));
            }
        })
    }

    pub fn apply(self, note: &mut Note) {
        match self {
            // A wave begins an instrument, so nothing of the one before is left over.
            Self::Wave(wave) => *note = Note { wave, ..PLAIN },
            Self::Volume(volume) => note.volume = volume,
            Self::Decay(decay) => note.decay = decay,
            Self::Slide(slide) => note.slide = slide,
            Self::Vibrato(vibrato) => note.vibrato = vibrato,
        }
    }
}

/// The key that is called `name`, such as `c4`, `f#5` or `bb2`.
pub fn key(name: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.checked_sub(b'a')?))?;
    Some(12 * (char::from(octave).to_digit(10)? as i32 + 1) + semitone + accidental)
}

/// In equal temperament, with a4 at 440 Hz.
pub fn pitch(key: i32) -> u16 {
    let hertz = 440.0 * (f64::from(key - 69) / 12.0).exp2();
    (hertz * f64::from(Note::PITCH_UNIT) / f64::from(SAMPLE_RATE)).round() as u16
}
