//! The distinct colours of an image.

use std::collections::hash_map::{Entry, HashMap};

use foldhash::fast::FixedState;

use super::Color;

/// `Place` is `u8` where there are at most 256 colours.
pub struct Histogram<Place> {
    /// In the order of their first pixels.
    pub colors: Vec<Color>,
    /// How many pixels have each colour.
    pub counts: Vec<u32>,
    /// Each pixel's place in `colors`.
    pub places: Vec<Place>,
}

impl<Place: Copy + Default + Into<u32> + TryFrom<usize>> Histogram<Place> {
    /// `None` as soon as there are more than `limit` colours.
    pub fn new(pixels: impl ExactSizeIterator<Item = Color>, limit: usize) -> Option<Self> {
        let room = pixels.len().min(limit).min(1 << 14);
        let mut seen = HashMap::with_capacity_and_hasher(room, FixedState::default());
        let (mut colors, mut counts) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut places = Vec::with_capacity(pixels.len());
        let mut previous = (None, Place::default());
        for pixel in pixels {
            if previous.0 != Some(pixel) {
                let place = match seen.entry(u32::from_ne_bytes(pixel)) {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(_) if colors.len() == limit => return None,
                    Entry::Vacant(entry) => {
                        let place = Place::try_from(colors.len()).ok()?;
                        colors.push(pixel);
                        counts.push(0);
                        *entry.insert(place)
                    }
                };
                previous = (Some(pixel), place);
            }
            counts[previous.1.into() as usize] += 1;
            places.push(previous.1);
        }
        Some(Self { colors, counts, places })
    }
}
