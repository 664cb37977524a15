//! The distinct colours of an image.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::Color;

pub struct Histogram {
    /// In the order of their first pixels.
    pub colors: Vec<Color>,
    /// How many pixels have each colour.
    pub counts: Vec<u32>,
    /// Each pixel's place in `colors`.
    pub places: Vec<u32>,
}

impl Histogram {
    /// `None` as soon as there are more than `limit` colours.
    pub fn new(pixels: impl ExactSizeIterator<Item = Color>, limit: usize) -> Option<Self> {
        let room = pixels.len().min(limit).min(1 << 14);
        let mut seen = HashMap::with_capacity_and_hasher(room, FixedState::default());
        let (mut colors, mut counts) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut places = Vec::with_capacity(pixels.len());
        let mut previous = (None, 0);
        for pixel in pixels {
            if previous.0 != Some(pixel) {
                let place = *seen.entry(u32::from_ne_bytes(pixel)).or_insert_with(|| {
                    colors.push(pixel);
                    counts.push(0);
                    colors.len() as u32 - 1
                });
                if colors.len() > limit {
                    return None;
                }
                previous = (Some(pixel), place);
            }
            counts[previous.1 as usize] += 1;
            places.push(previous.1);
        }
        Some(Self { colors, counts, places })
    }
}
