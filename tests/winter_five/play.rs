//! Plays the game through built cores, seeing only what a player sees.

use crate::frontend::{A, Core, EXCHANGE, LEFT, RIGHT, START, Touching};
use crate::picture::{Picture, SUITS, Side};

const PLAYER: u32 = SUITS[0];

/// Frames from seeing a prompt to answering it, at 60 a second.
const QUICK: usize = 16;
const SLOW: usize = 54;

/// How a player does each thing on one kind of device.
struct Hands {
    /// The left button of a menu.
    confirm: Touching,
    left: Touching,
    right: Touching,
    pause: Touching,
}

const KEYS: Hands = Hands { confirm: A, left: LEFT, right: RIGHT, pause: START };
const THUMBS: Hands = Hands {
    confirm: Touching::Screen(38, 93),
    left: Touching::Screen(10, 80),
    right: Touching::Screen(90, 80),
    pause: Touching::Screen(93, 4),
};

/// Answers each prompt after `reaction` frames, and returns the picture of the results.
fn race(core: &Core, hands: &Hands, reaction: usize) -> Picture {
    for _ in 0..60 * 30 {
        let picture = core.wait(2);
        if picture.standings().is_some() {
            return picture;
        }
        if let Some(side) = picture.prompt() {
            core.wait(reaction);
            core.tap(if side == Side::Left { hands.left } else { hands.right });
        }
    }
    panic!("no results after a minute");
}

fn place(results: &Picture) -> usize {
    1 + results.standings().unwrap().iter().position(|&suit| suit == PLAYER).unwrap()
}

fn wins_then_loses(device: &str, hands: &Hands) {
    let core = Core::playing(device);
    core.tap(hands.confirm);
    assert_eq!(place(&race(&core, hands, QUICK)), 1);
    assert_eq!(core.tap(hands.confirm).standings(), None, "a new race has begun");
    assert_eq!(place(&race(&core, hands, SLOW)), 3);
}

#[test]
fn by_keys_quick_play_wins_and_slow_play_loses() {
    wins_then_loses("nokia-3200", &KEYS);
}

#[test]
fn by_touch_quick_play_wins_and_slow_play_loses() {
    wins_then_loses("iphone-3g", &THUMBS);
}

#[test]
fn pressing_the_wrong_side_loses() {
    let core = Core::playing("nokia-3200");
    core.tap(A);
    assert_eq!(place(&race(&core, &Hands { left: RIGHT, right: LEFT, ..KEYS }, QUICK)), 3);
}

#[test]
fn a_pause_holds_the_race_until_it_is_resumed() {
    for (device, hands) in [("nokia-3200", KEYS), ("iphone-3g", THUMBS)] {
        let core = Core::playing(device);
        core.tap(hands.confirm);
        let prompt = core.wait(5 * 60).prompt();
        assert!(prompt.is_some(), "{device}");
        assert_eq!(core.tap(hands.pause), core.wait(60), "{device}");
        assert_eq!(core.tap(hands.confirm).prompt(), prompt, "{device}");
    }
}

#[test]
fn leaving_a_race_leads_to_the_title_and_from_there_out_of_the_game() {
    let core = Core::playing("nokia-3200");
    for key in [A, START, RIGHT, A, RIGHT] {
        core.tap(key);
    }
    assert!(!EXCHANGE.with_borrow(|exchange| exchange.shut_down));
    core.tap(A);
    assert!(EXCHANGE.take().shut_down);
}
