//! Counts the work of a game's frames, so that its speed is the same on every run and machine.

mod meter;
mod module;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::emulator::MOST_FRAMES_A_RUN;
use super::handset::Handset;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Held, Recording};
use crate::package::File;
use module::Module;

const FRAMES_A_STEP: u32 = 2;
const STEPS_A_SECOND: u64 = 30;
/// How many frames are drawn, of all the recordings together. Every step is taken.
const SAMPLES: u32 = 60;
/// One frame in so many may be slower than the one that counts.
const OUTLIERS: usize = 20;
/// The mean of the probe's two rounds, in wasm and in bytecode alike. A test holds it against them.
const INSTRUCTIONS_A_POINT: f64 = 5_100_000.0;

/// What runs the instructions that are counted.
#[derive(Clone, Copy, Hash)]
pub enum Processor {
    Wasm,
    Jvm,
}

/// The instructions a second of a device with this `perf`.
pub fn rate(perf: f64) -> u64 {
    (perf * INSTRUCTIONS_A_POINT) as u64
}

/// The instructions of one frame.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Work {
    /// Of one step and its sound. These come at their own pace, however few frames are drawn.
    pub step: u64,
    pub picture: u64,
}

impl Work {
    pub fn total(self) -> u64 {
        self.step + self.picture
    }

    /// How many such frames there are in a second of so many instructions.
    pub fn fps(self, rate: u64) -> u64 {
        rate.saturating_sub(STEPS_A_SECOND * self.step) / self.picture.max(1)
    }

    /// The most that its total may be, with the same step, for so many frames in that second.
    pub fn limit(self, rate: u64, fps: u64) -> u64 {
        self.step + rate.saturating_sub(STEPS_A_SECOND * self.step) / fps
    }
}

/// The work of the frames that were drawn, in their order. There is at least one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Frames(pub Vec<Work>);

impl Frames {
    /// The place of the slowest frame in twenty.
    pub fn slow_one(&self) -> usize {
        let mut places = Vec::from_iter(0..self.0.len());
        places.sort_by_key(|&it| std::cmp::Reverse(self.0[it].total()));
        places[places.len() / OUTLIERS]
    }
}

/// A running game whose instructions are counted. An error says how it stopped.
pub(super) trait Counted {
    /// Lets up to [`MOST_FRAMES_A_RUN`] frames pass, with no picture and no sound.
    fn advance(&mut self, held: Held, frames: u32) -> Result<u64, String>;

    /// Draws the picture, and makes one step's sound. `None` if the game has quit.
    fn present(&mut self, held: Held) -> Result<Option<Work>, String>;
}

/// Has the game in `files` play the `recordings`.
pub fn frames(
    processor: Processor,
    files: &[File],
    recordings: &[(String, Recording)],
) -> Result<Frames> {
    let steps = |recording: &Recording| recording.length().unwrap_or(0) / FRAMES_A_STEP;
    let stride = (recordings.iter().map(|(_, it)| steps(it)).sum::<u32>() / SAMPLES).max(1);
    let module = matches!(processor, Processor::Wasm).then(|| Module::new(files)).transpose()?;

    let (mut frames, mut steps_before) = (Vec::new(), 0);
    for (name, recording) in recordings {
        let mut game: Box<dyn Counted> = match &module {
            Some(module) => Box::new(module.start().map_err(|cause| stopped(name, 0, &cause))?),
            None => Box::new(Handset::for_counting(files)?),
        };
        let own = steps_before..steps_before + steps(recording);
        steps_before = own.end;
        let played = play(&mut *game, recording, samples(own, stride));
        frames.extend(played.map_err(|(frame, cause)| stopped(name, frame, &cause))?);
    }
    if frames.is_empty() {
        let error = Diagnostic::error("the game quits before its recordings have shown a frame");
        return Err(Error::failed(error.help("record a few seconds of its busiest scene")));
    }
    Ok(Frames(frames))
}

/// One step in each `stride` of all the recordings is sampled. Gives the first frame of each that is
/// among a recording's `own`, but for the step that starts the game. They are scattered, so that they
/// cannot fall in with something that the game does at a steady beat.
fn samples(own: Range<u32>, stride: u32) -> impl Iterator<Item = u32> {
    let golden = |index: u32| u64::from(index.wrapping_mul(0x9e37_79b9));
    let scattered = move |index| ((golden(index) * u64::from(stride)) >> 32) as u32;
    let sampled = (own.start / stride..).map(move |index| index * stride + scattered(index));
    let sampled = sampled.skip_while(move |step| *step <= own.start);
    sampled.take_while(move |step| *step < own.end).map(move |it| (it - own.start) * FRAMES_A_STEP)
}

