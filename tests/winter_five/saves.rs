//! Saves and save states that are sound.

use std::collections::BTreeSet;

use winter_five::rules::Event;
use winter_five::{Choice, Scene};

use crate::frontend::{Core, LEFT, Touching};
use crate::player::{GOOD, KEYS, Player, SLOPPY};
use crate::tour::{self, TOUR};

#[test]
fn records_and_a_half_played_championship_survive_a_restart_on_another_build() {
    let player = Player::new("r2-bare", KEYS);
    player.show(Scene::Athletes);
    player.choose(Choice::Pick(3));
    let races = [Choice::NewChampionship, Choice::Continue].map(|it| player.play_round(it, GOOD));
    let (progress, save) = (player.look().progress, player.core.save());
    let [first, second] = races.map(|race| race.player().time.unwrap());
    assert_eq!(progress.records.map(|it| it.time), [first, second, 0, 0, 0]);

    let player = Player::new("r2-full", KEYS);
    player.core.restart_with(&save);
    let sight = player.look();
    assert_eq!((sight.selection, sight.progress), (Some(Choice::Continue), progress.clone()));
    player.choose(Choice::Continue);
    assert_eq!(player.look().scene, Scene::Standings);
    let setup = player.play_round(Choice::Continue, GOOD).setup;
    assert_eq!((setup.event, setup.athlete), (Event::Biathlon, 3));
    assert_eq!(player.look().progress.records[..2], progress.records[..2]);
}

#[test]
fn a_slower_race_an_older_state_and_a_reset_all_leave_a_record_standing() {
    let player = Player::new("r2-bare", KEYS);
    let before = player.core.state();
    let (race, _) = player.record(Event::CrossCountry, GOOD);
    player.core.resume(&before);
    player.record(Event::CrossCountry, SLOPPY);
    player.core.reset();
    assert_eq!(Some(player.look().progress.records[0].time), race.player().time);
}

/// The pictures of the next second, with a key held for some of it.
fn sequel(core: &Core) -> impl PartialEq + std::fmt::Debug + use<> {
    let script = [(Touching::Nothing, 1), (LEFT, 20), (Touching::Nothing, 39)];
    (script.map(|(touching, frames)| core.hold(touching, frames)), core.state())
}

/// Plays on from each stop of the tour, and then again from a state that was saved on the way.
fn states_bring_back_the_same_frames(device: &str) {
    let (core, other) = (Core::playing(device), Core::playing(device));
    for stop in &*TOUR {
        core.resume(&stop.state);
        core.hold(LEFT, 7);
        let (save, state) = (core.save(), core.state());
        let expected = sequel(&core);
        core.resume(&state);
        assert!(sequel(&core) == expected, "{}, in the same core", stop.name);
        other.restart_with(&save);
        other.resume(&state);
        assert!(sequel(&other) == expected, "{}, in a new core", stop.name);
    }
}

#[test]
fn a_state_brings_back_the_same_frames_in_the_bare_build() {
    states_bring_back_the_same_frames("r2-bare");
}

#[test]
fn a_state_brings_back_the_same_frames_in_the_full_build() {
    states_bring_back_the_same_frames("r2-full");
}

#[test]
fn states_have_one_size_in_every_scene_and_build() {
    let mut sizes = BTreeSet::new();
    for device in ["r2-bare", "r6-full"] {
        sizes.insert(Core::open(device).serialize_size());
        let core = Core::playing(device);
        for stop in &*TOUR {
            core.resume(&stop.state);
            sizes.insert(core.serialize_size());
        }
    }
    assert_eq!(Vec::from_iter(sizes), [tour::state(Scene::Help, Event::Moguls).len()]);
}

/// Players have files like these. A change that fails here needs a new version of the format.
#[test]
fn a_save_and_a_state_of_version_1_still_open() {
    let player = Player::new("r2-bare", KEYS);
    player.core.restart_with(include_bytes!("fixtures/version-1.srm"));
    let progress = player.look().progress;
    assert_eq!((progress.athlete, progress.championship.round), (3, 2));
    assert_eq!(progress.championship.points(), [6, 8, 4]);
    assert_eq!(progress.records.map(|it| it.time), [1118, 4733, 0, 0, 0]);

    player.core.resume(include_bytes!("fixtures/version-1.state"));
    let sight = player.look();
    assert_eq!((sight.scene, sight.race.setup.event), (Scene::Racing, Event::Biathlon));
    assert_eq!((sight.race.player().shots, sight.progress), (7, progress));
}
