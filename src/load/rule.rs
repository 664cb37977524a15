//! What the `[[asset]]` tables say about one file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::model::ModelRule;
use super::quality::Quality;
use super::values::Screen;

/// All that the rules say about one file. Where several set a key, the last one wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rule {
    pub kind: AssetKind,
    /// Whether a rule names the kind, which is otherwise only a guess.
    pub states_kind: bool,
    /// The size of a sheet's cells.
    pub tile: Option<Screen>,
    /// The colour of a mask's walls.
    pub solid: Option<[u8; 3]>,
    /// The point of a sprite that lands where it is drawn, from its left and from its top.
    pub anchor: [Fraction; 2],
    /// Whether a rule names that. A model's is otherwise its foot.
    pub states_anchor: bool,
    /// Whether it stays a file of its own when the others go into an atlas.
    pub loose: bool,
    /// A font's pixels to the em, in the source art. Without it, a font stays a font.
    pub font_size: Option<u32>,
    pub glyphs: Option<Arc<str>>,
    pub quality: Quality,
    /// Without it, a model's file is only data.
    pub model: Option<ModelRule>,
    /// Whether it stays an asset of its own even if it is a part of a model or of a map.
    pub is_standalone: bool,
    /// Makes a picture the data of an engine game's `Mask`.
    pub cells: Option<CellColors>,
    /// The generated constant that lists it among others.
    pub list: Option<Arc<str>>,
}

/// The colour that stands for each value of a mask's cell, from 1.
pub type CellColors = [Option<[u8; 3]>; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AssetKind {
    #[default]
    Smooth,
    Pixel,
    Mask,
    /// An image of numbers, such as a normal map.
    Data,
    Level,
    Copy,
    Ignore,
}

impl Rule {
    /// Whether its anchor is so near its foot that it stands on the ground, and does not lie there.
    pub fn stands(&self) -> bool {
        self.anchor[1].value() >= 0.75
    }
}

impl AssetKind {
    /// Whether a game reads its pixels as values, so that they are not colours to be reduced.
    pub fn holds_values(self) -> bool {
        matches!(self, Self::Mask | Self::Data)
    }
}

/// A part of a length, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fraction(u32);

impl Fraction {
    pub const WHOLE: u32 = 1_000_000;

    pub fn new(part: f64) -> Self {
        Self((part * f64::from(Self::WHOLE)).round() as u32)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE)
    }

    /// This part of `length`, rounded half up.
    pub fn of(self, length: u32) -> u32 {
        let whole = u64::from(Self::WHOLE);
        ((u64::from(length) * u64::from(self.0) + whole / 2) / whole) as u32
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::new(0.5)
    }
}
