//! The pool of voices: who gets one, and their sum.

use super::Sound;
#[cfg(feature = "samples")]
use super::sampler::Sampler;
use super::score::{MAX_TRACKS, SAMPLE_RATE};
#[cfg(feature = "synthesiser")]
use super::synthesiser::Synthesiser;

/// The first voices are the music's, so no effect can cut it off.
const MUSIC_VOICES: usize = MAX_TRACKS;
const EFFECT_VOICES: usize = 6;

/// The samples for which an effect is not started again. A frontend that runs ahead takes each
/// step several times.
const ECHO: u32 = SAMPLE_RATE / 15;

#[derive(Clone, Debug)]
pub struct Mixer<'a> {
    voices: [Voice<'a>; MUSIC_VOICES + EFFECT_VOICES],
    music: Option<Sound>,
}

impl<'a> Mixer<'a> {
    pub const fn new() -> Self {
        Self { voices: [Voice::FREE; _], music: None }
    }

    /// Each track of `file` takes a free voice, or else the one that has played for longest.
    pub fn play(&mut self, sound: Sound, mut file: &'a [u8]) {
        let voices = &mut self.voices[MUSIC_VOICES..];
        if voices.iter().any(|voice| voice.sound == Some(sound) && voice.age < ECHO) {
            return;
        }
        while let Some(source) = Source::take(&mut file, false) {
            let oldest = voices.iter_mut().reduce(|a, b| if b.age > a.age { b } else { a });
            if let Some(voice) = oldest {
                voice.switch(Some(source));
                (voice.sound, voice.age) = (Some(sound), 0);
            }
        }
    }

    pub fn music(&self) -> Option<Sound> {
        self.music
    }

    pub fn set_music(&mut self, music: Option<Sound>, mut file: &'a [u8]) {
        self.music = music;
        for voice in &mut self.voices[..MUSIC_VOICES] {
            voice.switch(Source::take(&mut file, true));
        }
    }

    /// The next sample of all voices together.
    pub fn sample(&mut self) -> i16 {
        let sum: i32 = self.voices.iter_mut().map(Voice::sample).sum();
        sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}

#[derive(Clone, Debug)]
struct Voice<'a> {
    source: Option<Source<'a>>,
    /// The effect that it was last given, and the samples since then. A free voice is the oldest.
    sound: Option<Sound>,
    age: u32,
    last: i32,
    /// Where the source before was cut off. It dies away, because a jump to zero would click.
    tail: i32,
}

impl<'a> Voice<'a> {
    const FREE: Self = Self { source: None, sound: None, age: u32::MAX, last: 0, tail: 0 };

    fn switch(&mut self, source: Option<Source<'a>>) {
        (self.source, self.tail) = (source, self.last);
    }

    fn sample(&mut self) -> i32 {
        let sample = self.source.as_mut().and_then(Source::next);
        self.age = self.age.saturating_add(1);
        if sample.is_none() {
            (self.source, self.tail, self.age) = (None, self.last, u32::MAX);
        }
        self.tail = self.tail.clamp(i16::MIN.into(), i16::MAX.into()) * 63 / 64;
        self.last = sample.unwrap_or(0) + self.tail;
        self.last
    }
}

#[derive(Clone, Debug)]
enum Source<'a> {
    #[cfg(feature = "samples")]
    Sampler(Sampler<'a>),
    #[cfg(feature = "synthesiser")]
    Synthesiser(Synthesiser<'a>),
}

impl<'a> Source<'a> {
    /// Takes what one voice plays off `file`.
    fn take(file: &mut &'a [u8], repeats: bool) -> Option<Self> {
        #[cfg(feature = "samples")]
        if let Some(sampler) = Sampler::take(file, repeats) {
            return Some(Self::Sampler(sampler));
        }
        #[cfg(feature = "synthesiser")]
        if let Some(synthesiser) = Synthesiser::take(file, repeats) {
            return Some(Self::Synthesiser(synthesiser));
        }
        None
    }

    fn next(&mut self) -> Option<i32> {
        match self {
            #[cfg(feature = "samples")]
            Self::Sampler(sampler) => sampler.next(),
            #[cfg(feature = "synthesiser")]
            Self::Synthesiser(synthesiser) => synthesiser.next(),
        }
    }
}
