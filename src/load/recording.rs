//! A recording: what a player held, frame by frame. It names actions or buttons, and no keys of
//! a keyboard, so it plays on any device.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::document::{Node, Parsed, SourceText, Table, Value};
use crate::diagnostic::{Error, Problems, Result};
use crate::pack::{ACTIONS, BUTTONS};

/// Enough for a finger that moves in every one of [`Recording::MAX_FRAMES`].
const MAX_MEGABYTES: u64 = 16;

/// For each pad, a bit for each of [`BUTTONS`].
pub type Pads = [u32; 4];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// What is held from each of these frames on.
    pub changes: BTreeMap<u32, Held>,
}

/// What a player is doing in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// A bit for each of [`ACTIONS`].
    pub actions: u32,
    /// The buttons that are down beside those of the actions.
    pub keys: Pads,
    /// Where a finger is, in percent of the screen from its top left corner.
    pub touch: Option<[f64; 2]>,
    /// How far the device leans to the right, from -100 to 100.
    pub tilt: i8,
}

impl Recording {
    /// An hour.
    pub const MAX_FRAMES: u32 = 60 * 60 * 60;
    /// What a file starts with. Each [`Held::line`] can be added to it.
    pub const HEADER: &str = "# What is held from each frame on, at 60 frames a second.\n\
                              format = 1\n\n[input]\n";

    pub fn read(path: &Path, root: &Path) -> Result<Self> {
        Self::parse(SourceText::read_up_to(MAX_MEGABYTES, path, root).map_err(Error::input)?)
    }

    fn parse(text: SourceText) -> Result<Self> {
        let problems = Problems::default();
        let document = text.parse().map_err(Error::input)?;
        let mut file = Table::new(&document, &problems);
        file.check_format();
        let input = file.require("input", |node| Ok(Table::new(node, &problems).entries()));
        file.finish();
        let changes = input
            .unwrap_or_default()
            .iter()
            .filter_map(|node| Some((problems.check(frame(node))?, Held::read(node, &problems))));
        let recording = Self { changes: changes.collect() };
        problems.finish().map(|_| recording).map_err(super::folded)
    }

    /// The frame of the last change, where the recording ends.
    pub fn length(&self) -> Option<u32> {
        self.changes.keys().next_back().copied()
    }

    /// What is held before frame `end`, each time with the number of frames for which it is.
    pub fn stretches(&self, end: u32) -> impl Iterator<Item = (Held, u32)> {
        let changes = self.changes.range(..end).map(|(frame, held)| (*frame, *held));
        let starts = [(0, Held::default())].into_iter().chain(changes.clone());
        let ends = changes.map(|(frame, _)| frame).chain([end]);
        starts.zip(ends).map(|((start, held), end)| (held, end - start))
    }
}

impl Hash for Recording {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        String::from_iter(self.changes.iter().map(|(frame, held)| held.line(*frame))).hash(hasher);
    }
}

fn frame(node: &Node) -> Parsed<u32> {
    // Only one spelling, so that TOML itself refuses a frame that is given twice.
    let is_plain = |frame: &u32| *frame <= Recording::MAX_FRAMES && frame.to_string() == node.key;
    node.key.parse().ok().filter(is_plain).ok_or_else(|| {
        node.key_place.error(format!("`{}` is not the number of a frame", node.key)).help(format!(
            "write one from 0 to {}, with no zeros in front: 30 = \"fire\"",
            Recording::MAX_FRAMES
        ))
    })
}

impl Held {
    /// Where a finger is, from -1 at the left and the top to 1 at the right and the bottom.
    pub fn touch_from_middle(self) -> Option<[f64; 2]> {
        Some(self.touch?.map(|percent| percent / 50.0 - 1.0))
    }

    fn read(node: &Node, problems: &Problems) -> Self {
        if !matches!(node.value, Value::Table(_)) {
            return Self { actions: problems.check(actions(node)).unwrap_or(0), ..Self::default() };
        }
        let mut table = Table::new(node, problems);
        let held = Self {
            actions: table.read("hold", actions).unwrap_or(0),
            keys: table.read("keys", keys).unwrap_or_default(),
            touch: table.read("touch", place),
            tilt: table.read("tilt", |it| it.integer(-100..=100)).unwrap_or(0),
        };
        table.finish();
        held
    }

    /// All that is down, with these `bindings`. The actions get buttons that cause no other, if that
    /// can be helped.
    pub fn pads(&self, bindings: &[u32; ACTIONS.len()]) -> Pads {
        let bindings = |is_held: bool| {
            let chosen = move |(_, bit): &(_, u32)| (self.actions >> bit & 1 != 0) == is_held;
            bindings.iter().zip(0..).filter(chosen).map(|(it, _)| *it)
        };
        let others = bindings(false).fold(0, |all, it| all | it);
        let own = bindings(true).map(|it| if it & !others == 0 { it } else { it & !others });
        let [first, second, third, fourth] = self.keys;
        [own.fold(first, |all, it| all | it), second, third, fourth]
    }

