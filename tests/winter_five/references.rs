//! Compares a frame of each event with its picture in `references/`, exactly.
//!
//! After a change that is meant, `DROPFIT_BLESS=1 cargo test --test winter_five references` writes
//! the pictures anew. Look at them before you commit them.

use std::env;
use std::path::Path;

use winter_five::Scene;
use winter_five::rules::Event;

use crate::frontend::Core;
use crate::picture::Picture;
use crate::sample::{CHECKOUT, SCRATCH};
use crate::tour;

fn compare(device: &str) {
    let core = Core::playing(device);
    let mut faults = Vec::new();
    for event in Event::ALL {
        core.resume(tour::state(Scene::Racing, event));
        let picture = core.wait(1);
        assert!(picture.shows_something(), "{event:?}");

        let name = format!("{device}-{event:?}.png").to_lowercase();
        let reference = Path::new(CHECKOUT).join("tests/winter_five/references").join(&name);
        if env::var_os("DROPFIT_BLESS").is_some_and(|it| it == "1") {
            picture.write(&reference);
        }
        if !reference.exists() || Picture::open(&reference) != picture {
            let fault = if reference.exists() { "differs from" } else { "is missing; see" };
            let found = Path::new(SCRATCH).join(name);
            picture.write(&found);
            faults.push(format!("{} {fault} {}", reference.display(), found.display()));
        }
    }
    assert!(faults.is_empty(), "{}\nDROPFIT_BLESS=1 accepts these frames", faults.join("\n"));
}

#[test]
fn each_event_looks_as_it_did_in_the_bare_r2_build() {
    compare("r2-bare");
}

/// The engine's font has one colour, and the game's own headings have this shade below their gold.
#[test]
fn headings_are_in_the_games_own_letters_unless_those_are_dropped() {
    const SHADE: u32 = 0xff_b22e;
    for (device, has_lettering) in [("r6-full", true), ("r6-bare", false)] {
        let core = Core::playing(device);
        core.resume(tour::state(Scene::Help, Event::Skating));
        let count = core.wait(1).pixels.iter().filter(|&it| it & 0xff_ffff == SHADE).count();
        assert_eq!(count > 1000, has_lettering, "{device}: {count} pixels");
    }
}

#[test]
fn each_event_looks_as_it_did_in_the_full_r6_build() {
    compare("r6-full");
}
