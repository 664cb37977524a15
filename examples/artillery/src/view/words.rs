//! What things are called.

use dropfit_engine::Label;

use crate::pages::Mode;
use crate::rules::{Achievement, Order, PLAYERS, Weapon};

pub const TEAMS: [&str; PLAYERS] = ["GOLD", "RED", "BLUE", "GREEN"];
pub const WEAPONS: [&str; Weapon::ALL.len()] =
    ["ROCKET", "GRENADE", "SCATTER", "FIRE", "CLUSTER", "DRILL"];

pub fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Duel => "DUEL",
        Mode::Defence => "DEFENCE",
    }
}

pub fn order(order: Order, mode: Mode) -> &'static str {
    match (order, mode) {
        (Order::Left, Mode::Duel) => "LEFT",
        (Order::Right, Mode::Duel) => "RIGHT",
        (Order::Up, Mode::Duel) => "AIM UP",
        (Order::Down, Mode::Duel) => "AIM DOWN",
        (Order::Left, Mode::Defence) => "TURN LEFT",
        (Order::Right, Mode::Defence) => "TURN RIGHT",
        (Order::Up, Mode::Defence) => "MORE POWER",
        (Order::Down, Mode::Defence) => "LESS POWER",
        (Order::Fire, _) => "FIRE",
        (Order::Jump, _) => "JUMP",
        (Order::Rope, _) => "ROPE",
        (Order::Weapon, _) => "WEAPON",
        (Order::Dig, _) => "DIG",
    }
}

/// Its name, and how to earn it.
pub fn achievement(achievement: Achievement) -> [&'static str; 2] {
    match achievement {
        Achievement::LongWatch => ["LONG WATCH", "HOLD FOR 2 MINUTES"],
        Achievement::FourInOne => ["FOUR IN ONE", "4 GRUBS, 1 BLAST"],
        Achievement::TooDeep => ["TOO DEEP", "LET IN THE LAVA"],
        Achievement::Spotless => ["SPOTLESS", "25 GRUBS, NO HARM"],
    }
}

pub fn count(name: &str, value: i32) -> Label {
    Label::new().text(name).number(value, 1)
}

pub fn time(name: &str, seconds: i32) -> Label {
    count(name, seconds / 60).text(":").number(seconds % 60, 2)
}
