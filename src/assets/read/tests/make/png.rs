use png::{BlendOp, ColorType, DisposeOp};

use super::super::Pixel;
use super::zlib;

pub fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    [b"\x89PNG\r\n\x1a\n", &chunks.concat()[..], &chunk(b"IEND", &[])].concat()
}

pub fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [name, data].concat();
    let sum = libdeflater::crc32(&body);
    [&(data.len() as u32).to_be_bytes(), &body[..], &sum.to_be_bytes()].concat()
}

pub fn header(size: [u32; 2], colour: ColorType, bits: u8, is_interlaced: bool) -> Vec<u8> {
    let format = [bits, colour as u8, 0, 0, is_interlaced.into()];
    chunk(b"IHDR", &[size.map(u32::to_be_bytes).as_flattened(), &format].concat())
}

pub fn data(rows: &[&[u8]]) -> Vec<u8> {
    chunk(b"IDAT", &pack(rows))
}

fn pack(rows: &[&[u8]]) -> Vec<u8> {
    zlib(&Vec::from_iter(rows.iter().flat_map(|row| [&[0], *row].concat())))
}

/// A still image of one row.
pub fn row(pixels: &[Pixel]) -> Vec<u8> {
    let header = header([pixels.len() as u32, 1], ColorType::Rgba, 8, false);
    file(&[header, data(&[pixels.as_flattened()])])
}

/// A frame of an animation, in RGBA.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    /// Width, height, x and y.
    pub area: [u32; 4],
    pub rows: &'a [&'a [Pixel]],
    /// In seconds, as a fraction.
    pub delay: [u16; 2],
    pub dispose: DisposeOp,
    pub blend: BlendOp,
}

impl<'a> Patch<'a> {
    pub fn new(x: u32, rows: &'a [&'a [Pixel]]) -> Self {
        let area = [rows[0].len() as u32, rows.len() as u32, x, 0];
        Self { area, rows, delay: [1, 10], dispose: DisposeOp::None, blend: BlendOp::Source }
    }
}

/// `poster` is the image for viewers that cannot animate, if that is not the first frame.
pub fn animation(header: Vec<u8>, poster: Option<Vec<u8>>, patches: &[Patch]) -> Vec<u8> {
    let count = [patches.len() as u32, 0].map(u32::to_be_bytes);
    let mut chunks = vec![header, chunk(b"acTL", count.as_flattened())];
    let mut has_image = poster.is_some();
    chunks.extend(poster);
    let mut sequence = (0..).map(u32::to_be_bytes);
    let mut numbered = |name, data: &[u8]| chunk(name, &[&sequence.next().unwrap(), data].concat());
    for Patch { area, rows, delay, dispose, blend } in patches {
        let (area, delay) = (area.map(u32::to_be_bytes), delay.map(u16::to_be_bytes));
        let control = [area.as_flattened(), delay.as_flattened(), &[*dispose as u8, *blend as u8]];
        chunks.push(numbered(b"fcTL", &control.concat()));
        let rows = Vec::from_iter(rows.iter().map(|row| row.as_flattened()));
        chunks.push(if has_image { numbered(b"fdAT", &pack(&rows)) } else { data(&rows) });
        has_image = true;
    }
    file(&chunks)
}
