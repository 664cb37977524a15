//! Makes the files of a MIDlet's JAR from its classes and the pack that another platform would get.
//!
//! Whatever the handset can hold by itself leaves the pack, so that it takes no room in the game's
//! memory: sprites become PNGs, and sounds files for its players.

mod heap;
mod manifest;
mod midi;
mod sheets;

use super::{File, Memory, Packager, icon};
use crate::arena::Arena;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::jvm;
use crate::load::Medium;
use crate::midlet_table::{
    self as table, Asset, GROUP_FILE, Header, PACK_FILE, SOUND_FILE, kind, slot,
};
use crate::pack::{Device, Heading, Pack, Record, Writer, ability};
use crate::platform::{Drawing, MidletKind};
use crate::store::Digest;
pub use manifest::{Attributes, MANIFEST, descriptor};
use sheets::Sheet;

const ICON: &str = "icon.png";

/// What a JAR needs beside its classes and its pack.
#[derive(Hash)]
pub struct Midlet {
    pub kind: MidletKind,
    pub attributes: Attributes,
    pub icon: Option<icon::Icon>,
}

/// The table of assets, as it is filled.
#[derive(Default)]
struct Table {
    assets: Vec<Asset>,
    frames: Vec<table::Frame>,
    /// Each with its group.
    sheets: Vec<(Heading, Sheet)>,
}

impl Midlet {
    /// The JAR's files, given the package's plain `files`, and the heap that the MIDlet takes.
    pub(super) fn convert(
        &self,
        mut files: Vec<File>,
        packager: &Packager,
    ) -> Result<(Vec<File>, Memory)> {
        let mut take = |path: &str| {
            let found = files.iter().position(|file| file.path == path);
            files.remove(found.expect("a MIDlet has a pack and a memory")).bytes
        };
        let (whole_pack, mut memory) = (take(PACK_FILE), take(jvm::IMAGE));
        let pack = Pack::trusted(&whole_pack);
        let assets = vec![Asset::default(); packager.assets.for_engine.len()];
        let mut table = Table { assets, ..Table::default() };
        let (mut groups, mut sounds) = (Vec::new(), Vec::new());
        for (heading, records) in pack.groups() {
            let (mut kept, mut rest) = (Vec::new(), records);
            while let (before, Some(record)) = (rest.unread(), rest.next()) {
                match record {
                    Record::Data(id, bytes) if is_sound(id, packager) => {
                        sounds.extend(table.add_sound(id, bytes, &pack.device, packager));
                    }
                    Record::Palette(_) | Record::Sprite(..)
                        if self.kind.drawing == Drawing::Handset => {}
                    _ => kept.extend(&before[..before.len() - rest.unread().len()]),
                }
            }
            if self.kind.drawing == Drawing::Handset {
                let blends = pack.device.has(ability::FULL_ALPHA);
                let key = Digest::of_our_work(("sheets", records.unread(), blends));
                let sheets = packager.cache.record_or(key, || Ok(sheets::of(records, blends)))?;
                files.extend(table.add_sheets(heading, sheets, packager));
            }
            groups.push((heading, Arena::measure(&kept, pack.device.abilities), kept));
        }
        if table.frames.len() > u16::MAX.into() {
            let error =
                Diagnostic::error(format!("a MIDlet cannot hold {} frames", table.frames.len()));
            return Err(Error::input(
                error.help("leave some out with `exclude`; the limit is 65,535"),
            ));
        }

        let (device, pixels, bitmap_pixels) = match self.kind.drawing {
            // A handset enlarges nothing.
            Drawing::Handset => (Device { zoom: 1, ..pack.device }, 0, pack.bitmap_pixels()),
            Drawing::Engine => {
                let frame = pack.device.width as usize * pack.device.height as usize;
                (pack.device, frame + pack.bitmap_pixels(), 0)
            }
        };
        let lean_pack = Writer::pack(pack.stamp, &device, pack.tunings(), &groups);
        let arena_words = Pack::trusted(&lean_pack).arena_words;
        let room = lean_pack.len().next_multiple_of(4) + 4 * (pixels + arena_words);
        let objects = slot::FIRST_SHEET as usize + table.sheets.len();
        let memory_bytes = memory.len() + table.bytes(Header::default()).len() + room;
        let needs = heap::Needs {
            files: &files,
            memory_bytes,
            objects,
            bitmap_pixels,
            sheets: &table.sheets,
            sounds: &sounds,
        };
        let heap = needs.heap(&device, self.kind.version);

        let header = Header {
            pack_bytes: lean_pack.len() as u32,
            heap_bytes: heap.bytes().try_into().unwrap_or(u32::MAX / 2),
            pixel_bytes: heap::pixel_bytes(&device) as u32,
            copied_pixels: heap::copied_pixels(&table.sheets) as u32,
            ..Header::default()
        };
        memory.extend(table.bytes(header));
        memory.resize(memory_bytes, 0);
        let manifest = self.attributes.manifest(self.kind.version, &device);
        let icon = icon::png(self.icon.as_ref(), icon_side(&device), packager.cache)?;
        let own = [
            (jvm::IMAGE, jvm::image(&memory, objects)),
            (PACK_FILE, lean_pack),
            (MANIFEST, manifest.into()),
            (ICON, icon),
        ];
        files.extend(
            own.map(|(path, bytes)| File::new(path, bytes, false)).into_iter().chain(sounds),
        );
        Ok((files, heap))
    }
}

