//! Pixels as positions in a palette.

use super::cluster::{self, closest};
use super::histogram::Histogram;
use super::refine::refine;
use super::remap::remap;
use super::{CLEAR, Color, diffuse};

pub struct Indexed {
    /// From the clearest colour to the most opaque, each once.
    pub palette: Vec<Color>,
    pub indices: Vec<u8>,
}

impl Indexed {
    /// The same pixels, if they have at most 256 colours.
    pub fn exact(pixels: &[Color]) -> Option<Self> {
        let Histogram::<u8> { colors, places, .. } = Histogram::new(pixels.iter().copied(), 256)?;
        Some(Self::sorted(&colors, places.into_iter()))
    }

    /// The pixels in at most `limit` colours, each of which went through `snap`. A clear pixel
    /// stays clear, and an opaque one opaque. `dither` is the width of a row, to ask for dithering.
    pub fn reduced(
        pixels: &[Color],
        limit: u16,
        dither: Option<usize>,
        snap: impl Fn(Color) -> Color,
    ) -> Self {
        let Histogram { colors, counts, places } = visible_colors(pixels);
        if colors.len() <= limit.into() {
            return Self::sorted(&colors, places.iter().map(|&place| place as u8));
        }
        let (palette, clusters) = cluster::palette(&colors, &counts, limit.into());
        let palette = Vec::from_iter(palette.into_iter().map(snap));
        let plain = Self::sorted(&palette, places.iter().map(|&place| clusters[place as usize]));
        drop(places);
        match dither {
            Some(width) => plain.dithered(pixels, width),
            None => plain,
        }
    }

    /// As [`Self::reduced`], for pixels in rows of `width`, with a smaller error and in many times
    /// the time.
    pub fn refined(
        pixels: &[Color],
        width: usize,
        limit: u16,
        dither: bool,
        snap: impl Fn(Color) -> Color,
    ) -> Self {
        let Histogram { colors, counts, places } = visible_colors(pixels);
        if colors.len() <= limit.into() {
            return Self::sorted(&colors, places.iter().map(|&place| place as u8));
        }
        let (palette, mut clusters) = cluster::palette(&colors, &counts, limit.into());
        let palette = refine(&palette, &colors, &counts, &mut clusters);
        let palette = Vec::from_iter(palette.into_iter().map(snap));
        let mut indices = Vec::from_iter(places.iter().map(|&place| clusters[place as usize]));
        remap(pixels, width, &palette, &mut indices, dither);
        Self::sorted(&palette, indices.into_iter())
    }

    /// The fewest bits of 1, 2, 4 and 8 that hold every index.
    pub fn bits(&self) -> u32 {
        self.palette.len().max(2).next_power_of_two().ilog2().next_power_of_two()
    }

    /// Packs `indices` into bytes, the first in the highest bits.
    pub fn pack(indices: &[u8], bits: u32) -> impl Iterator<Item = u8> {
        indices.chunks(8 / bits as usize).map(move |chunk| {
            (1..).zip(chunk).fold(0, |byte, (nth, index)| byte | index << (8 - nth * bits))
        })
    }

    pub fn pixels(&self) -> impl Iterator<Item = Color> {
        self.indices.iter().map(|&index| self.palette[usize::from(index)])
    }

    fn sorted(colors: &[Color], indices: impl Iterator<Item = u8>) -> Self {
        let order =
            |&[red, green, blue, alpha]: &Color| u32::from_be_bytes([alpha, green, red, blue]);
        let mut places = Vec::from_iter(0..colors.len());
        places.sort_unstable_by_key(|&place| order(&colors[place]));
        let (mut palette, mut moved) = (Vec::with_capacity(colors.len()), [0; 256]);
        for place in places {
            if palette.last() != Some(&colors[place]) {
                palette.push(colors[place]);
            }
            moved[place] = (palette.len() - 1) as u8;
        }
        Self { palette, indices: indices.map(|index| moved[usize::from(index)]).collect() }
    }

    /// The `source` of these pixels again, dithered to their palette.
    fn dithered(&self, source: &[Color], width: usize) -> Self {
        let with_our_alpha =
            |(&[red, green, blue, _], ours): (&Color, Color)| [red, green, blue, ours[3]];
        let mut pixels = Vec::from_iter(source.iter().zip(self.pixels()).map(with_our_alpha));
        diffuse(&mut pixels, width, |wanted| closest(wanted, &self.palette));
        Self::exact(&pixels).expect("every pixel is from the palette")
    }
}

/// An image with more colours than can be counted quickly has them rounded. A palette stands in for
/// thousands of them with each entry, so that adds next to nothing to its error.
fn visible_colors(pixels: &[Color]) -> Histogram<u32> {
    const MAX_COLORS: usize = 1 << 20;
    let visible = || pixels.iter().map(|&pixel| if pixel[3] == 0 { CLEAR } else { pixel });
    let with_bits = |bits| Histogram::new(visible().map(|it| rounded(it, bits)), MAX_COLORS);
    let histogram =
        Histogram::new(visible(), MAX_COLORS).or_else(|| (4..8).rev().find_map(with_bits));
    histogram.expect("four channels of four bits have fewer")
}

/// It stays clear, opaque or neither, as it was.
fn rounded(color: Color, bits: u32) -> Color {
    let [red, green, blue, alpha] = color.map(|it| it & (u8::MAX << (8 - bits)) | it >> bits);
    let is_partly_clear = !matches!(color[3], 0 | u8::MAX);
    [red, green, blue, if is_partly_clear { alpha.clamp(1, u8::MAX - 1) } else { alpha }]
}
