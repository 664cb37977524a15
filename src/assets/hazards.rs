//! Recognises the art that scaling will probably break: pixel art, and sheets of cells.
//!
//! A wrong warning teaches people to ignore them all, so each test errs towards silence.

use image::RgbaImage;

use super::Warning;
use super::recipe::ImageRecipe;

/// Filtered edges soon give an image more colours than this.
const MAX_PIXEL_ART_COLORS: usize = 32;
/// The least difference in a channel that makes an edge, and not a step in a gradient.
const EDGE_CONTRAST: u8 = 32;
/// Pixel art has an edge for at most so many of its pixels. Flat shapes have far fewer edges.
const MAX_PIXELS_PER_EDGE: u64 = 4;
/// Of a sprite or a cell. Less is a pattern or a swatch.
const MIN_SIDE: u32 = 8;
/// Fewer things line up by chance.
const MIN_CELLS: u32 = 4;
/// What a file's name may hold, in lower case and without separators, only if it is a sheet.
const SHEET_WORDS: [&str; 3] = ["spritesheet", "tilesheet", "tileset"];

pub struct Hazards {
    size: [u32; 2],
    is_pixel_art: bool,
    /// Its columns and rows, if it is a sheet.
    cells: Option<[u32; 2]>,
}

impl Hazards {
    pub fn of(image: &RgbaImage) -> Self {
        let size = image.dimensions().into();
        Self { size, is_pixel_art: is_pixel_art(image), cells: cells(image) }
    }

    pub fn any(&self) -> bool {
        self.is_pixel_art || self.cells.is_some()
    }

    pub fn warnings(&self, recipe: &ImageRecipe) -> Vec<Warning> {
        if !recipe.shrinks() {
            return Vec::new();
        }
        let blurred = (self.is_pixel_art && !recipe.states_kind).then(|| {
            Warning::new(
                "it looks like pixel art, which smooth scaling blurs",
                "add an [[asset]] rule with kind = \"pixel\" for it, \
                 or with kind = \"smooth\" if that is what you want",
            )
        });
        let is_off_grid = |cells: &[u32; 2]| {
            (0..2).any(|axis| !recipe.scale.apply(self.size[axis]).is_multiple_of(cells[axis]))
        };
        let cells = self
            .cells
            .filter(|cells| recipe.tile.is_none() && recipe.pose.is_none() && is_off_grid(cells));
        let sheet = cells.map(|[columns, rows]| {
            untiled_sheet(&format!("{}x{}", self.size[0] / columns, self.size[1] / rows))
        });
        blurred.into_iter().chain(sheet).collect()
    }
}

/// The warning for an image whose name says that it is a sheet. Opaque tiles show no grid.
pub fn sheet_by_name(stem: &str) -> Option<Warning> {
    let name = stem.rsplit('/').next()?.to_lowercase().replace(['-', '_', ' '], "");
    SHEET_WORDS.iter().any(|word| name.contains(word)).then(|| untiled_sheet("WIDTHxHEIGHT"))
}

fn untiled_sheet(cell: &str) -> Warning {
    Warning::new(
        "it looks like a sheet but has no `tile`, so scaling moves its cells off their grid",
        format!(
            "add an [[asset]] rule with tile = \"{cell}\" for it, \
             or with its whole size if it is one picture"
        ),
    )
}

/// Whether it has few colours, no soft edge, and detail as fine as its pixels, which may have been
/// enlarged into blocks.
fn is_pixel_art(image: &RgbaImage) -> bool {
    if !has_few_hard_colors(image) {
        return false;
    }
    let at = |x, y| Some(image[(x, y)].0).filter(|it| it[3] > 0).unwrap_or_default();
    let (mut block, mut edges, mut visible) = (gcd(image.width(), image.height()), 0, 0);
    for (x, y, _) in image.enumerate_pixels() {
        let here = at(x, y);
        visible += u64::from(here[3] > 0);
        for (place, before) in [(x, at(x.saturating_sub(1), y)), (y, at(x, y.saturating_sub(1)))] {
            if before != here {
                block = gcd(block, place);
                edges += u64::from((0..4).any(|it| here[it].abs_diff(before[it]) >= EDGE_CONTRAST));
            }
        }
    }
    image.width().min(image.height()) / block >= MIN_SIDE
        && edges * u64::from(block) * MAX_PIXELS_PER_EDGE > visible
}

fn has_few_hard_colors(image: &RgbaImage) -> bool {
    let mut colors = Vec::new();
    let runs = image.as_chunks::<4>().0.chunk_by(PartialEq::eq);
    runs.map(|run| run[0]).filter(|color| color[3] > 0).all(|color| {
        if !colors.contains(&color) {
            colors.push(color);
        }
        color[3] == u8::MAX && colors.len() <= MAX_PIXEL_ART_COLORS
    })
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The columns and rows of the even grid into which clear lines divide it, if there is one.
fn cells(image: &RgbaImage) -> Option<[u32; 2]> {
    let mut columns = vec![0; image.width() as usize];
    let rows = Vec::from_iter(image.as_chunks::<4>().0.chunks(columns.len()).map(|row| {
        columns.iter_mut().zip(row).for_each(|(alpha, pixel)| *alpha |= pixel[3]);
        row.iter().find_map(|pixel| (pixel[3] > 0).then_some(pixel[3])).unwrap_or(0)
    }));
    let cells = [even_parts(&columns)?, even_parts(&rows)?];
    (cells[0] * cells[1] >= MIN_CELLS).then_some(cells)
}

/// How many runs of `alphas` are not clear, if each lies in an equal part of its own.
fn even_parts(alphas: &[u8]) -> Option<u32> {
    let runs = |alphas: &[u8]| alphas.split(|it| *it == 0).filter(|it| !it.is_empty()).count();
    let count = runs(alphas);
    let side = alphas.len().checked_div(count).filter(|side| *side >= MIN_SIDE as usize)?;
    (side * count == alphas.len() && alphas.chunks(side).all(|part| runs(part) == 1))
        .then_some(count as u32)
}