fn is_sound(id: u32, packager: &Packager) -> bool {
    matches!(packager.assets.for_engine[id as usize].medium, Medium::Sound | Medium::Tune)
}

/// No size suits every menu. Handsets crop or leave out an icon that is too large for theirs.
fn icon_side(device: &Device) -> u32 {
    match device.width.min(device.height) {
        ..176 => 15,
        176..240 => 29,
        240.. => 46,
    }
}

impl Table {
    /// Gives the sound's file, unless the device is silent.
    fn add_sound(
        &mut self,
        id: u32,
        bytes: &[u8],
        device: &Device,
        packager: &Packager,
    ) -> Option<File> {
        if !device.has(ability::SOUND) {
            return None;
        }
        let (kind, bytes) = match packager.assets.for_engine[id as usize].medium {
            Medium::Tune => {
                let midi = midi::of(bytes);
                (if midi.repeats { kind::MIDI } else { kind::MIDI_ONCE }, midi.bytes)
            }
            _ => (kind::WAV, bytes.to_vec()),
        };
        self.assets[id as usize].kind = kind;
        let asset = Some(packager.engine_asset_name(id).to_owned());
        Some(File { asset, ..File::new(&format!("{SOUND_FILE}{id}"), bytes, false) })
    }

    /// Gives the group's file, unless it has no sprites.
    fn add_sheets(
        &mut self,
        heading: Heading,
        sheets: Vec<Sheet>,
        packager: &Packager,
    ) -> Option<File> {
        let mut file = File::new(&format!("{GROUP_FILE}{}", heading.id), Vec::new(), false);
        for sheet in sheets {
            // Each sprite is charged for the PNG by its share of the pixels.
            let (start, mut pixels) = (file.bytes.len(), 0);
            let all_pixels: usize = sheet.sprites.iter().map(|it| it.pixels()).sum();
            let place = |pixels| start + sheet.png.len() * pixels / all_pixels.max(1);
            for sprite in &sheet.sprites {
                let name = packager.engine_asset_name(sprite.id).to_owned();
                file.shares.push((name, place(pixels)..place(pixels + sprite.pixels())));
                pixels += sprite.pixels();

                let frames = sprite.frames.iter().map(|&words| table::Frame::from_words(words));
                self.assets[sprite.id as usize] = Asset {
                    kind: if frames.clone().any(|it| it.angle != 0) {
                        kind::VIEWS
                    } else {
                        kind::SPRITE
                    },
                    sheet: self.sheets.len() as u32,
                    first_frame: self.frames.len() as u32,
                    frames: frames.len() as u32,
                    size: sprite.size,
                    anchor: sprite.anchor,
                };
                self.frames.extend(frames);
            }
            file.bytes.extend(sheet.png.iter());
            self.sheets.push((heading, sheet));
        }
        (!file.bytes.is_empty()).then_some(file)
    }

    /// With a `header` whose counts are filled in.
    fn bytes(&self, header: Header) -> Vec<u8> {
        let [assets, frames, sheets] =
            [self.assets.len(), self.frames.len(), self.sheets.len()].map(|it| it as u32);
        let sheet = |(heading, sheet): &(Heading, Sheet)| {
            let (bytes, pixels) = (sheet.png.len() as u32, sheet.pixels as u32);
            table::Sheet {
                group: heading.id,
                takes_dye: sheet.takes_dye,
                bytes,
                pixels,
                is_loaded: false,
            }
        };
        let records = Header { assets, frames, sheets, ..header }.to_words().into_iter();
        let records = records.chain(self.assets.iter().map(|it| it.to_words()));
        let records = records.chain(self.frames.iter().map(|it| it.to_words()));
        let records = records.chain(self.sheets.iter().map(|it| sheet(it).to_words()));
        records.flatten().flat_map(u32::to_le_bytes).collect()
    }
}
