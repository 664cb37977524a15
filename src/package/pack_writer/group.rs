//! Writes one group of the pack in the way that zips smallest.
//!
//! Few bits a pixel and a palette for each sprite make the fewest bytes, but whole bytes and a
//! shared palette make the most repeats. Which wins depends on the art, so each is tried.

use std::collections::{BTreeSet, HashMap};

use super::Entry;
use super::sprite::Sprite;
use crate::assets::{Converter, Indexed};
use crate::diagnostic::Result;
use crate::load::Medium;
use crate::pack::{Frame, Writer};
use crate::package::deflate::estimate;

type Colors = BTreeSet<[u8; 4]>;

/// By how much another style must beat the first.
const ODD_STYLE_PERCENT: usize = 5;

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
        entry.level.iter().for_each(|level| data.data(entry.id, level));
        for keyed in entry.sources.iter().filter_map(|(_, keyed)| keyed.as_ref()) {
            converter
                .fetch(&keyed.job)?
                .files
                .iter()
                .for_each(|(_, file)| data.data(entry.id, file));
        }
    }
    let styles = [(0, true), (0, false), (16, false), (256, false), (256, true)];
    let candidates = styles
        .map(|(shared_colors, whole_bytes)| encode(&sprites, Style { shared_colors, whole_bytes }));
    // Groups in one style share codes and repeats in the zip, which an estimate of one cannot see.
    let percent = |index| if index == 0 { 100 } else { 100 + ODD_STYLE_PERCENT };
    let smallest = candidates
        .into_iter()
        .enumerate()
        .min_by_key(|(index, bytes)| estimate(bytes) * percent(*index));
    Ok([smallest.unwrap_or_default().1, data.into_bytes()].concat())
}

/// The sprite's colours, if a palette can hold them.
fn colors(sprite: &Sprite) -> Option<Colors> {
    let runs = sprite.frames.iter().flat_map(|frame| frame.pixels.chunk_by(PartialEq::eq));
    let mut colors = Colors::new();
    for run in runs {
        if colors.insert(run[0]) && colors.len() > 256 {
            return None;
        }
    }
    Some(colors)
}

fn encode(sprites: &[(u32, Option<Colors>, Sprite)], style: Style) -> Vec<u8> {
    let mut group = Writer::default();
    let mut sharing: Vec<(Colors, Vec<(u32, &Sprite)>)> = Vec::new();
    for (id, colors, sprite) in sprites {
        let Some(colors) = colors else {
            add(&mut group, *id, sprite, 32, |pixels| pixels.as_flattened().to_vec());
            continue;
        };
        if let Some((shared, members)) = sharing.last_mut()
            && shared.union(colors).count() <= style.shared_colors
        {
            shared.extend(colors);
            members.push((*id, sprite));
        } else {
            sharing.push((colors.clone(), vec![(*id, sprite)]));
        }
    }

    for (colors, members) in sharing {
        // Like colours side by side zip well, and clear has the same index in every palette.
        let mut palette = Vec::from_iter(colors);
        palette.sort_by_key(|[.., alpha]| *alpha);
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
