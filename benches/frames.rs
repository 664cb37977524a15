//! Measures a 640×480 frame of each event through built cores, at three speed levels.
//!
//! Each core replays the same races at 60 frames a second. A frame's time is that of `retro_run`:
//! steps, drawing and sound, but no copy to a screen.

#![allow(dead_code, reason = "the frontend and the player are shared with the tests")]

#[path = "../tests/winter_five/frontend/mod.rs"]
mod frontend;
#[path = "../tests/winter_five/observer.rs"]
mod observer;
#[path = "../tests/winter_five/packages.rs"]
mod packages;
#[path = "../tests/winter_five/picture.rs"]
mod picture;
#[path = "../tests/winter_five/player.rs"]
mod player;
#[path = "../tests/winter_five/sample.rs"]
mod sample;

use std::time::Instant;

use winter_five::rules::Event;

use frontend::{Core, FRAME, Touching};
use packages::Package;
use player::{GOOD, KEYS, Player};
use sample::Sample;

const LEVELS: [u32; 3] = [0, 5, 10];
const FRAME_MILLIS: f64 = 1000.0 / 60.0;

fn main() {
    // Only `cargo bench` passes this. `cargo test` just sees that all of it runs.
    let is_real = std::env::args().any(|it| it == "--bench");
    let (rounds, most_frames) = if is_real { (5, usize::MAX) } else { (1, 60) };

    let sample = Sample::kept("frames");
    for level in LEVELS {
        let profile = format!("screen = '640x480'\nlevels = {{ speed = {level} }}");
        sample.device(&format!("speed-{level}"), &profile, &[]);
    }
    sample.build(0);
    let core = |level| Core::running(Package::from(&sample, &format!("speed-{level}")));
    let (cores, player) = (LEVELS.map(core), Player::at(core(10), KEYS));

    println!("640×480; each frame's best of {rounds}; shares are of a 60 Hz frame");
    println!(
        "{:14}{:>6}{:>9}{:>8}{:>12}{:>12}{:>8}",
        "event", "level", "mean ms", "share", "to level 0", "slowest ms", "share"
    );
    for event in Event::ALL {
        let (race, replay) = player.record(event, GOOD);
        // Once the player has finished, the rest of the race rushes by.
        let hundredths = race.player().time.expect("a good player finishes");
        let frames = most_frames.min((2 * race.steps).min(hundredths * 60 / 100) as usize - 1);
        let mut best = LEVELS.map(|_| vec![f64::MAX; frames]);
        // The levels take turns, so that a busy spell of the machine slows them all.
        for _ in 0..rounds {
            cores.iter().zip(&mut best).for_each(|(core, best)| time(core, &replay, best));
        }
        print(event, &best);
    }
}

/// Plays a frame of `replay` for each of `best`, and lowers that to its milliseconds.
fn time(core: &Core, replay: &[u8], best: &mut [f64]) {
    core.resume(replay);
    for best in best {
        let start = Instant::now();
        core.run(Touching::Nothing, FRAME);
        *best = best.min(start.elapsed().as_secs_f64() * 1000.0);
    }
}

fn print(event: Event, millis: &[Vec<f64>; LEVELS.len()]) {
    let mean = |frames: &[f64]| frames.iter().sum::<f64>() / frames.len() as f64;
    let percent = |millis: f64| 100.0 * millis / FRAME_MILLIS;
    for (level, frames) in LEVELS.iter().zip(millis) {
        let (typical, slowest) = (mean(frames), frames.iter().copied().fold(0.0, f64::max));
        println!(
            "{:14}{level:>6}{typical:>9.3}{:>7.1}%{:>12.2}{slowest:>12.3}{:>7.1}%",
            format!("{event:?}"),
            percent(typical),
            typical / mean(&millis[0]),
            percent(slowest),
        );
    }
}
