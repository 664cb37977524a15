//! Makes a picture into the file that the engine's `Mask` loads. `engine/src/mask.rs` has the format.

use image::{Rgba, RgbaImage};

use super::Converted;
use super::read::{self, Folder, Svg};
use crate::load::{CellColors, Format};

/// A run's length has 14 bits.
const LONGEST_SIDE: u32 = (1 << 14) - 1;

pub fn convert(
    file: &[u8],
    format: Format,
    colors: CellColors,
    folder: &dyn Folder,
) -> Result<Converted, String> {
    let (image, warning) = match format {
        Format::Svg => {
            let svg = Svg::parse(file, folder, false)?;
            (svg.render(svg.size().0, svg.size().1)?, svg.warning())
        }
        _ => {
            let mut animation = read::frames(file, format)?;
            (animation.frames.swap_remove(0), animation.warning)
        }
    };
    if image.width().max(image.height()) > LONGEST_SIDE {
        return Err(format!("a mask's side is at most {LONGEST_SIDE} cells"));
    }
    let mut result = Converted::file("", encode(&image, colors));
    result.warn(warning);
    Ok(result)
}

fn encode(image: &RgbaImage, colors: CellColors) -> Vec<u8> {
    let cells = Vec::from_iter(image.pixels().map(|pixel| value(*pixel, colors)));
    let runs = cells.chunks(image.width() as usize).flat_map(|row| row.chunk_by(PartialEq::eq));
    let runs = runs.map(|run| run[0] << 14 | run.len() as u16);
    let size = [image.width() as u16, image.height() as u16];
    size.into_iter().chain(runs).flat_map(u16::to_le_bytes).collect()
}

/// 0 if it is mostly clear, and else the number of the nearest colour.
fn value(Rgba([rgb @ .., alpha]): Rgba<u8>, colors: CellColors) -> u16 {
    let distance = |color: &[u8; 3]| {
        color.iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let nearest = (1..).zip(colors.iter().flatten()).min_by_key(|(_, color)| distance(color));
    nearest.filter(|_| alpha >= 128).map_or(0, |(value, _)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_is_air_or_the_nearest_colour_and_no_run_leaves_its_row() {
        let (air, soil, rock) = ([200, 0, 0, 127], [200, 90, 0, 255], [70, 70, 70, 128]);
        let image = RgbaImage::from_vec(3, 2, [air, rock, rock, rock, soil, soil].concat());
        let file = encode(&image.unwrap(), [Some([140, 90, 40]), Some([85; 3]), None]);
        assert_eq!(file, [3, 0, 2, 0, 1, 0, 2, 0x80, 1, 0x80, 2, 0x40]);
    }
}
