use std::vec;
use std::vec::Vec;

use super::score::{Note, Track, wave};
use super::*;
use crate::pack::{Device, Heading, Writer};
use crate::testing::device;
use crate::{Canvas, Content, Controls, Game, Rng, Runtime, Tape};

const SECOND: usize = SAMPLE_RATE as usize;
const THEME: Sound = Sound::tune(0);
/// A second of 440 Hz, at a quarter of the full scale.
const A4: Note =
    Note { pitch: 2403, steps: 10, wave: 0, volume: 50, decay: 0, slide: 0, vibrato: 0 };

/// A step is a tenth of a second.
fn score(tracks: &[&[Note]]) -> Vec<u8> {
    let mut score = Vec::new();
    tracks.iter().for_each(|notes| Track::write(&mut score, SAMPLE_RATE as u16 / 10, notes));
    score
}

fn wav(rate: u32, bits: u8, data: &[u8]) -> Vec<u8> {
    let [rate, length] = [rate, data.len() as u32].map(u32::to_le_bytes);
    [&b"RIFF"[..], &[0; 20], &rate, &[0; 6], &[bits, 0], b"data", &length, data].concat()
}

fn listen(mixer: &mut Mixer, samples: usize) -> Vec<i32> {
    (0..samples).map(|_| mixer.sample().into()).collect()
}

fn as_effect(file: &[u8], samples: usize) -> Vec<i32> {
    let mut mixer = Mixer::new();
    mixer.play(THEME, file);
    listen(&mut mixer, samples)
}

fn as_music(file: &[u8], samples: usize) -> Vec<i32> {
    let mut mixer = Mixer::new();
    mixer.set_music(Some(THEME), file);
    listen(&mut mixer, samples)
}

fn peak(samples: &[i32]) -> i32 {
    samples.iter().map(|it| it.abs()).max().unwrap()
}

fn cycles(samples: &[i32]) -> usize {
    samples.array_windows().filter(|&&[a, b]| a < 0 && b >= 0).count()
}

fn largest_jump(samples: &[i32]) -> i32 {
    samples.array_windows().map(|[a, b]| (a - b).abs()).max().unwrap()
}

#[test]
fn each_wave_has_its_pitch_and_volume_and_no_offset() {
    for wave in [wave::TRIANGLE, wave::SQUARE, wave::SAW, wave::NOISE] {
        let samples = as_effect(&score(&[&[Note { wave, ..A4 }]]), SECOND);
        assert!(wave == wave::NOISE || cycles(&samples).abs_diff(440) <= 1, "wave {wave}");
        assert!((8000..=8192).contains(&peak(&samples)), "wave {wave}");
        let offset = samples.iter().sum::<i32>() / SECOND as i32;
        assert!(offset.abs() < if wave == wave::NOISE { 300 } else { 10 }, "wave {wave}");
    }
}

#[test]
fn a_note_decays_and_slides() {
    // Over the 375 ticks of a second, 4 in 2,048 come to a factor of 2.08.
    let samples = as_effect(&score(&[&[Note { decay: 4, slide: 4, ..A4 }]]), SECOND);
    let end = &samples[SECOND * 9 / 10..];
    assert!((4100..4300).contains(&peak(end)));
    assert!(cycles(end).abs_diff(88) <= 1);
}

#[test]
fn music_repeats_unless_it_has_an_end_and_an_effect_never_does() {
    let (round, once) = (score(&[&[A4]]), score(&[&[A4, Note::default()]]));
    assert!(peak(&as_music(&round, 3 * SECOND)[2 * SECOND..]) > 8000);
    assert_eq!(peak(&as_music(&once, 3 * SECOND)[SECOND..]), 0);
    assert_eq!(peak(&as_effect(&round, 3 * SECOND)[SECOND..]), 0);
}

#[test]
fn neither_a_new_note_nor_a_stop_clicks() {
    let low = Note { pitch: 300, steps: 1, ..A4 };
    let file = score(&[&[low, Note { volume: 0, ..low }, low]]);
    let mut mixer = Mixer::new();
    mixer.set_music(Some(THEME), &file);
    let mut samples = listen(&mut mixer, SECOND / 4 + 100);
    assert!(samples.last().unwrap().abs() > 4000);
    mixer.set_music(None, &[]);
    samples.extend(listen(&mut mixer, SECOND / 10));
    assert!(largest_jump(&samples) < 250);
    assert_eq!(samples.last(), Some(&0));
}