    /// The line of a recording which says that this is held from `frame` on.
    pub fn line(&self, frame: u32) -> String {
        let names = (0..).zip(ACTIONS).filter(|(bit, _)| self.actions >> bit & 1 != 0);
        let names = Vec::from_iter(names.map(|(_, name)| name));
        let down = key_names().filter(|&(pad, bit, _)| self.keys[pad] >> bit & 1 != 0);
        let down = Vec::from_iter(down.map(|(.., name)| name));
        let mut keys = Vec::from_iter((!down.is_empty()).then(|| format!("keys = {down:?}")));
        keys.extend(self.touch.map(|[x, y]| format!("touch = [{x}, {y}]")));
        keys.extend((self.tilt != 0).then(|| format!("tilt = {}", self.tilt)));
        match &names[..] {
            [name] if keys.is_empty() => format!("{frame} = {name:?}\n"),
            _ if keys.is_empty() => format!("{frame} = {names:?}\n"),
            [] => format!("{frame} = {{ {} }}\n", keys.join(", ")),
            _ => format!("{frame} = {{ hold = {names:?}, {} }}\n", keys.join(", ")),
        }
    }
}

fn actions(node: &Node) -> Parsed<u32> {
    let mut bits = node.items().iter().map(|it| it.position_in("action", ACTIONS.into_iter()));
    bits.try_fold(0, |set, bit| Ok(set | 1 << bit?))
}

/// Each button of each pad, with its name.
fn key_names() -> impl Iterator<Item = (usize, usize, String)> {
    let prefixes = ["", "2:", "3:", "4:"].into_iter().enumerate();
    prefixes.flat_map(|(pad, prefix)| {
        BUTTONS.iter().enumerate().map(move |(bit, name)| (pad, bit, format!("{prefix}{name}")))
    })
}

fn keys(node: &Node) -> Parsed<Pads> {
    let (all, mut pads) = (Vec::from_iter(key_names()), Pads::default());
    for key in node.items() {
        let (pad, bit, _) = all[key.position_in("button", all.iter().map(|(.., it)| &**it))?];
        pads[pad] |= 1 << bit;
    }
    Ok(pads)
}

fn place(node: &Node) -> Parsed<[f64; 2]> {
    let percent = |node: &Node| node.score().ok().filter(|it| *it <= 100.0);
    let place = node.items().iter().map(percent).collect::<Option<Vec<_>>>();
    place
        .and_then(|it| it.try_into().ok())
        .ok_or_else(|| node.expected("two percentages, from the left and the top", "[50, 80]"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::diagnostic::SourceFile;

    fn parsed(text: String) -> Recording {
        Recording::parse(SourceText(SourceFile { name: "test.toml".into(), text })).unwrap()
    }

    fn held() -> impl Strategy<Value = Held> {
        let percent = || (0..=1000).prop_map(|it| f64::from(it) / 10.0);
        let keys = prop_oneof![Just([0; 4]), prop::array::uniform4(0..4096_u32)];
        let (touch, tilt) =
            (prop::option::of([percent(), percent()]), prop_oneof![Just(0), -100..=100_i8]);
        (0..64_u32, keys, touch, tilt).prop_map(|(actions, keys, touch, tilt)| Held {
            actions,
            keys,
            touch,
            tilt,
        })
    }

    #[test]
    fn a_button_of_two_actions_is_pressed_only_if_there_is_no_other() {
        let bindings = [0b0011, 0b0110, 0b0100, 0, 0, 0];
        let buttons = |actions| Held { actions, ..Held::default() }.pads(&bindings)[0];
        assert_eq!([0, 1, 0b100, 0b11].map(buttons), [0, 0b1, 0b100, 0b11]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

        #[test]
        fn what_is_written_is_read_and_fills_every_frame(
            changes in prop::collection::btree_map(0..200_u32, held(), 0..8),
            end in 0..200_u32,
        ) {
            let lines = String::from_iter(changes.iter().map(|(frame, held)| held.line(*frame)));
            let recording = parsed(format!("{}{lines}", Recording::HEADER));
            prop_assert_eq!(&recording.changes, &changes);

            let stretches = recording.stretches(end);
            let frames = stretches.flat_map(|(held, frames)| vec![held; frames as usize]);
            let latest = |frame| changes.range(..=frame).next_back().map(|(_, held)| *held);
            prop_assert!(frames.eq((0..end).map(|frame| latest(frame).unwrap_or_default())));
        }
    }
}
