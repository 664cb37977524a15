//! Plays the game through built cores, with each kind of controls.

use dropfit_engine::{Action, Fixed};
use winter_five::rules::{Event, Intent, PLAYER, Race};
use winter_five::{Choice, Scene};

use crate::frontend::{EXCHANGE, LEFT, RIGHT, Touching};
use crate::picture::Picture;
use crate::player::{GOOD, Hands, KEYS, Player, SLOPPY, THUMBS};

/// What an accelerometer reads at rest, in each unit that frontends use.
const GRAVITIES: [f32; 2] = [1.0, 9.81];

fn place(race: &Race) -> usize {
    assert!(race.player().time.is_some(), "{:?} was not finished", race.setup);
    race.places()[PLAYER]
}

/// Plays a whole championship, and returns the player's place in each event and at its end.
fn championship(player: &Player, lag: i32) -> ([usize; 5], usize) {
    let mut choice = Choice::NewChampionship;
    let places = Event::ALL.map(|event| {
        let race = player.play_round(std::mem::replace(&mut choice, Choice::Continue), lag);
        assert_eq!(race.setup.event, event);
        place(&race)
    });
    player.choose(Choice::Continue);
    let sight = player.look();
    assert_eq!(sight.scene, Scene::Ceremony);
    player.show(Scene::Title);
    (places, sight.progress.championship.places()[PLAYER])
}

fn wins_then_loses(device: &str, hands: Hands) {
    let player = Player::new(device, hands);
    assert_eq!(championship(&player, GOOD), ([0; 5], 0));
    let (places, overall) = championship(&player, SLOPPY);
    assert!(!places.contains(&0) && overall > 0, "{places:?}, {overall}");
}

#[test]
fn in_r2_by_keys_good_play_wins_every_event_and_sloppy_play_none() {
    wins_then_loses("libretro-64k", KEYS);
}

#[test]
fn in_r2_by_touch_good_play_wins_every_event_and_sloppy_play_none() {
    wins_then_loses("r2-touch", THUMBS);
}

#[test]
fn in_r6_by_keys_good_play_wins_every_event_and_sloppy_play_none() {
    wins_then_loses("r6-full", KEYS);
}

#[test]
fn in_r6_by_touch_good_play_wins_every_event_and_sloppy_play_none() {
    wins_then_loses("r6-touch", THUMBS);
}

/// A device that lies face up with its right edge so many degrees lower.
fn leaning(degrees: f32, gravity: f32) -> Touching {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Touching::Leaning([-sin * gravity, 0.0, cos * gravity])
}

#[test]
fn the_snowboard_is_won_by_tilt_in_either_unit() {
    for gravity in GRAVITIES {
        let mut player = Player::new("r2-touch", THUMBS);
        player.start(Event::Snowboard);
        player.hands[..2].copy_from_slice(&[-25.0, 25.0].map(|it| leaning(it, gravity)));
        assert_eq!(place(&player.finish(GOOD)), 0);
    }
}

#[test]
fn a_slight_tilt_steers_slightly_and_a_device_without_the_sensor_ignores_it() {
    for gravity in GRAVITIES {
        for (device, sevenths) in [("r2-full", 3), ("r2-bare", 0)] {
            let player = Player::new(device, KEYS);
            player.start(Event::Snowboard);
            let mut expected = player.look().race;
            (0..120).for_each(|_| expected.step(Intent::steering(Fixed::ratio(sevenths, 7))));
            player.hold(leaning(7.0, gravity), 120);
            assert_eq!(player.look().race, expected, "{device}");
        }
    }
}

#[test]
fn cross_country_is_won_from_the_pixels_alone() {
    const PROMPT: u32 = 0xff_7a1a;
    const REACTION_FRAMES: usize = 16;
    let prompt = |picture: Picture| {
        let shows = |across| picture.share(PROMPT, across, 33..47) > 15;
        [(LEFT, shows(4..20)), (RIGHT, shows(80..96))].into_iter().find(|it| it.1)
    };

    let player = Player::new("libretro-64k", KEYS);
    player.start(Event::CrossCountry);
    let mut frames_without = 0;
    while frames_without < 5 * 60 {
        frames_without += 1;
        if let Some((key, _)) = prompt(player.core.wait(1)) {
            assert_eq!(player.look().scene, Scene::Racing, "that is no prompt");
            player.core.wait(REACTION_FRAMES);
            player.core.tap(key);
            frames_without = 0;
        }
    }
    assert_eq!(place(&player.look().race), 0);
}

