//! Fills the engine's pack: the device's settings, then each group's sprites and data.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops};

use super::{Edition, Keyed, Packager, names};
use crate::assets::{Converter, Depth, Indexed, Job, Look, Recipe, Scale, read_png};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::load::{Alpha, AssetKind, Capability, Fraction, SourceId};
use crate::pack::{self, Bounds, Device, Frame, Writer, ability};

const ABILITIES: [(Capability, u32); 6] = [
    (Capability::Keypad, ability::KEYPAD),
    (Capability::Touch, ability::TOUCH),
    (Capability::MultiTouch, ability::MULTI_TOUCH),
    (Capability::Tilt, ability::TILT),
    (Capability::Sound, ability::SOUND),
    (Capability::FullAlpha, ability::FULL_ALPHA),
];

/// What a pack holds.
#[derive(Hash)]
pub struct Pak {
    stamp: u32,
    device: Device,
    tuning: Vec<(u32, i32)>,
    groups: BTreeMap<u32, Vec<Entry>>,
}

#[derive(Hash)]
struct Entry {
    id: u32,
    kind: AssetKind,
    /// A frame that is left out is `None`; it stays as a clear one, so that the rest keep their numbers.
    frames: Vec<Option<Keyed>>,
    anchor: [Fraction; 2],
    /// The limit for all frames together, so that no colour flickers between them.
    colors: Option<u16>,
    depth: Depth,
}

pub fn job(edition: Edition, source: SourceId) -> Option<Job> {
    let look = edition.look(source)?;
    let is_image = edition.project.catalog.sources[source].is_image();
    let recipe = Recipe::Png(Look { colors: None, depth: sprite_depth(look.depth), ..look });
    Some(Job { source, recipe: if is_image { recipe } else { Recipe::Copy } })
}

/// The engine does its own drawing, so it can skip clear pixels on any device.
fn sprite_depth(depth: Depth) -> Depth {
    Depth { alpha: depth.alpha.max(Alpha::Binary), ..depth }
}

impl Pak {
    pub fn describe(packager: &Packager, edition: Edition) -> Self {
        let Edition { project, profile, .. } = edition;
        let group_ids = names::group_ids(packager.assets);
        let mut groups: BTreeMap<u32, Vec<Entry>> = BTreeMap::new();
        for (id, asset) in (0..).zip(packager.assets) {
            let looks: Vec<Look> =
                asset.sources.iter().filter_map(|&it| edition.look(it)).collect();
            let Some(first) = looks.first() else { continue };
            let frames =
                asset.sources.iter().map(|&it| job(edition, it).map(|job| packager.keyed(job)));
            groups.entry(group_ids[asset.group()]).or_default().push(Entry {
                id,
                kind: asset.kind,
                frames: frames.collect(),
                anchor: project.catalog.sources[asset.sources[0]].rule.anchor,
                colors: looks.iter().filter_map(|look| look.colors).min(),
                depth: sprite_depth(first.depth),
            });
        }

        let Scale { class_side, art_side } = edition.scale();
        let abilities = ABILITIES.iter().filter(|(capability, _)| profile.has(*capability));
        let device = Device {
            width: profile.screen.width,
            height: profile.screen.height,
            zoom: (profile.screen.shorter_side() / class_side).max(1),
            class_side,
            art_side,
            color_bits: profile.color_bits.min(24),
            abilities: abilities.map(|(_, bit)| bit).sum(),
            bindings: profile.bindings,
        };
        let tuning =
            profile.tuning.iter().map(|(name, value)| (pack::hash(name.as_bytes()), *value));
        Self { stamp: names::stamp(packager.assets), device, tuning: tuning.collect(), groups }
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job> {
        self.groups
            .values()
            .flatten()
            .flat_map(|entry| entry.frames.iter().flatten())
            .map(|it| it.job)
    }

    pub fn write(&self, converter: &Converter) -> Result<Vec<u8>> {
        let mut groups = Vec::new();
        for (&id, entries) in &self.groups {
            let mut group = Writer::default();
            for entry in entries {
                let files =
                    entry.frames.iter().map(|it| it.map(|it| converter.fetch(it.job)).transpose());
                let files: Vec<Option<Vec<u8>>> = files.collect::<Result<_>>()?;
                match entry.kind {
                    AssetKind::Data => {
                        files.iter().flatten().for_each(|it| group.data(entry.id, it))
                    }
                    AssetKind::Sprite => write_sprite(&mut group, entry, &files)?,
                }
            }
            groups.push((id, group));
        }
        Ok(Writer::pack(self.stamp, &self.device, self.tuning.iter().copied(), groups))
    }
}

fn write_sprite(
    group: &mut Writer<Vec<u8>>,
    entry: &Entry,
    files: &[Option<Vec<u8>>],
) -> Result<()> {
    let images =
        files.iter().map(|file| file.as_deref().map_or(Ok(RgbaImage::new(0, 0)), read_png));
    let images: Vec<_> =
        images.collect::<Result<_, _>>().map_err(|it| Error::failed(Diagnostic::error(it)))?;
    let width = images.iter().map(RgbaImage::width).fold(0, u32::max);
    let height = images.iter().map(RgbaImage::height).fold(0, u32::max);
    let [across, down] = entry.anchor;
    let bounds = Bounds { width, height, anchor: [across.of(width), down.of(height)] };

    let mut pixels: Vec<[u8; 4]> = Vec::new();
    let mut boxes = Vec::new();
    for image in &images {
        let [x, y, width, height] = visible_part(image);
        let part = imageops::crop_imm(image, x, y, width, height).to_image();
        let start = pixels.len();
        pixels.extend(part.pixels().map(|pixel| if pixel[3] == 0 { [0; 4] } else { pixel.0 }));
        // Frames of different sizes are laid over each other by their anchors.
        let x = x + bounds.anchor[0] - across.of(image.width());
        let y = y + bounds.anchor[1] - down.of(image.height());
        boxes.push((Frame { x, y, width, height, bits: 32, pixels: &[] }, start..pixels.len()));
    }

    let indexed = match entry.colors {
        Some(colors) => Some(Indexed::reduced(&pixels, colors, entry.depth)),
        None => Indexed::exact(&pixels),
    };
    let bits = indexed.as_ref().map_or(32, Indexed::bits);
    let data = boxes.iter().map(|(_, range)| match &indexed {
        Some(indexed) => Indexed::pack(&indexed.indices[range.clone()], bits).collect(),
        None => pixels[range.clone()].as_flattened().to_vec(),
    });
    let data: Vec<Vec<u8>> = data.collect();
    if let Some(indexed) = &indexed {
        group.palette(&indexed.palette);
    }
    let frames =
        boxes.iter().zip(&data).map(|((frame, _), pixels)| Frame { bits, pixels, ..*frame });
    group.sprite(entry.id, bounds, frames);
    Ok(())
}

/// The left, top, width and height of the smallest box around all that is not clear.
fn visible_part(image: &RgbaImage) -> [u32; 4] {
    let corners =
        image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| [x, y, x, y]);
    let corners =
        corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    corners.map_or([0; 4], |[left, top, right, bottom]| {
        [left, top, right + 1 - left, bottom + 1 - top]
    })
}
