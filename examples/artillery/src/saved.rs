//! What is kept when the game is closed: the choices, the keys and the records.

use dropfit_engine::{Bindings, Button, Key, Save, Tape};

use crate::Map;
use crate::rules::{Battle, Field, Order, PLAYERS};

pub const MOST_LIVES: i32 = 5;

/// The button of each [`Order`] at first. Each player has a pad of their own.
const BUTTONS: [Button; Order::COUNT] = {
    use Button::*;
    [Left, Right, Up, Down, A, B, X, Y, R]
};

#[derive(Debug, PartialEq, Eq)]
pub struct Saved {
    pub map: i32,
    pub people: i32,
    pub rivals: i32,
    pub lives: i32,
    pub guns: i32,
    pub keys: [Bindings<{ Order::COUNT }>; PLAYERS],
    /// A bit for each achievement.
    pub achievements: u32,
    /// The games that have been played. It seeds the next one.
    pub games: i32,
    pub duels_won: i32,
    /// The longest defence, in seconds.
    pub longest: i32,
    /// The cells of soil removed in all games.
    pub dug: i32,
}

impl Default for Saved {
    fn default() -> Self {
        Self {
            map: 0,
            people: 1,
            rivals: 2,
            lives: 3,
            guns: 1,
            keys: core::array::from_fn(|player| Bindings::new(player, BUTTONS)),
            achievements: 0,
            games: 0,
            duels_won: 0,
            longest: 0,
            dug: 0,
        }
    }
}

impl Save for Saved {
    const VERSION: u8 = 1;

    fn fields(&mut self, tape: &mut Tape) {
        tape.number(&mut self.people, 1..PLAYERS as i32 + 1);
        tape.number(&mut self.rivals, 0..PLAYERS as i32);
        tape.number(&mut self.lives, 1..MOST_LIVES + 1);
        tape.number(&mut self.guns, 1..3);
        self.keys.iter_mut().for_each(|keys| keys.fields(tape));
        tape.bits(&mut self.achievements);
        let Self { map, games, duels_won, longest, dug, .. } = self;
        for count in [map, games, duels_won, longest, dug] {
            tape.number(count, 0..i32::MAX);
        }
    }
}

impl Saved {
    /// The save may come from a version with more maps.
    pub fn map(&self) -> Map {
        Map(self.map as usize % Map::COUNT)
    }

    /// The people and the rivals of a duel, who are from two to four in all.
    pub fn duellists(&self, most_people: i32) -> (i32, i32) {
        let people = self.people.min(most_people);
        (people, self.rivals.max(2 - people).min(PLAYERS as i32 - people))
    }

    /// Whoever had `key` gets the one that it replaces, so no key ever has two meanings.
    pub fn bind(&mut self, player: usize, order: usize, key: Key) {
        let old = self.keys[player].key(order);
        for keys in &mut self.keys {
            if let Some(taken) = (0..Order::COUNT).find(|&it| keys.key(it) == key) {
                keys.bind(taken, old);
            }
        }
        self.keys[player].bind(order, key);
    }

    pub fn record(&mut self, battle: &Battle, field: &Field) {
        let add =
            |count: &mut i32, more: i32| *count = count.saturating_add(more).min(i32::MAX - 1);
        add(&mut self.games, 1);
        add(&mut self.dug, field.ground.removed);
        match battle {
            Battle::Duel(duel) => {
                let is_won = duel.is_over() && duel.leader().is_some_and(|it| it < duel.people);
                add(&mut self.duels_won, is_won.into());
            }
            Battle::Defence(defence) => self.longest = self.longest.max(defence.seconds()),
        }
    }
}
