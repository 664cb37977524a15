//! The maps: each folder `assets-src/map-*` holds a mask, a picture and a background.

use dropfit_engine::{Context, Group, Sprite};

use crate::art;

/// The world units in a cell of the mask.
pub const CELL: i32 = 2;

const _: () = assert!(
    art::PICTURES.len() == Map::COUNT && art::BACKGROUNDS.len() == Map::COUNT,
    "each map's folder needs a mask, a picture and a background"
);

/// A map, by the place of its folder among the others.
#[derive(Clone, Copy)]
pub struct Map(pub usize);

impl Map {
    pub const COUNT: usize = art::MASKS.len();

    pub fn mask<'a>(self, context: &Context<'a>) -> &'a [u8] {
        context.resources.data(art::MASKS[self.0].1).unwrap_or_default()
    }

    /// It is a scene, so only one map's images are in memory.
    pub fn group(self) -> Group {
        art::PICTURES[self.0].0
    }

    pub fn picture(self) -> Sprite {
        art::PICTURES[self.0].1
    }

    /// It may be narrower than the map, and is then repeated.
    pub fn background(self) -> Sprite {
        art::BACKGROUNDS[self.0].1
    }
}
