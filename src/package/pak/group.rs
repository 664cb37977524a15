//! Writes one group of the pack in the way that zips smallest.
//!
//! Few bits a pixel and a palette for each sprite make the fewest bytes, but whole bytes and a
//! shared palette make the most repeats. Which wins depends on the art, so each is tried.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Entry;
use super::sprite::Sprite;
use crate::assets::{Converter, Indexed};
use crate::diagnostic::Result;
use crate::load::Medium;
use crate::pack::{Frame, Writer};
use crate::package::zip::estimate;

/// How often each colour is used.
type Counts = HashMap<[u8; 4], usize>;

#[derive(Clone, Copy)]
struct Style {
    /// The most colours in a palette that neighbouring sprites share.
    shared_colors: usize,
    whole_bytes: bool,
}

pub fn write(entries: &[Entry], converter: &Converter) -> Result<Vec<u8>> {
    let mut data = Writer::<Vec<u8>>::default();
    let mut sprites = Vec::new();
    for entry in entries {
        if matches!(entry.medium, Medium::Image | Medium::Font) {
            let sprite = Sprite::new(entry, converter)?;
            sprites.push((entry.id, colors(&sprite), sprite));
            continue;
        }
        for keyed in entry.sources.iter().filter_map(|(_, keyed)| keyed.as_ref()) {
            converter
                .fetch(&keyed.job)?
                .files
                .iter()
                .for_each(|(_, file)| data.data(entry.id, file));
        }
    }
    let styles = [(0, false), (0, true), (16, false), (256, false), (256, true)];
    let styles = styles.map(|(shared_colors, whole_bytes)| Style { shared_colors, whole_bytes });
    let smallest =
        styles.into_iter().map(|style| encode(&sprites, style)).min_by_key(|bytes| estimate(bytes));
    Ok([smallest.unwrap_or_default(), data.into_bytes()].concat())
}

/// The sprite's colours, if a palette can hold them.
fn colors(sprite: &Sprite) -> Option<Counts> {
    let mut counts = Counts::new();
    for run in sprite.frames.iter().flat_map(|frame| frame.pixels.chunk_by(PartialEq::eq)) {
        *counts.entry(run[0]).or_default() += run.len();
        if counts.len() > 256 {
            return None;
        }
    }
    Some(counts)
}

fn encode(sprites: &[(u32, Option<Counts>, Sprite)], style: Style) -> Vec<u8> {
    let mut group = Writer::default();
    let mut sharing: Vec<(Counts, Vec<(u32, &Sprite)>)> = Vec::new();
    for (id, colors, sprite) in sprites {
        let Some(colors) = colors else {
            add(&mut group, *id, sprite, 32, |pixels| pixels.as_flattened().to_vec());
            continue;
        };
        let added =
            |shared: &Counts| colors.keys().filter(|color| !shared.contains_key(*color)).count();
        match sharing
            .last_mut()
            .filter(|(shared, _)| shared.len() + added(shared) <= style.shared_colors)
        {
            Some((shared, members)) => {
                colors
                    .iter()
                    .for_each(|(color, count)| *shared.entry(*color).or_default() += count);
                members.push((*id, sprite));
            }
            None => sharing.push((colors.clone(), vec![(*id, sprite)])),
        }
    }

    for (counts, members) in sharing {
        // With the commonest colour first in every palette, one Huffman code suits them all.
        let mut palette = Vec::from_iter(counts.keys().copied());
        palette.sort_by_key(|color| (Reverse(counts[color]), *color));
        let indices: HashMap<_, u8> = palette.iter().copied().zip(0..=u8::MAX).collect();
        group.palette(&palette);
        let bits =
            if style.whole_bytes { 8 } else { Indexed { palette, indices: Vec::new() }.bits() };
        for (id, sprite) in members {
            add(&mut group, id, sprite, bits, |pixels| {
                Indexed::pack(&Vec::from_iter(pixels.iter().map(|pixel| indices[pixel])), bits)
                    .collect()
            });
        }
    }
    group.into_bytes()
}

fn add(
    group: &mut Writer<Vec<u8>>,
    id: u32,
    sprite: &Sprite,
    bits: u32,
    code: impl Fn(&[[u8; 4]]) -> Vec<u8>,
) {
    let coded: Vec<_> = sprite.frames.iter().map(|frame| code(&frame.pixels)).collect();
    let frames = sprite.frames.iter().zip(&coded).map(|(frame, pixels)| {
        let area = frame.area;
        Frame {
            angle: frame.angle,
            x: area.x,
            y: area.y,
            width: area.w,
            height: area.h,
            bits,
            pixels,
        }
    });
    group.sprite(id, sprite.bounds, frames);
}
