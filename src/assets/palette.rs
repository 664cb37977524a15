//! Palettes: finding an image's own, and choosing a smaller one.

use std::collections::BTreeSet;

use image::RgbaImage;

use super::reduce::Depth;

/// Pixels as positions in a palette.
pub struct Indexed {
    /// From the clearest colour to the most opaque.
    pub palette: Vec<[u8; 4]>,
    pub indices: Vec<u8>,
}

impl Indexed {
    /// The same pixels, if they have at most 256 colours.
    pub fn exact(pixels: &[[u8; 4]]) -> Option<Self> {
        let order = |&[red, green, blue, alpha]: &[u8; 4]| [alpha, green, red, blue];
        let mut colors = BTreeSet::new();
        for run in pixels.chunk_by(PartialEq::eq) {
            if colors.insert((order(&run[0]), run[0])) && colors.len() > 256 {
                return None;
            }
        }
        let palette: Vec<_> = colors.into_iter().map(|(_, color)| color).collect();
        let index = |pixel| palette.partition_point(|color| order(color) < order(pixel)) as u8;
        Some(Self { indices: pixels.iter().map(index).collect(), palette })
    }

    /// The pixels in at most `colors` colours that `depth` can show. A clear pixel stays clear,
    /// and an opaque one opaque.
    pub fn reduced(pixels: &[[u8; 4]], colors: u16, depth: Depth) -> Self {
        let fits = |indexed: &Self| indexed.palette.len() <= usize::from(colors);
        if let Some(indexed) = Self::exact(pixels).filter(fits) {
            return indexed;
        }
        let visible: Vec<_> = pixels.iter().copied().filter(|pixel| pixel[3] > 0).collect();
        let room = i32::from(colors) - i32::from(visible.len() < pixels.len());
        let (mut palette, indices) = cluster(&visible, room);
        for (pixel, &index) in visible.iter().zip(&indices) {
            if pixel[3] == u8::MAX {
                palette[usize::from(index)][3] = u8::MAX;
            }
        }
        let mut chosen =
            indices.into_iter().map(|index| depth.nearest(palette[usize::from(index)]));
        let reduced: Vec<_> = pixels
            .iter()
            .map(|it| if it[3] > 0 { chosen.next().unwrap_or(*it) } else { [0; 4] })
            .collect();
        Self::exact(&reduced).expect("at most 256 colours are left")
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
}

/// Limits `image` to this many `colors`.
pub fn limit(image: &mut RgbaImage, colors: u16, depth: Depth) {
    let pixels = image.as_chunks_mut().0;
    let Indexed { palette, indices } = Indexed::reduced(pixels, colors, depth);
    for (pixel, index) in pixels.iter_mut().zip(indices) {
        *pixel = palette[usize::from(index)];
    }
}

/// A palette of at most `colors`, and each pixel's place in it.
fn cluster(pixels: &[[u8; 4]], colors: i32) -> (Vec<[u8; 4]>, Vec<u8>) {
    let mut indices = vec![0; pixels.len()];
    let mut options = quantizr::Options::default();
    let (Ok(()), Ok(image)) = (
        options.set_max_colors(colors),
        quantizr::Image::new(pixels.as_flattened(), pixels.len(), 1),
    ) else {
        // With room for one colour there is nothing to choose but the mean.
        let sum = |channel: usize| pixels.iter().map(|it| u64::from(it[channel])).sum::<u64>();
        return (
            vec![[0, 1, 2, 3].map(|it| (sum(it) / pixels.len().max(1) as u64) as u8)],
            indices,
        );
    };
    let mut result = quantizr::QuantizeResult::quantize(&image, &options);
    result.set_dithering_level(0.0).expect("0 is a level");
    result.remap_image(&image, &mut indices).expect("there is an index for each pixel");
    (result.get_palette().entries.iter().map(|it| [it.r, it.g, it.b, it.a]).collect(), indices)
}
