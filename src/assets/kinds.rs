//! The ways to shrink an image that make no new colours.

use std::cmp::Reverse;
use std::collections::HashMap;

use image::{Rgba, RgbaImage};

/// Each pixel is the one at the middle of what it covers.
pub fn pixel_art(image: &RgbaImage, width: u32, height: u32) -> RgbaImage {
    let middle = |at: u32, from: u32, to: u32| {
        ((2 * u64::from(at) + 1) * u64::from(from) / (2 * u64::from(to))) as u32
    };
    RgbaImage::from_fn(width, height, |x, y| {
        *image.get_pixel(middle(x, image.width(), width), middle(y, image.height(), height))
    })
}

/// Each pixel is the most solid one of all that it covers, so that no wall is lost, however thin.
///
/// The most solid is the `solid` colour if one is given, then the most opaque, then the one that
/// is rarest in the whole mask: open ground is what most of a map is made of.
pub fn mask(image: &RgbaImage, width: u32, height: u32, solid: Option<[u8; 3]>) -> RgbaImage {
    let mut counts: HashMap<[u8; 4], usize> = HashMap::new();
    for run in image.as_chunks().0.chunk_by(PartialEq::eq) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let solidity = |color @ [red, green, blue, alpha]: [u8; 4]| {
        (alpha > 0 && solid == Some([red, green, blue]), alpha, Reverse(counts[&color]), color)
    };
    let covered = |at: u32, from: u32, to: u32| {
        let edge = |at: u32| (u64::from(at) * u64::from(from) / u64::from(to)) as u32;
        edge(at)..edge(at + 1)
    };
    RgbaImage::from_fn(width, height, |x, y| {
        let (columns, rows) =
            (covered(x, image.width(), width), covered(y, image.height(), height));
        let colors = rows.flat_map(|y| columns.clone().map(move |x| image.get_pixel(x, y).0));
        let most = colors.reduce(|a, b| if a == b || solidity(a) > solidity(b) { a } else { b });
        Rgba(most.expect("an image is never enlarged, so each pixel covers at least one"))
    })
}