#[test]
fn a_pause_holds_the_race_and_its_picture_until_it_is_resumed() {
    for (device, hands) in [("libretro-64k", KEYS), ("r2-touch", THUMBS)] {
        let player = Player::new(device, hands);
        player.start(Event::Snowboard);
        player.race_until(GOOD, |race| race.steps == 150);
        for is_by_button in [false, true] {
            player.press(Action::Back);
            let (paused, picture) = (player.look(), player.core.wait(2));
            assert_eq!(paused.scene, Scene::Paused);
            assert_eq!(player.core.wait(120), picture, "{device}");
            if is_by_button {
                player.show(Scene::Racing)
            } else {
                player.press(Action::Back)
            }
            let resumed = player.look();
            assert_eq!((resumed.scene, resumed.race), (Scene::Racing, paused.race), "{device}");
        }
        assert_eq!(place(&player.finish(GOOD)), 0);
    }
}

#[test]
fn a_replay_shows_the_race_again_whatever_is_held_and_can_be_skipped() {
    let player = Player::new("r2-touch", THUMBS);
    player.start(Event::Snowboard);
    let middle = player.race_until(GOOD, |race| race.steps == 300);
    let end = player.finish(GOOD);
    let progress = player.look().progress;

    player.show(Scene::Replay);
    player.hold(THUMBS[Action::Left as usize], 300);
    assert_eq!(player.look().race, middle);
    player.press(Action::Fire);
    let sight = player.look();
    assert_eq!((sight.scene, sight.race, sight.progress), (Scene::Results, end, progress));
}

#[test]
fn the_best_run_returns_as_a_ghost_in_each_event_unless_that_is_dropped() {
    for (device, has_ghost) in [("r2-full", true), ("r2-bare", false)] {
        let player = Player::new(device, KEYS);
        for event in Event::ALL {
            player.start(event);
            let start = player.core.state();
            let standing_still = || {
                player.core.resume(&start);
                player.wait(150);
                player.core.wait(1)
            };
            let alone = standing_still();
            player.core.resume(&start);
            player.finish(GOOD);
            assert_eq!(standing_still() != alone, has_ghost, "{event:?} on {device}");
            player.press(Action::Back);
            player.show(Scene::Title);
        }
    }
}

#[test]
fn a_press_that_was_meant_for_the_race_does_not_leave_the_results() {
    let player = Player::new("r2-bare", KEYS);
    player.start(Event::CrossCountry);
    player.race_until(GOOD, |race| race.player().time.is_some());
    while player.look().scene == Scene::Racing {
        player.wait(1);
    }
    player.press(Action::Fire);
    assert_eq!(player.look().scene, Scene::Results);
}

#[test]
fn the_chosen_athlete_races_and_the_profiles_assist_reaches_the_rules() {
    let player = Player::new("r2-slow", KEYS);
    player.show(Scene::Athletes);
    player.choose(Choice::Pick(4));
    player.start(Event::Skating);
    let setup = player.look().race.setup;
    assert_eq!((setup.athlete, setup.assist), (4, 150));
}

#[test]
fn leaving_a_race_sets_no_record_and_leads_to_the_title_and_from_there_out_of_the_game() {
    for (device, hands) in [("libretro-64k", KEYS), ("r2-touch", THUMBS)] {
        let player = Player::new(device, hands);
        player.start(Event::CrossCountry);
        player.race_until(GOOD, |race| race.steps == 100);
        player.press(Action::Back);
        player.show(Scene::Title);
        assert_eq!(player.look().progress, Default::default());
        assert!(!EXCHANGE.with_borrow(|exchange| exchange.shut_down));
        player.choose(Choice::Quit);
        assert!(EXCHANGE.take().shut_down);
    }
}
