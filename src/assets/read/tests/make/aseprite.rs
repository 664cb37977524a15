use super::super::Pixel;
use super::{little_endian as words, zlib};

/// Flags of a layer.
pub const HIDDEN: i32 = 0;
pub const VISIBLE: i32 = 1;
pub const BACKGROUND: i32 = 8;
pub const REFERENCE: i32 = 64;

/// Flags of a tile.
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const TRANSPOSE: u32 = 1 << 29;

pub fn rgba(size: [i32; 2], frames: &[Vec<u8>]) -> Vec<u8> {
    file(size, 32, false, frames)
}

/// Index 0 is the clear one.
pub fn file(size: [i32; 2], bits: i32, composes_groups: bool, frames: &[Vec<u8>]) -> Vec<u8> {
    let flags = if composes_groups { 3 } else { 1 };
    let mut header = words(&[0xA5E0, frames.len() as i32, size[0], size[1], bits, flags, 0, 100]);
    header.resize(124, 0);
    block(&[header, frames.concat()])
}

pub fn frame(millis: i32, chunks: &[Vec<u8>]) -> Vec<u8> {
    let count = chunks.len() as i32;
    block(&[words(&[0xF1FA, count, millis, 0, count, 0]), chunks.concat()])
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: i32,
    pub kind: i32,
    /// How many groups it is in.
    pub level: i32,
    pub mode: i32,
    pub opacity: i32,
}

pub const IMAGE: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..IMAGE };
pub const TILEMAP: Layer = Layer { kind: 2, ..IMAGE };

pub fn layer(Layer { flags, kind, level, mode, opacity }: Layer) -> Vec<u8> {
    let fields = words(&[0x2004, flags, kind, level, 0, 0, mode, opacity, 0]);
    block(&[fields, string("Art"), vec![0; if kind == TILEMAP.kind { 4 } else { 0 }]])
}

/// One row of pixels.
pub fn cel<const N: usize>(layer: i32, x: i32, pixels: &[[u8; N]]) -> Vec<u8> {
    moved_cel(layer, x, 0, pixels)
}

pub fn moved_cel<const N: usize>(layer: i32, x: i32, z: i32, pixels: &[[u8; N]]) -> Vec<u8> {
    block(&[
        cel_header(layer, x, 2, z),
        words(&[pixels.len() as i32, 1]),
        zlib(pixels.as_flattened()),
    ])
}

pub fn linked_cel(layer: i32, x: i32, frame: i32) -> Vec<u8> {
    block(&[cel_header(layer, x, 1, 0), words(&[frame])])
}

/// One row of tiles.
pub fn tilemap_cel(layer: i32, tiles: &[u32]) -> Vec<u8> {
    let dwords = |all: &[u32]| Vec::from_iter(all.iter().flat_map(|it| it.to_le_bytes()));
    block(&[
        cel_header(layer, 0, 3, 0),
        words(&[tiles.len() as i32, 1, 32]),
        dwords(&[TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE]),
        vec![0; 10],
        zlib(&dwords(tiles)),
    ])
}

fn cel_header(layer: i32, x: i32, kind: i32, z: i32) -> Vec<u8> {
    [words(&[0x2005, layer, x, 0]), vec![255], words(&[kind, z]), vec![0; 5]].concat()
}

/// The empty tile and then this one, of 2×2 pixels.
pub fn tileset(tile: [Pixel; 4]) -> Vec<u8> {
    let pixels = zlib([[[0; 4]; 4], tile].as_flattened().as_flattened());
    let fields = words(&[0x2023, 0, 0, 6, 0, 2, 0, 2, 2, 1]);
    block(&[fields, vec![0; 14], string("Tiles"), words(&[pixels.len() as i32, 0]), pixels])
}

pub fn palette(colours: &[Pixel]) -> Vec<u8> {
    let count = colours.len() as i32;
    let entries = colours.iter().flat_map(|colour| [&[0, 0][..], colour].concat());
    block(&[words(&[0x2019, count, 0, 0, 0, count - 1, 0]), vec![0; 8], entries.collect()])
}

pub fn colour_profile(icc: &[u8]) -> Vec<u8> {
    block(&[words(&[0x2007, 2]), vec![0; 14], words(&[icc.len() as i32, 0]), icc.into()])
}

/// Each with its first frame, its last and its direction.
pub fn tags(tags: &[(&str, [i32; 3])]) -> Vec<u8> {
    let each = tags.iter().flat_map(|(name, it)| [words(it), vec![0; 11], string(name)].concat());
    block(&[words(&[0x2018, tags.len() as i32]), vec![0; 8], each.collect()])
}

fn block(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes(), &body[..]].concat()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}
