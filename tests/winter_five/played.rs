//! What a player did on a core, to do the same on another platform and compare.

use serde_json::{Value, json};

use crate::chromium::Look;
use crate::frontend::{FRAME, Touching};
use crate::picture::Picture;
use crate::player::{KEYS, Player};

/// What each of [`KEYS`] is called in a recording, and on a keyboard.
const NAMES: [(&str, &str); 6] = [
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("fire", "Space"),
    ("back", "Escape"),
];

/// What was pressed, and the save and the picture that it led to.
pub struct Played {
    pub history: Vec<(Touching, usize)>,
    pub save: Vec<u8>,
    pub picture: Picture,
}

impl Played {
    /// Ends the player's game with one more step.
    pub fn of(player: &Player) -> Self {
        let (picture, mut history) = (player.core.wait(2), player.history.take());
        history.push((Touching::Nothing, 1));
        Self { history, save: player.core.save(), picture }
    }

    /// Opens the page, presses the same there, and looks.
    pub fn script(&self) -> Vec<Value> {
        [vec![json!(["open"]), json!(["frames", [0]])], self.presses()].concat()
    }

    /// The same, in a page that is open.
    pub fn presses(&self) -> Vec<Value> {
        let mut script = Vec::new();
        for stretch in self.history.chunk_by(|a, b| a.0 == b.0) {
            let finger = match stretch[0].0 {
                Touching::Screen(x, y) => Some([x, y]),
                _ => None,
            };
            let key = names(stretch[0].0).map(|(_, key)| key);
            let frames = Vec::from_iter(stretch.iter().map(|(_, steps)| micros(*steps)));
            script.extend([
                json!(["keys", key.as_slice()]),
                json!(["fingers", finger.as_slice()]),
                json!(["frames", frames]),
            ]);
        }
        script.push(json!(["look"]));
        script
    }

    pub fn recording(&self) -> String {
        let (mut text, mut frame) = ("[input]\n".to_owned(), 0);
        for stretch in self.history.chunk_by(|a, b| a.0 == b.0) {
            text += &format!("{frame} = {:?}\n", names(stretch[0].0).map(|it| it.0).as_slice());
            frame += stretch.iter().map(|(_, steps)| 2 * steps).sum::<usize>();
        }
        text + &format!("{frame} = []\n")
    }

    #[track_caller]
    pub fn assert_is(&self, look: &Look) {
        assert_eq!(look.save, self.save);
        assert_eq!(Picture::of(&look.canvas()), self.picture);
    }
}

fn names(touching: Touching) -> Option<(&'static str, &'static str)> {
    KEYS.iter().position(|key| *key == touching).map(|action| NAMES[action])
}

pub fn micros(steps: usize) -> i64 {
    2 * FRAME * steps as i64
}

/// Plays each of `games` in a window that has the shape of their screen, which is 240 by 176.
pub fn on_our_clock(games: &[&Played]) -> Vec<Value> {
    let start = [json!(["clock"]), json!(["screen", 480, 352])];
    start.into_iter().chain(games.iter().flat_map(|it| it.script())).collect()
}
