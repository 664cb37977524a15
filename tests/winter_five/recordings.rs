//! The recordings by which the sample's speed is counted are what the scripted player does.
//!
//! After a change to the menus or the rules, `DROPFIT_BLESS=1 cargo test --test winter_five
//! recordings` writes them anew.

use std::path::Path;
use std::{env, fs};

use dropfit_engine::STEPS_PER_SECOND;
use winter_five::rules::Event;

use crate::played::Played;
use crate::player::{GOOD, KEYS, Player};
use crate::sample::{CHECKOUT, Sample};

/// How long each race is played.
const SECONDS: i32 = 12;

#[test]
fn each_event_has_a_recording_that_races_it() {
    for event in Event::ALL {
        let player = Player::new("r2-bare", KEYS);
        // The title is busy too, and counts only if it has over one frame in twenty.
        player.wait(2 * STEPS_PER_SECOND as usize);
        player.start(event);
        player.race_until(GOOD, |race| race.steps == SECONDS * STEPS_PER_SECOND);
        let heading = "# Written by tests/winter_five/recordings.rs.\nformat = 1\n\n";
        let text = heading.to_owned() + &Played::of(&player).recording();

        let path =
            Path::new(CHECKOUT).join(format!("game/recordings/{event:?}.toml").to_lowercase());
        if env::var_os("DROPFIT_BLESS").is_some_and(|it| it == "1") {
            fs::write(&path, &text).unwrap();
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), text, "DROPFIT_BLESS=1 writes it anew");
    }
}

#[test]
#[ignore = "needs Rust's wasm32 target"]
fn two_copies_of_the_sample_count_the_same_work() {
    let [one, other] = [Sample::fresh(), Sample::kept("counted")].map(|sample| {
        let sample = sample.measured();
        sample.device("page", "screen = '128x128'\nplatform = 'web'\nperf = 1000", &[]);
        sample.build(0);
        sample.row("page")["work"].as_u64().unwrap()
    });
    assert!(one == other && one > 128 * 128, "{one} and {other}");
}