/// An error has the frame by which the game had stopped.
fn play(
    game: &mut dyn Counted,
    recording: &Recording,
    mut samples: impl Iterator<Item = u32>,
) -> Result<Vec<Work>, (u32, String)> {
    let (mut found, mut frame, mut step, mut sample) = (Vec::new(), 0, 0, samples.next());
    for (held, length) in recording.stretches(recording.length().unwrap_or(0)) {
        let end = frame + length;
        while frame < end {
            let is_sampled = sample.is_some_and(|first| first <= frame);
            let stop =
                sample.map_or(end, |first| first + if is_sampled { FRAMES_A_STEP } else { 0 });
            let frames = (stop.min(end) - frame).min(MOST_FRAMES_A_RUN);
            frame += frames;
            let work = game.advance(held, frames).map_err(|cause| (frame, cause))?;
            step += if is_sampled { work } else { 0 };
            if is_sampled && frame == stop {
                let presented = game.present(held).map_err(|cause| (frame, cause))?;
                let Some(work) = presented else { return Ok(found) };
                found.push(Work { step: work.step + std::mem::take(&mut step), ..work });
                sample = samples.next();
            }
        }
    }
    Ok(found)
}

fn stopped(recording: &str, frame: u32, cause: &str) -> Error {
    let error =
        Diagnostic::error(format!("the game stopped by frame {frame} of {recording}: {cause}"));
    Error::failed(error.help(
        "mend the game, or record it again; a test that drives its `Runtime` shows a panic's message",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame's work is its number, and a picture's is the actions that were last held.
    #[derive(Default)]
    struct Clock(u64);

    impl Counted for Clock {
        fn advance(&mut self, _: Held, frames: u32) -> Result<u64, String> {
            assert!((1..=MOST_FRAMES_A_RUN).contains(&frames));
            self.0 += u64::from(frames);
            Ok((self.0 - u64::from(frames)..self.0).sum())
        }

        fn present(&mut self, held: Held) -> Result<Option<Work>, String> {
            Ok(Some(Work { step: 1000, picture: held.actions.into() }))
        }
    }

    #[test]
    fn every_frame_passes_and_only_those_of_a_sampled_step_count() {
        let held = |actions| Held { actions, ..Held::default() };
        let recording = Recording { changes: [(31, held(4)), (90, held(0))].into() };
        let mut game = Clock::default();
        let found = play(&mut game, &recording, [2, 4, 30].into_iter()).unwrap();
        let found = Vec::from_iter(found.iter().map(|it| (it.step, it.picture)));
        assert_eq!((game.0, found), (90, vec![(1005, 0), (1009, 0), (1061, 4)]));
    }

    #[test]
    fn samples_meet_a_steady_beat_about_as_often_as_all_steps_do() {
        for beat in [2, 3, 4, 5, 6, 10] {
            let samples = Vec::from_iter(samples(0..6000, 60).map(|it| it / FRAMES_A_STEP));
            let on_beat = samples.iter().filter(|it| *it % beat == 0).count() as u32;
            assert!(
                samples.len() >= 99 && on_beat.abs_diff(100 / beat) <= 7,
                "{on_beat} on {beat}"
            );
        }
    }

    #[test]
    fn what_all_recordings_start_with_is_sampled_no_more_than_the_rest() {
        let all = (0..20).flat_map(|it| samples(it * 500..(it + 1) * 500, 100));
        assert!(all.filter(|frame| *frame < 50 * FRAMES_A_STEP).count().abs_diff(10) <= 3);
    }

    #[test]
    fn steps_take_their_share_of_a_second_before_any_picture() {
        assert_eq!(
            [299, 300, 1299, 1300].map(|it| Work { step: 10, picture: 100 }.fps(it)),
            [0, 0, 9, 10]
        );
        assert_eq!([1299, 1300].map(|it| Work { step: 10, picture: 0 }.limit(it, 10)), [109, 110]);
    }
}
