//! Writes a level for the engine. `engine/src/level.rs` gives the format, and reads it.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use crate::assets::Scale;
use crate::load::{Level, Parameters, Picture};
use crate::pack;

const MAGIC: &[u8] = b"DFLV\x01";
const NO_SPRITE: u16 = u16::MAX;

/// What the engine knows a picture by.
#[derive(Clone, Copy)]
pub struct Ids {
    pub sprite: u16,
    /// Of the asset that it is made from, if code has a name for that.
    pub asset: Option<u16>,
    pub group: u16,
}

/// `ids` gives `None` for a picture that is left out, and its objects are left out with it.
pub fn write(level: &Level, scale: Scale, ids: impl Fn(&Picture) -> Option<Ids>) -> Vec<u8> {
    let ids = Vec::from_iter(level.pictures.iter().map(ids));
    let (mut kinds, mut kind_numbers) = (Vec::new(), HashMap::new());
    let (mut lists, mut list_starts) = (block(&parameters(&level.parameters)), HashMap::new());
    let mut objects = Vec::new();
    for object in level.objects.iter().filter(|it| it.picture.is_none_or(|at| ids[at].is_some())) {
        let list_start = *list_starts.entry(&object.parameters).or_insert_with(|| {
            let start = lists.len() as u32;
            lists.extend(block(&parameters(&object.parameters)));
            start
        });
        let (ids, picture) =
            (object.picture.and_then(|at| ids[at]), object.picture.map(|at| &level.pictures[at]));
        let shorts = [
            ids.map_or(NO_SPRITE, |it| it.sprite),
            ids.and_then(|it| it.asset).unwrap_or(NO_SPRITE),
            picture.map_or(0, |it| it.facing as u16),
            object.turn as u16,
            object.percent as u16,
            object.layer as u16,
        ];
        let [x, y, z] = object.at;
        let kind = [
            shorts.map(u16::to_le_bytes).as_flattened(),
            &z.to_le_bytes(),
            &list_start.to_le_bytes(),
        ]
        .concat();
        let count = kind_numbers.len() as i32;
        let number = *kind_numbers.entry(kind).or_insert_with_key(|kind| {
            kinds.extend(kind);
            count
        });
        objects.push([number, x, y]);
    }

    let cell_pixels = level.cell.map(|it| scale.apply(it));
    let groups = BTreeSet::from_iter(ids.iter().flatten().map(|it| it.group));
    let mut bytes = MAGIC.to_vec();
    bytes.extend(
        [level.size, level.cell, cell_pixels].into_iter().flatten().flat_map(u32::to_le_bytes),
    );
    for part in [Vec::from_iter(groups.into_iter().flat_map(u16::to_le_bytes)), kinds, lists] {
        bytes.extend(block(&part));
    }
    for run in objects.chunk_by(|[.., above], [.., below]| above <= below) {
        let numbers = run.iter().flatten().flat_map(|it| it.to_le_bytes().into_iter().take(3));
        bytes.extend(block(&Vec::from_iter(numbers)));
    }
    bytes
}

fn parameters(parameters: &Parameters) -> Vec<u8> {
    let parameter = |(name, value): (&String, &Value)| {
        let value = match value {
            Value::String(text) => [&[1], text.as_bytes()].concat(),
            _ => {
                let number = value.as_f64().unwrap_or((*value == true).into());
                [&[0], &((number * 65536.0).round() as i64).to_le_bytes()[..6]].concat()
            }
        };
        block(&[&pack::hash(name.as_bytes()).to_le_bytes(), &value[..]].concat())
    };
    parameters.iter().flat_map(parameter).collect()
}

fn block(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}
