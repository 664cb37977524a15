//! The names of things, and the help. A line has at most 15 characters, and a label 12.

use dropfit_engine::{Controller, Input, Label};

use crate::athletes::ROSTER;
use crate::rules::{Difficulty, Event, PLAYER, Race};
use crate::{Championship, Choice, Progress, Scene, WinterFive};

pub const UNLOCKED: &[u8] = b"NOVA UNLOCKED!";

pub fn name(event: Event) -> &'static [u8] {
    match event {
        Event::CrossCountry => b"CROSS-COUNTRY",
        Event::Skating => b"SPEED SKATING",
        Event::Snowboard => b"SNOWBOARD CROSS",
        _ => short_name(event),
    }
}

pub fn short_name(event: Event) -> &'static [u8] {
    match event {
        Event::CrossCountry => b"SKIING",
        Event::Skating => b"SKATING",
        Event::Biathlon => b"BIATHLON",
        Event::Snowboard => b"SNOWBOARD",
        Event::Moguls => b"MOGULS",
    }
}

pub fn difficulty(difficulty: Difficulty) -> &'static [u8] {
    match difficulty {
        Difficulty::Easy => b"EASY",
        Difficulty::Normal => b"NORMAL",
        Difficulty::Hard => b"HARD",
    }
}

pub fn label(choice: Choice, game: &WinterFive) -> Label {
    let (progress, mut name) = (game.progress(), &[][..]);
    let kept = &progress.championship;
    let words: &[u8] = match (choice, game.scene) {
        (Choice::NewChampionship, Scene::Question) => b"ERASE IT",
        (Choice::NewChampionship, _) => b"CHAMPIONSHIP",
        (Choice::Continue, Scene::Standings) if progress.athlete != kept.athlete => {
            name = &ROSTER[kept.athlete].name;
            b"STAY AS "
        }
        (Choice::Continue, Scene::Standings) if progress.has_changed_sides() => {
            name = difficulty(kept.difficulty);
            b"STAY "
        }
        (Choice::Continue | Choice::Show(Scene::Standings), _) => b"CONTINUE",
        (Choice::Play(_), Scene::Results) => b"TRY AGAIN",
        (Choice::Play(event), _) => short_name(event),
        (Choice::Set(it), _) => difficulty(it),
        (Choice::Pick(athlete), _) if progress.is_locked(athlete.into()) => b"LOCKED",
        (Choice::Pick(athlete), _) => &ROSTER[usize::from(athlete)].name,
        (Choice::Quit, _) => b"QUIT",
        (Choice::Show(Scene::Racing), Scene::Paused) => b"RESUME",
        (Choice::Show(Scene::Racing), _) => b"START",
        (Choice::Show(Scene::Events), _) => b"PICK EVENT",
        (Choice::Show(Scene::Athletes), _) => b"ATHLETE",
        (Choice::Show(Scene::Difficulties), _) => b"DIFFICULTY",
        (Choice::Show(Scene::Records), _) => b"RECORDS",
        (Choice::Show(Scene::Replay), _) => b"REPLAY",
        (Choice::Show(Scene::Question), _) => b"START OVER",
        (Choice::Show(_), Scene::Question) => b"KEEP IT",
        (Choice::Show(_), Scene::Help | Scene::Paused) => b"LEAVE",
        (Choice::Show(_), _) => b"MAIN MENU",
    };
    Label::new().text(words).text(name)
}

/// How far a championship has come.
pub fn round(championship: &Championship) -> Label {
    Label::new().text("AFTER ").number(championship.round as i32, 1).text(" OF 5")
}

/// How the player did in a race that is over. Only the winner's heading speaks of a record.
pub fn verdict(race: &Race, progress: &Progress) -> &'static [u8] {
    match race.medals()[PLAYER] {
        None => b"TIME UP",
        Some(0) if progress.is_record(race) => b"RECORD WIN!",
        Some(0) => b"YOU WIN!",
        Some(1) => b"SECOND",
        Some(_) => b"THIRD",
    }
}

/// How to play `event` with the controls in use.
pub fn help(event: Event, input: &Input) -> [&'static str; 3] {
    let how = match (event, input.controller()) {
        (Event::Snowboard, _) if input.has_tilt() => "TILT TO STEER",
        (Event::Snowboard, Controller::Touch) => "HOLD A SIDE TO",
        (Event::Snowboard, _) => "STEER WITH < >",
        (Event::Biathlon, Controller::Touch) => "TAP THE EDGE",
        (_, Controller::Touch) => "TAP THE SIDE",
        (Event::Skating, _) => "PRESS < OR >",
        (_, Controller::Keys) => "PRESS THE KEY",
        (_, Controller::Gamepad) => "PUSH THE D-PAD",
    };
    match event {
        Event::CrossCountry => [how, "OF EACH ARROW,", "AND BE QUICK!"],
        Event::Skating => [how, "JUST BEFORE ITS", "RING CLOSES"],
        Event::Biathlon => [how, "OF EACH ARROW.", "A MISS ADDS 5 S"],
        Event::Snowboard => [how, "CARVE GENTLY.", "AVOID THE BANKS"],
        Event::Moguls => [how, "OF EACH ARROW.", "TIME THE RING!"],
    }
}
