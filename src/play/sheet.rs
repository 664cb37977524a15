//! The contact sheet: every variant's screenshot on one picture.

use super::Picture;
use super::picture::{BACKDROP, BRIGHT, DIM, LETTER_WIDTH, LINE_HEIGHT, fitted};

/// More would make a file that viewers refuse.
pub const MAX_TILES: usize = 400;
const SIDE: u32 = 320;
const GAP: u32 = 24;
const CELL: [u32; 2] = [SIDE + GAP, SIDE + 8 + 2 * LINE_HEIGHT + GAP];

pub struct Tile {
    picture: Picture,
    heading: String,
    details: String,
}

impl Tile {
    /// A small screen is enlarged by a whole number, so that its pixels stay as they are.
    pub fn new(shot: &Picture, heading: String, details: String) -> Self {
        let size = [shot.width, shot.height];
        let longer = shot.width.max(shot.height);
        let picture = if longer > SIDE {
            let [width, height] = size.map(|side| (side * SIDE / longer).max(1));
            shot.shrunk(width, height)
        } else {
            let [width, height] = fitted(size, [SIDE; 2]);
            let mut picture = Picture::filled(width, height, 0);
            picture.paste(shot, [0, 0], [width, height]);
            picture
        };
        Self { picture, heading, details }
    }
}

/// Lays `tiles` out in rows, in about the shape of a monitor.
pub fn contact_sheet(tiles: &[Tile]) -> Picture {
    let count = tiles.len().max(1) as u32;
    let rows = count.div_ceil((2 * count).isqrt().max(count.min(5)));
    let columns = count.div_ceil(rows);
    let mut sheet = Picture::filled(GAP + columns * CELL[0], GAP + rows * CELL[1], BACKDROP);
    for (Tile { picture, heading, details }, index) in tiles.iter().zip(0..) {
        let [left, top] = [GAP + index % columns * CELL[0], GAP + index / columns * CELL[1]];
        let corner = [left + (SIDE - picture.width) / 2, top + SIDE - picture.height];
        sheet.paste(picture, corner, [picture.width, picture.height]);
        for (line, (text, style)) in (0..).zip([(heading, BRIGHT), (details, DIM)]) {
            let text = String::from_iter(text.chars().take((SIDE / LETTER_WIDTH) as usize));
            let indent = (SIDE - text.chars().count() as u32 * LETTER_WIDTH) / 2;
            sheet.write(&text, [left + indent, top + SIDE + 8 + line * LINE_HEIGHT], style);
        }
    }
    sheet
}
