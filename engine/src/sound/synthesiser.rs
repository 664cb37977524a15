//! Plays one track of a score.

use super::score::{Note, SAMPLE_RATE, TICK, Track, wave};
use crate::Rng;

/// The height of a wave.
const PEAK: i32 = 1 << 14;
/// The samples over which a note swells and dies away, so that neither end clicks.
const RAMP: u32 = 64;
/// Six wavers a second, as a phase for each sample.
const VIBRATO_RATE: u32 = u32::MAX / SAMPLE_RATE * 6;

/// The samples of a track. A phase is a whole cycle at 2³².
#[derive(Clone, Debug)]
pub struct Synthesiser<'a> {
    track: Track<'a>,
    repeats: bool,
    next_note: usize,
    note: Note,
    /// The samples of the note that were played, and that are still to come.
    played: u32,
    left: u32,
    /// The note's pitch and volume as they are by now, with 8 and 15 more bits.
    pitch: i32,
    volume: i32,
    phase: u32,
    noise: i32,
    rng: Rng,
}

impl<'a> Synthesiser<'a> {
    /// Takes the first track off `score`.
    pub fn take(score: &mut &'a [u8], repeats: bool) -> Option<Self> {
        Some(Self {
            track: Track::take(score)?,
            repeats,
            next_note: 0,
            note: Note::default(),
            played: 0,
            left: 0,
            pitch: 0,
            volume: 0,
            phase: 0,
            noise: 0,
            rng: Rng::new(1),
        })
    }

    fn strike(&mut self) -> Option<()> {
        if self.repeats && self.next_note == self.track.notes.len() {
            self.next_note = 0;
        }
        self.note = Note::from_bytes(*self.track.notes.get(self.next_note)?);
        self.next_note += 1;
        (self.played, self.left) = (0, u32::from(self.note.steps) * u32::from(self.track.step));
        self.pitch = i32::from(self.note.pitch) << 8;
        self.volume = i32::from(self.note.volume) << 15;
        Some(())
    }

    /// Moves on by a sample, and returns the height of the wave there.
    fn oscillate(&mut self) -> i32 {
        let waver = triangle(self.played.wrapping_mul(VIBRATO_RATE)) * i32::from(self.note.vibrato);
        let pitch = self.pitch + self.pitch / Note::UNIT * (waver / PEAK);
        let before = self.phase;
        self.phase = before.wrapping_add((pitch as u32) << 7);
        // Upright edges would alias at this rate, so the square and the saw have steep slopes.
        match self.note.wave {
            wave::TRIANGLE => triangle(self.phase),
            wave::SQUARE => (triangle(self.phase) * 5).clamp(-PEAK, PEAK),
            wave::SAW => {
                let along = (self.phase >> 17) as i32;
                (along * 8).min((2 * PEAK - along) * 8 / 7) - PEAK
            }
            _ => {
                let is_next_quarter = (before ^ self.phase) >> 30 != 0;
                if is_next_quarter {
                    self.noise = self.rng.bits() as i32 >> 17;
                }
                self.noise
            }
        }
    }
}

impl Iterator for Synthesiser<'_> {
    type Item = i32;

    fn next(&mut self) -> Option<i32> {
        if self.left == 0 {
            self.strike()?;
        }
        self.left = self.left.checked_sub(1)?;
        self.played += 1;
        if self.played.is_multiple_of(TICK) {
            self.volume -= self.volume * i32::from(self.note.decay) / Note::UNIT;
            self.pitch += self.pitch * i32::from(self.note.slide) / Note::UNIT;
            self.pitch = self.pitch.min(i32::from(u16::MAX) << 8);
        }
        let ramp = self.played.min(self.left).min(RAMP) as i32;
        let gain = (self.volume >> 8) * ramp / RAMP as i32;
        Some(self.oscillate() * gain / (100 << 7))
    }
}

fn triangle(phase: u32) -> i32 {
    (phase as i32 >> 16).abs() - PEAK
}