#[test]
fn a_recording_of_either_depth_is_brought_to_the_rate_of_the_mixer() {
    let half = SAMPLE_RATE / 2;
    for file in [wav(half, 8, &[128, 132, 124]), wav(half, 16, &[0, 0, 0, 4, 0, 252])] {
        assert_eq!(as_effect(&file, 6), [0, 512, 1024, 0, -1024, -512]);
        assert_eq!(as_music(&file, 9)[6..], [0, 512, 1024]);
    }
}

#[test]
fn a_full_pool_gives_up_its_oldest_effect_and_never_the_music() {
    let level = |value: i16| wav(1, 16, &value.to_le_bytes().repeat(9));
    let files = [1, 2, 4, 8, 16, 32, 64, 128].map(level);
    let mut mixer = Mixer::new();
    mixer.set_music(Some(THEME), &files[0]);
    for (id, file) in (1..).zip(&files[1..]) {
        mixer.play(Sound::sampled(id), file);
        listen(&mut mixer, 10);
    }
    assert_eq!(mixer.sample(), 255 - 2);
}

#[test]
fn an_effect_is_not_doubled_at_once_and_a_loud_sum_does_not_wrap() {
    let file = wav(1, 16, &20_000_i16.to_le_bytes().repeat(9));
    let mut mixer = Mixer::new();
    for expected in [20_000, 20_000, i16::MAX] {
        mixer.play(THEME, &file);
        assert_eq!(mixer.sample(), expected);
        listen(&mut mixer, SECOND / 20);
    }
}

#[test]
fn damaged_sounds_never_crash() {
    let mut rng = Rng::new(3);
    let loudest = Note { pitch: u16::MAX, volume: 255, slide: -128, vibrato: 255, ..A4 };
    let good = [score(&[&[loudest, A4], &[], &[A4]]), wav(8000, 16, &[0, 128, 255, 127, 0, 128])];
    for round in 0..2000 {
        let mut file = good[round % 2].clone();
        for _ in 0..rng.range(0..12) {
            let at = rng.range(0..file.len() as i32) as usize;
            file[at] = [0, 127, 255, rng.bits() as u8][rng.range(0..4) as usize];
        }
        file.truncate(rng.range(0..4 * file.len() as i32) as usize);
        as_music(&file, 400);
    }
}

/// Starts with no music, and names its theme in every step.
struct Band;

impl Game for Band {
    const STAMP: u32 = 0;
    const STATE_BYTES: usize = 1;

    fn start(context: &mut Context) -> Self {
        context.music(None);
        Self
    }

    fn step(&mut self, context: &mut Context) {
        context.music(Some(THEME));
    }

    fn draw(&self, _: &mut Canvas, _: &Context) {}

    fn state(&mut self, _: &mut Tape, context: &mut Context) {
        context.play(Sound::tune(99));
    }
}

/// A second of the band, with `between` called before each frame.
fn concert(abilities: u32, between: impl Fn(&mut Runtime<Band>)) -> Vec<i32> {
    let mut group = Writer::<Vec<u8>>::default();
    group.data(0, &score(&[&[Note { decay: 4, ..A4 }]]));
    let pack = Writer::pack(
        0,
        &Device { abilities, ..device(8, 8) },
        [],
        &[(Heading { id: 0, is_scene: false }, 0, group.into_bytes())],
    );
    let content = Content::open::<Band>(&pack).unwrap();
    let mut memory = vec![0; content.words_needed()];
    let mut runtime = Runtime::start(content, &mut memory).unwrap();
    let mut heard = vec![[0; 2]; SECOND];
    for samples in heard.chunks_mut(SECOND / 25) {
        between(&mut runtime);
        runtime.frame(40_000, &Controls::default());
        runtime.mix(samples);
    }
    heard.iter().map(|&[left, _]| left.into()).collect()
}

#[test]
fn music_goes_on_through_every_step_and_every_save_state() {
    let undisturbed = as_music(&score(&[&[Note { decay: 4, ..A4 }]]), SECOND);
    let reload = |runtime: &mut Runtime<Band>| {
        let mut state = [0; Runtime::<Band>::STATE_BYTES];
        assert!(runtime.save_state(&mut state));
        runtime.load_state(&state).unwrap();
    };
    assert!(concert(ability::SOUND, |_| {}) == undisturbed);
    assert!(concert(ability::SOUND, reload) == undisturbed);
}

#[test]
fn a_device_without_sound_is_silent() {
    assert_eq!(peak(&concert(0, |_| {})), 0);
}
