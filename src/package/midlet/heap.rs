//! The most heap that a MIDlet takes. `docs/engine/midlets.md` gives the reasons for these figures.

use std::collections::BTreeMap;

use super::sheets::Sheet;
use crate::pack::{Device, Heading};
use crate::package::{File, Memory, Part};
use crate::platform::MidpVersion;

/// For the threads' stacks, the canvas, the record store and the handset's own objects.
const RESERVE: usize = 8 << 10;
/// What a player takes beside its file.
const PLAYER: usize = 4 << 10;
/// How many figures can each be in a dye of its own, before copies are made again in every frame.
const FIGURES: usize = 3;

pub struct Needs<'a> {
    /// The classes are among them.
    pub files: &'a [File],
    pub memory_bytes: usize,
    pub objects: usize,
    /// Those of the image that the game changes.
    pub bitmap_pixels: usize,
    pub sheets: &'a [(Heading, Sheet)],
    pub sounds: &'a [File],
}

/// Of an opaque image, which a handset holds as its screen does.
pub fn pixel_bytes(device: &Device) -> usize {
    if device.color_bits <= 16 { 2 } else { 4 }
}

/// The room for dyed copies. Each figure may change between the two largest sheets of a group.
pub fn copied_pixels(sheets: &[(Heading, Sheet)]) -> usize {
    let groups = sheets.chunk_by(|a, b| a.0 == b.0).map(|group| {
        two_largest(group.iter().filter(|(_, it)| it.takes_dye).map(|(_, it)| it.pixels))
    });
    FIGURES * groups.max().unwrap_or(0)
}

/// Their sum.
fn two_largest(sizes: impl Iterator<Item = usize>) -> usize {
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_unstable();
    sizes.iter().rev().take(2).sum()
}

impl Needs<'_> {
    pub fn heap(&self, device: &Device, version: MidpVersion) -> Memory {
        // Beside a pixel of 16 bits, MIDP 2.0 keeps a byte of alpha, and 1.0 a bit.
        let image = |pixels: usize| match (pixel_bytes(device), version) {
            (2, MidpVersion::Two) => 3 * pixels,
            (2, _) => 2 * pixels + pixels.div_ceil(8),
            (bytes, _) => bytes * pixels,
        };
        let (mut held, mut files) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
        for (heading, sheet) in self.sheets {
            *held.entry(heading).or_default() +=
                if sheet.takes_dye { sheet.png.len() } else { image(sheet.pixels) };
            *files.entry(heading).or_default() += sheet.png.len();
        }
        let groups = |is_scene| {
            held.iter().filter(move |(it, _)| it.is_scene == is_scene).map(|(_, bytes)| bytes)
        };
        let images = groups(false).sum::<usize>() + groups(true).max().unwrap_or(&0);
        // The handset may inflate a whole file, and its decoder a whole PNG before making the image.
        let decoding = |takes_dye| {
            let sheets = self.sheets.iter().filter(|(_, it)| it.takes_dye == takes_dye);
            sheets.map(|(_, it)| it.png.len() + it.inflated_bytes).max().unwrap_or(0)
        };
        let loading = files.values().max().unwrap_or(&0) + decoding(false);
        let copies = image(copied_pixels(self.sheets)) + decoding(true);
        let classes = self.files.iter().filter(|it| it.path.ends_with(".class"));
        let parts = [
            ("the classes", classes.map(|it| it.bytes.len()).sum()),
            ("the game's memory", self.memory_bytes + 4 * self.objects),
            ("images", images),
            ("the bitmap", self.bitmap_pixels * pixel_bytes(device)),
            // The copies are let go before a group is loaded.
            ("dyed copies of images, or loading a group", copies.max(loading)),
            (
                "the music and one effect",
                two_largest(self.sounds.iter().map(|it| PLAYER + it.bytes.len())),
            ),
            ("the JVM's stacks and objects", RESERVE),
        ];
        let parts = parts.into_iter().filter(|(_, bytes)| *bytes > 0);
        Memory::new(
            parts
                .map(|(name, bytes)| Part { name: name.to_owned(), bytes: bytes as u64 })
                .collect(),
        )
    }
}
