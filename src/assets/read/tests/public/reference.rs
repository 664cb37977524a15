//! A second PNG decoder, for valid files that are not interlaced. It shares no code with the
//! first, not even for inflating.

use std::collections::HashMap;

use image::{Rgba, RgbaImage};

pub fn decode(file: &[u8]) -> RgbaImage {
    let chunks = chunks(file);
    let chunk = |name: &[u8; 4]| chunks.get(&name[..]).map_or(&[][..], Vec::as_slice);
    let (header, palette, clear) = (chunk(b"IHDR"), chunk(b"PLTE"), chunk(b"tRNS"));
    let (width, height) = (number(&header[..4]), number(&header[4..8]));
    let (bits, kind) = (usize::from(header[8]), usize::from(header[9]));
    let channels = [1, 0, 3, 1, 2, 0, 4][kind];
    let stride = 1 + (width * channels * bits).div_ceil(8);

    let mut rows = vec![0; stride * height];
    libdeflater::Decompressor::new().zlib_decompress(chunk(b"IDAT"), &mut rows).unwrap();
    unfilter(&mut rows, stride, (channels * bits).div_ceil(8));

    let key = Vec::from_iter(clear.chunks(2).map(number));
    let eight_bits =
        |it: usize| (if bits == 16 { it >> 8 } else { it * 255 / ((1 << bits) - 1) }) as u8;
    RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let row = &rows[y as usize * stride + 1..];
        let bit = |at: usize| usize::from(row[at / 8] >> (7 - at % 8) & 1);
        let sample = |at: usize| (at * bits..(at + 1) * bits).fold(0, |sum, at| sum << 1 | bit(at));
        let samples = Vec::from_iter((0..channels).map(|at| sample(x as usize * channels + at)));
        let keyed = if samples == key { 0 } else { (1 << bits) - 1 };
        Rgba(match samples[..] {
            [index] if kind == 3 => {
                let [red, green, blue] = palette.as_chunks().0[index];
                [red, green, blue, clear.get(index).copied().unwrap_or(255)]
            }
            [grey] => [grey, grey, grey, keyed].map(eight_bits),
            [grey, alpha] => [grey, grey, grey, alpha].map(eight_bits),
            [red, green, blue] => [red, green, blue, keyed].map(eight_bits),
            _ => [0, 1, 2, 3].map(|at| eight_bits(samples[at])),
        })
    })
}

/// Chunks of one name are joined.
fn chunks(file: &[u8]) -> HashMap<&[u8], Vec<u8>> {
    let (mut chunks, mut rest) = (HashMap::<_, Vec<u8>>::new(), &file[8..]);
    while !rest.is_empty() {
        let end = 8 + number(&rest[..4]);
        chunks.entry(&rest[4..8]).or_default().extend(&rest[8..end]);
        rest = &rest[end + 4..];
    }
    chunks
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

fn unfilter(rows: &mut [u8], stride: usize, pixel: usize) {
    for at in (0..rows.len()).filter(|at| at % stride != 0) {
        let (has_left, has_up) = (at % stride > pixel, at > stride);
        let back = |exists: bool, by: usize| if exists { i32::from(rows[at - by]) } else { 0 };
        let (left, up) = (back(has_left, pixel), back(has_up, stride));
        let corner = back(has_left && has_up, stride + pixel);
        let paeth = [left, up, corner].into_iter().min_by_key(|it| (left + up - corner - it).abs());
        let guesses = [0, left, up, (left + up) / 2, paeth.unwrap()];
        rows[at] = rows[at].wrapping_add(guesses[usize::from(rows[at - at % stride])] as u8);
    }
}
