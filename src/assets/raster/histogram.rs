//! The distinct colours of an image.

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

impl<Place: TryFrom<u32>> Histogram<Place> {
    /// `None` as soon as there are more than `limit` colours.
    pub fn new(pixels: impl ExactSizeIterator<Item = Color>, limit: usize) -> Option<Self> {
        let room = pixels.len().min(limit).min(1 << 12);
        let (mut colors, mut counts) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let (mut places, mut table) = (Vec::with_capacity(pixels.len()), Table::of(&[], room));
        for pixel in pixels {
            let slot = table.slot(pixel, &colors);
            let place = match slot.checked_sub(1) {
                Some(place) => place,
                None if colors.len() == limit => return None,
                None => {
                    colors.push(pixel);
                    counts.push(0);
                    *slot = colors.len() as u32;
                    if colors.len() > table.room() {
                        table = Table::of(&colors, 4 * table.room());
                    }
                    colors.len() as u32 - 1
                }
            };
            counts[place as usize] += 1;
            places.push(place.try_into().ok()?);
        }
        Some(Self { colors, counts, places })
    }
}

/// Finds a colour in a list of them, in about half the time that a `HashMap` takes. A slot holds a
/// place that counts from 1, or else 0.
struct Table(Vec<u32>);

impl Table {
    /// So few slots are taken that the first one tried is nearly always the answer.
    const SLOTS_A_COLOR: usize = 4;

    fn of(colors: &[Color], room: usize) -> Self {
        let mut table = Self(vec![0; Self::SLOTS_A_COLOR * room.next_power_of_two()]);
        (1..).zip(colors).for_each(|(place, &color)| *table.slot(color, colors) = place);
        table
    }

    fn room(&self) -> usize {
        self.0.len() / Self::SLOTS_A_COLOR
    }

    /// The one that has `color`, or the empty one where it belongs.
    #[inline]
    fn slot(&mut self, color: Color, colors: &[Color]) -> &mut u32 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = u64::from(u32::from_le_bytes(color)).wrapping_mul(GOLDEN_RATIO);
        let mut at = (hash >> (u64::BITS - self.0.len().trailing_zeros())) as usize;
        while self.0[at] != 0 && colors[self.0[at] as usize - 1] != color {
            at = (at + 1) & (self.0.len() - 1);
        }
        &mut self.0[at]
    }
}
