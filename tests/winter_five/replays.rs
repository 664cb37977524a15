//! One recording gives the same results on every build and at every frame rate.

use std::sync::LazyLock;

use dropfit_engine::{STEPS_PER_SECOND, StoreError};
use winter_five::Scene;
use winter_five::rules::{Event, Race};

use crate::damage::sealed;
use crate::frontend::Touching::Nothing;
use crate::observer::Observer;
use crate::packages::CLASSES;
use crate::player::{KEYS, Player};

/// Slow enough to fall and to miss, so that those rules are replayed too.
const LAG: i32 = 20;
const SECOND: i64 = 1_000_000;

/// Each event as it was played, and a save state at the start of its replay.
static RECORDINGS: LazyLock<[(Race, Vec<u8>); 5]> = LazyLock::new(|| {
    let player = Player::new("r2-bare", KEYS);
    Event::ALL.map(|event| player.record(event, LAG))
});

/// Replays each event at `rate` frames a second. `interlude` comes after the first five seconds.
fn replay(device: &str, rate: i32, interlude: impl Fn(&Player)) {
    let player = Player::new(device, KEYS);
    let watch = |frames| (0..frames).for_each(|_| player.core.run(Nothing, SECOND / rate as i64));
    for (race, state) in &*RECORDINGS {
        let case = format!("{:?} on {device} at {rate} frames a second", race.setup.event);
        player.core.resume(state);
        watch(5 * rate);
        assert_eq!(player.look().race.steps, 5 * STEPS_PER_SECOND, "{case}");
        interlude(&player);
        watch((race.steps - player.look().race.steps) * rate / STEPS_PER_SECOND + 1);
        let sight = player.look();
        assert_eq!((sight.scene, &sight.race), (Scene::Results, race), "{case}");
    }
}

#[test]
fn the_bare_build_of_every_class_gives_the_same_results() {
    for (class, _) in CLASSES {
        replay(&format!("{class}-bare"), 5, |_| {});
    }
}

#[test]
fn the_full_build_of_every_class_gives_the_same_results() {
    for (class, _) in CLASSES {
        replay(&format!("{class}-full"), 5, |_| {});
    }
}

#[test]
fn ten_thirty_and_sixty_frames_a_second_give_the_same_results() {
    for device in ["r2-bare", "r2-full"] {
        for rate in [10, 30, 60] {
            replay(device, rate, |_| {});
        }
    }
}

#[test]
fn a_stall_of_two_seconds_neither_skips_ahead_nor_changes_the_results() {
    for (device, rate) in [("r2-full", 10), ("r2-bare", 30), ("r2-bare", 60)] {
        replay(device, rate, |player| {
            let before = player.look().race.steps;
            player.core.run(Nothing, 2 * SECOND);
            assert!((1..=6).contains(&(player.look().race.steps - before)));
        });
    }
}

#[test]
fn a_device_with_assist_replays_a_race_as_it_was_played_without() {
    replay("r2-slow", 5, |_| {});
}

/// The tests above see a core only through its states. This shows that they would see a wrong time.
#[test]
fn a_core_that_came_to_another_time_would_be_noticed() {
    let player = Player::new("r2-bare", KEYS);
    let mut observer = Observer::new(player.core.pack());
    for (race, state) in &*RECORDINGS {
        player.core.resume(state);
        player.wait(race.steps as usize);
        let (save, state) = (player.core.save(), player.core.state());
        assert_eq!(&observer.read(&save, &sealed(state.clone())).unwrap().race, race);

        let times = race.times().into_iter().flatten();
        let times = Vec::from_iter(times.flat_map(i32::to_le_bytes));
        let start = state.windows(times.len()).position(|it| it == times).expect("the times");
        for time in (start..start + times.len()).step_by(4) {
            let mut state = state.clone();
            state[time] ^= 1;
            assert_eq!(observer.read(&save, &sealed(state)), Err(StoreError::Damaged));
        }
    }
}
