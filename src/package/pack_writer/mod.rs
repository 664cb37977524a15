//! Fills the engine's pack: the device's settings, then each group's sprites and data.

mod group;
mod level;
mod sprite;

use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::wanted::Wanted;
use super::{File, Keyed, Packager, names};
use crate::arena::Arena;
use crate::assets::{Look, Purpose, Requirements, Scale};
use crate::diagnostic::Result;
use crate::load::{Alpha, Capability, Fraction, Medium, Picture, Quality, SourceId};
use crate::pack::{self, BITMAP_SIZE, Device, Heading, LONGEST_BITMAP_SIDE, Pack, Writer, ability};
use crate::plan::{AssetSettings, DeviceSettings};
use crate::store::Digest;

const ABILITIES: [(Capability, u32); 6] = [
    (Capability::Keypad, ability::KEYPAD),
    (Capability::Touch, ability::TOUCH),
    (Capability::MultiTouch, ability::MULTI_TOUCH),
    (Capability::Tilt, ability::TILT),
    (Capability::Sound, ability::SOUND),
    (Capability::FullAlpha, ability::FULL_ALPHA),
];

/// A smaller pack is compressed whole. That is quick, and its device is short of bytes.
const LEAST_BYTES_TO_CUT: usize = 256 << 10;
/// As far as deflate looks back. A smaller piece would lose most of its repeats.
const LEAST_PIECE_BYTES: usize = 32 << 10;

/// What a pack holds.
#[derive(Hash)]
pub struct PackContents {
    device: Device,
    tuning: Vec<(u32, i32)>,
    groups: Arc<Groups>,
}

/// A pack's assets, which many devices share.
pub struct Groups {
    stamp: u32,
    /// Each with the key of its records.
    list: Vec<(Heading, Digest, Vec<Entry>)>,
    /// Of both.
    key: Digest,
}

