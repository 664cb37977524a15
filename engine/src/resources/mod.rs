//! The pack's assets: their typed names, and the arena that groups are loaded into.

mod arena;

use crate::pack::{Pack, Record, ability};
use crate::{Color, Point, Rect};
pub(crate) use arena::Run;
use arena::{Arena, Picture};

/// The assets of one top-level folder, which are loaded and freed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(u16);

impl Group {
    /// The group with this id in the pack. dropfit generates the calls.
    pub const fn new(id: u16) -> Self {
        Self(id)
    }
}

/// A picture in the pack, with the frame and the direction to draw it in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    id: u16,
    mirrored: bool,
    facing: u16,
    frame: i32,
    pub(crate) dye: Color,
}

impl Sprite {
    /// The first frame of the asset with this id. dropfit generates the calls.
    pub const fn new(id: u16) -> Self {
        Self { id, mirrored: false, facing: 0, frame: 0, dye: Color::UNDYED }
    }

    /// Another frame. The count wraps around, so a time or a distance makes a loop.
    pub const fn frame(self, frame: i32) -> Self {
        Self { frame, ..self }
    }

    /// The view that is nearest to this direction, in degrees clockwise from straight up. A view
    /// that was not drawn is the mirror image of the one at 360 less its angle.
    pub const fn facing(self, degrees: i32) -> Self {
        Self { facing: degrees.rem_euclid(360) as u16, ..self }
    }

    /// With `dye` in place of all its magenta, so that one drawing can dress many teams. A dark or
    /// a pale magenta becomes as dark or pale a dye.
    pub const fn dyed(self, dye: Color) -> Self {
        Self { dye, ..self }
    }

    /// Whether left and right are swapped, about the anchor.
    pub const fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }
}

/// A file in the pack that is not a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Data(u16);

impl Data {
    /// The asset with this id. dropfit generates the calls.
    pub const fn new(id: u16) -> Self {
        Self(id)
    }
}

/// The pack, and those of its sprites that are ready to draw.
#[derive(Debug)]
pub struct Resources<'a> {
    pack: Pack<'a>,
    arena: Arena<'a>,
}

impl<'a> Resources<'a> {
    pub(crate) fn new(pack: Pack<'a>, memory: &'a mut [u32]) -> Self {
        Self { pack, arena: Arena::new(memory) }
    }

    /// The words of memory that hold every group at once, so that no load can fail.
    pub(crate) fn words_needed(pack: Pack<'a>) -> usize {
        let mut dry_run = Self::new(pack, &mut []);
        dry_run.decode(None);
        dry_run.arena.peak()
    }

    /// Makes the sprites of `group` ready to draw, unless they already are.
    pub fn load(&mut self, group: Group) {
        if !self.arena.pictures().any(|picture| picture.group == group.0) {
            self.decode(Some(group));
        }
    }

    /// Gives the memory of `group` back to the arena. Its sprites then draw nothing.
    pub fn free(&mut self, group: Group) {
        self.arena.remove(group.0);
    }

    /// The most bytes that the loaded groups have taken at one time.
    pub fn peak_bytes(&self) -> usize {
        self.arena.peak() * size_of::<u32>()
    }

    /// The box of `sprite` when it is drawn at the origin; empty if it is not loaded.
    pub fn bounds(&self, sprite: Sprite) -> Rect {
        self.picture(sprite).map_or_else(
            Rect::default,
            |picture @ Picture { size, anchor, .. }| {
                let mirrored = sprite.mirrored != picture.view(sprite.facing).1;
                let left = if mirrored { size.x - anchor.x } else { anchor.x };
                Rect::new(-left, -anchor.y, size.x, size.y)
            },
        )
    }

    /// The bytes of a file, if the pack has it. They are read in place, and need no loading.
    pub fn data(&self, data: Data) -> Option<&'a [u8]> {
        self.pack.groups().flat_map(|(_, records)| records).find_map(|record| match record {
            Record::Data(id, bytes) if id == u32::from(data.0) => Some(bytes),
            _ => None,
        })
    }

    /// The anchor of `sprite`, whether to mirror it, and the runs of its frame, if it is loaded.
    pub(crate) fn runs(
        &self,
        sprite: Sprite,
    ) -> Option<(Point, bool, impl Iterator<Item = Run<'_>>)> {
        let picture = self.picture(sprite)?;
        let (angle, mirrored) = picture.view(sprite.facing);
        Some((picture.anchor, sprite.mirrored != mirrored, picture.runs(angle, sprite.frame)?))
    }

    fn picture(&self, sprite: Sprite) -> Option<Picture<'_>> {
        self.arena.pictures().find(|picture| picture.id == sprite.id)
    }

    /// Decodes one group, or all of them.
    fn decode(&mut self, only: Option<Group>) {
        let blends = self.pack.device.abilities & ability::FULL_ALPHA != 0;
        for (group, records) in self.pack.groups() {
            if only.is_some_and(|only| u32::from(only.0) != group) {
                continue;
            }
            let mut palette = &[][..];
            for record in records {
                match record {
                    Record::Palette(colors) => palette = colors,
                    Record::Sprite(id, sprite) => {
                        self.arena.add(group, id, &sprite, palette, blends);
                    }
                    Record::Data(..) => {}
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;
    use crate::testing::{ARROW, DOT, NOTE, SHAPES, SPECKS, device, sample_pack};

    fn with_resources(test: impl FnOnce(Resources, usize)) {
        let bytes = sample_pack(&device(8, 8));
        let pack = Pack::open(&bytes).unwrap();
        let words = Resources::words_needed(pack);
        test(Resources::new(pack, &mut vec![0; words]), words * 4);
    }

    #[test]
    fn freeing_a_group_leaves_the_others() {
        with_resources(|mut resources, _| {
            resources.load(SHAPES);
            resources.load(SPECKS);
            assert_eq!(resources.bounds(ARROW), Rect::new(-1, -2, 4, 2));
            assert_eq!(resources.bounds(ARROW.mirrored(true)), Rect::new(-3, -2, 4, 2));
            resources.free(SHAPES);
            assert_eq!(resources.bounds(ARROW), Rect::default());
            assert_eq!(resources.bounds(DOT), Rect::new(0, 0, 1, 1));
        });
    }

    #[test]
    fn the_peak_counts_only_what_was_loaded_together() {
        with_resources(|mut resources, capacity| {
            resources.load(SHAPES);
            let shapes = resources.peak_bytes();
            resources.load(SHAPES);
            resources.free(SHAPES);
            resources.load(SPECKS);
            assert_eq!(resources.peak_bytes(), shapes);
            resources.load(SHAPES);
            assert!(shapes < capacity);
            assert_eq!(resources.peak_bytes(), capacity);
        });
    }

    #[test]
    fn data_needs_no_loading() {
        with_resources(|resources, _| {
            assert_eq!(resources.data(NOTE), Some(&b"hello"[..]));
            assert_eq!(resources.data(Data::new(99)), None);
        });
    }
}
