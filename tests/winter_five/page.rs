//! The game's page on phones, in two tabs and as an ad, in both browsers. Its pictures are compared
//! with those of a core whose screen has the window's shape.

use dropfit_engine::Action;
use serde_json::{Value, json};
use winter_five::rules::Event;
use winter_five::{Choice, Scene};

use crate::chromium::{Browser, visit};
use crate::packages::Package;
use crate::picture::Picture;
use crate::platforms::{BUILT, player};
use crate::played::Played;
use crate::player::{GOOD, Hands, KEYS, THUMBS};

fn steps<const N: usize>(parts: [Value; N]) -> Vec<Value> {
    parts.into_iter().flat_map(|it| serde_json::from_value::<Vec<Value>>(it).unwrap()).collect()
}

/// The first event's help, and the start of its race.
fn help_and_race(core: &str, hands: Hands) -> [Played; 2] {
    let player = player(core, hands);
    player.choose(Choice::NewChampionship);
    let help = Played::of(&player);
    player.show(Scene::Racing);
    [help, Played::of(&player)]
}

#[test]
#[ignore = "needs Chromium, Firefox, `npm ci`, and Rust's wasm32 and ARM targets"]
fn the_game_fills_the_window_and_its_help_and_pads_follow_the_last_control() {
    const BOXES: &str = "[...document.querySelectorAll('canvas, button')]
        .map((it) => [it.offsetWidth, it.offsetHeight])";
    let (by_touch, by_keys) = (help_and_race("upright", THUMBS), help_and_race("core", KEYS));
    let script = steps([
        json!([["clock"], ["screen", 360, 720, 2]]),
        json!(by_touch[0].script()),
        json!([["value", BOXES]]),
        json!(by_touch[1].presses()),
        json!([["value", BOXES], ["screen", 480, 352]]),
        json!(by_keys[0].script()),
        json!(by_keys[1].presses()),
        // In the game's own pause, only the help can change.
        json!([["keys", ["Escape"]], ["frames", [100_000]], ["keys", []], ["look"]]),
        json!([["pad", [4]], ["frames", [0]], ["look"]]),
        json!([["tap", 50, 50, "#dropfit-mute"], ["frames", [0]], ["look"]]),
        json!([["keys", ["KeyQ"]], ["frames", [0]], ["look"]]),
        json!([["screen", 851, 393, 2], ["frames", [0]], ["value", BOXES]]),
        json!([["click", 50, 50, "#dropfit-full"], ["until", "document.fullscreenElement"]]),
    ]);
    let package = Package::from(&BUILT, "zip");
    for browser in Browser::ALL {
        let visit = browser.visit(package.folder(), script.clone());
        for (played, look) in by_touch.iter().chain(&by_keys).zip(&visit.looks) {
            assert_eq!(Picture::of(&look.canvas()), played.picture, "{browser:?}");
        }
        let [keys, pad, touch, keys_again] = [4, 5, 6, 7].map(|at| visit.looks[at].canvas());
        assert!(keys != pad && pad != touch && touch != keys && keys == keys_again, "{browser:?}");
        let boxes = json!([
            [[360, 720], [44, 44], [44, 44]],
            [[360, 720], [0, 0], [0, 0]],
            [[851, 393], [44, 44], [44, 44]],
        ]);
        assert_eq!(json!(visit.values), boxes, "{browser:?}");
    }
}

#[test]
#[ignore = "needs Chromium, Firefox, `npm ci`, and Rust's wasm32 and ARM targets"]
fn a_tab_keeps_what_another_has_saved() {
    let racer = player("core", KEYS);
    racer.play_round(Choice::NewChampionship, GOOD);
    let race = Played::of(&racer);
    drop(racer);
    let chooser = player("core", KEYS);
    chooser.core.restart_with(&race.save);
    chooser.press(Action::Back);
    chooser.show(Scene::Athletes);
    chooser.choose(Choice::Pick(2));
    let choice = Played::of(&chooser);
    assert_ne!(race.save, choice.save);

    let tab = |number| json!([["tab", number], ["clock"], ["screen", 480, 352]]);
    let script = steps([
        tab(0),
        json!([["open"], ["until", "!document.body.innerText.trim()"]]),
        tab(1),
        json!(race.script()),
        json!([["tab", 0], ["until", "localStorage.length"], ["frames", [0]]]),
        json!(choice.presses()),
    ]);
    let package = Package::from(&BUILT, "zip");
    for browser in Browser::ALL {
        let looks = browser.visit(package.folder(), script.clone()).looks;
        race.assert_is(&looks[0]);
        choice.assert_is(&looks[1]);
    }
}

fn race_by_touch() -> Played {
    let racer = player("upright", THUMBS);
    racer.start(Event::Skating);
    racer.finish(GOOD);
    Played::of(&racer)
}

#[test]
#[ignore = "needs Chromium, Firefox, `npm ci`, and Rust's wasm32 and ARM targets"]
fn the_ad_plays_only_while_it_is_viewable_and_ends_in_a_click_through() {
    let race = race_by_touch();
    // Time and a tap that must not count, or the race would come out otherwise.
    let after = |event: &str| {
        json!([
            ["run", event],
            ["frames", [100_000]],
            ["tap", 50, 50],
            ["frames", [100_000]],
            ["value", "[dropfit.paused, dropfit.muted]"],
        ])
    };
    let presses = race.presses();
    let lifted = json!(["fingers", []]);
    let halfway = (presses.len() / 2..).find(|&at| presses[at] == lifted).unwrap() + 2;
    let show = json!([["run", "app.send('viewableChange', true)"]]);
    let script = steps([
        json!([["prepare", include_str!("mraid.js")], ["clock"], ["screen", 360, 720], ["open"]]),
        after(""),
        after("app.send('ready')"),
        show.clone(),
        json!(presses[..halfway]),
        after("app.send('viewableChange', false)"),
        show,
        json!([["run", "app.send('audioVolumeChange', 0)"]]),
        json!([["value", "[dropfit.paused, dropfit.muted]"]]),
        json!(presses[halfway..]),
        json!([["until", "!document.getElementById('end').hidden"], ["value", "app.opened"]]),
        json!([["tap", 50, 50, "#store"], ["until", "app.opened.length"], ["value", "app.opened"]]),
    ]);
    let (held, store) = ([true, true], "https://example.com/winter-five");
    for browser in Browser::ALL {
        let visit = browser.visit(BUILT.zip("ad"), script.clone());
        race.assert_is(&visit.looks[0]);
        assert_eq!(json!(visit.values), json!([held, held, held, [false, true], [], [store]]));
        assert_eq!(visit.requests, [""; 0]);
    }
}

#[test]
#[ignore = "needs Chromium, `npm ci`, and Rust's wasm32 and ARM targets"]
fn a_phone_installs_the_game_and_plays_it_offline() {
    let race = race_by_touch();
    let script = steps([
        json!([["clock"], ["screen", 360, 720], ["open"]]),
        json!([
            ["until", "navigator.serviceWorker.controller"],
            ["installability"],
            ["stopServer"]
        ]),
        json!(race.script()),
    ]);
    let visit = visit(Package::from(&BUILT, "phone").folder(), script);
    assert_eq!(visit.values, [json!([])]);
    race.assert_is(&visit.looks[0]);
}