impl Hash for Groups {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

/// One asset.
#[derive(Hash)]
struct Entry {
    id: u32,
    medium: Medium,
    /// Each source with its view's angle. One that is left out is `None`; it stays as a clear
    /// frame, so that the rest keep their numbers.
    sources: Vec<(u32, Option<Arc<Keyed>>)>,
    anchor: [Fraction; 2],
    /// Its limit of colours is for all frames together, so that none flickers between them.
    look: Look,
    /// A level's bytes, which take the place of its source.
    level: Option<Vec<u8>>,
}

pub fn requirements(wanted: &Wanted, source: SourceId) -> Option<Requirements> {
    let requirements = wanted.of(source, Purpose::Frames)?;
    // The engine does its own drawing, so it can skip clear pixels on any device.
    let alpha = Some(requirements.quality.alpha().max(Alpha::Binary));
    Some(Requirements { quality: Quality { alpha, ..requirements.quality }, ..requirements })
}

/// The bytes of each level, by its source.
fn levels(
    packager: &Packager,
    wanted: &Wanted,
    groups: &BTreeMap<&str, u32>,
) -> HashMap<SourceId, Vec<u8>> {
    let (project, assets) = (packager.project, &packager.assets.for_engine);
    let numbered = || (0..=u16::MAX).zip(assets).filter(|_| !project.levels.is_empty());
    let by_source = HashMap::<_, _>::from_iter(
        numbered().flat_map(|it| it.1.sources().map(move |id| (id, it))),
    );
    let by_name = HashMap::<_, _>::from_iter(numbered().map(|(id, it)| (it.name.as_str(), id)));
    let ids = |picture: &Picture| {
        let kept = picture.sources.iter().find(|&&it| wanted.has(it))?;
        let (sprite, asset) = by_source[kept];
        Some(level::Ids {
            sprite,
            asset: by_name.get(&*picture.asset).copied(),
            group: groups[asset.group()] as u16,
        })
    };
    let scale = Scale::of(project, wanted.settings.class, None);
    project.levels.iter().map(|it| (it.source, level::write(it, scale, ids))).collect()
}

impl Groups {
    fn describe(packager: &Packager, settings: &AssetSettings) -> Self {
        let (project, wanted) = (packager.project, &Wanted::new(packager.project, settings));
        let (assets, sources) = (&packager.assets.for_engine, &project.catalog.sources);
        let group_ids = names::group_ids(assets);
        let heading =
            |name: &str| Heading { id: group_ids[name], is_scene: project.scenes.contains(name) };
        // A scene with no assets left still takes the place of the others.
        let scenes = group_ids.keys().map(|name| heading(name)).filter(|it| it.is_scene);
        let mut groups: BTreeMap<_, _> = scenes.map(|scene| (scene, Vec::new())).collect();
        let mut levels = levels(packager, wanted, &group_ids);
        for (id, asset) in (0..).zip(assets) {
            let Some(look) =
                asset.sources().find_map(|it| Some(requirements(wanted, it)?.look(&sources[it])))
            else {
                continue;
            };
            let level = levels.remove(&asset.first());
            let views = asset
                .views
                .iter()
                .filter(|_| level.is_none())
                .flat_map(|(angle, ids)| ids.iter().map(|&it| (angle.unwrap_or(0), it)));
            groups.entry(heading(asset.group())).or_default().push(Entry {
                id,
                medium: asset.medium,
                sources: views
                    .map(|(angle, it)| {
                        (angle, requirements(wanted, it).map(|wanted| packager.keyed(it, wanted)))
                    })
                    .collect(),
                anchor: sources[asset.first()].rule.anchor,
                look,
                level,
            });
        }
        let list = groups
            .into_iter()
            .map(|(heading, entries)| (heading, Digest::of_our_work(&entries), entries));
        let (stamp, list) = (names::stamp(assets), Vec::from_iter(list));
        let keys = Vec::from_iter(list.iter().map(|(heading, key, _)| (heading, key)));
        Self { stamp, key: Digest::of((stamp, keys)), list }
    }
}

impl PackContents {
    pub fn describe(packager: &Packager, assets: &AssetSettings, device: &DeviceSettings) -> Self {
        let DeviceSettings { screen, capabilities, is_short_of_memory, bindings, tuning } = device;
        let describe = || Arc::new(Groups::describe(packager, assets));
        let groups = packager.groups.get(Digest::of(assets), describe);
        let class_side = packager.project.classes[assets.class].side;
        let abilities = ABILITIES.iter().filter(|(it, _)| capabilities.contains(it));
        let thrift = if *is_short_of_memory { ability::THRIFT } else { 0 };
        let pads = if packager.has_pads { ability::PADS } else { 0 };
        let device = Device {
            width: screen.width,
            height: screen.height,
            zoom: (screen.shorter_side() / class_side).max(1),
            class_side,
            art_side: packager.project.art_side.unwrap_or(class_side),
            color_bits: assets.quality.color_bits(),
            abilities: abilities.map(|(_, bit)| bit).sum::<u32>() | thrift | pads,
            bindings: *bindings,
        };
        let tuning = tuning.iter().map(|(name, value)| (pack::hash(name.as_bytes()), *value));
        let scale = Scale::new(class_side, packager.project.art_side);
        let bitmap = packager.project.bitmap.iter().flat_map(|it| [it.width, it.height]);
        let bitmap = bitmap.map(|side| scale.apply(side).min(LONGEST_BITMAP_SIDE as u32) as i32);
        Self { device, tuning: tuning.chain(BITMAP_SIZE.into_iter().zip(bitmap)).collect(), groups }
    }

    pub fn write(&self, path: &str, packager: &Packager) -> Result<File> {
        // A drop changes one group and leaves the others, so each is cached by itself.
        let (cache, abilities) = (packager.cache, self.device.abilities);
        let groups = self.groups.list.iter().map(|&(heading, key, ref entries)| {
            let records = cache.get_or(key, || {
                let sources = entries.iter().flat_map(|entry| &entry.sources);
                let jobs = sources.filter_map(|(_, it)| Some(it.as_ref()?.job.clone()));
                packager.converter.prepare(jobs.collect())?;
                group::write(entries, packager.converter)
            })?;
            let measure = || Ok(Arena::measure(&records, abilities));
            Ok((heading, cache.record_or(Digest::of((key, abilities)), measure)?, records))
        });
        let groups: Vec<_> = groups.collect::<Result<_>>()?;
        let pack =
            Writer::pack(self.groups.stamp, &self.device, self.tuning.iter().copied(), &groups);
        let head = pack.len() - Pack::trusted(&pack).groups_len();
        Ok(File { head, cuts: cuts(&pack, head), ..File::new(path, pack, false) })
    }
}

/// The ends of groups, so that one that changes leaves the other pieces as they were.
fn cuts(pack: &[u8], head: usize) -> Vec<usize> {
    if pack.len() < LEAST_BYTES_TO_CUT {
        return Vec::new();
    }
    let end_of = |bytes: &[u8]| bytes.as_ptr_range().end.addr() - pack.as_ptr().addr();
    let mut cuts = Vec::new();
    for end in Pack::trusted(pack).groups().map(|(_, records)| end_of(records.unread())) {
        if (end - cuts.last().unwrap_or(&head)).min(pack.len() - end) >= LEAST_PIECE_BYTES {
            cuts.push(end);
        }
    }
    cuts
}
