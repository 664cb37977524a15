//! The pack's assets: their typed names, and the arena that groups are loaded into.

#[cfg(not(all(feature = "midp-graphics", target_arch = "wasm32")))]
mod arena;
#[cfg(all(feature = "midp-graphics", target_arch = "wasm32"))]
mod copies;
#[cfg(not(all(feature = "midp-graphics", target_arch = "wasm32")))]
mod picture;
#[cfg(all(feature = "midp-graphics", target_arch = "wasm32"))]
mod sheets;
mod views;

#[cfg(all(feature = "midp-graphics", target_arch = "wasm32"))]
pub(crate) use sheets::{Arena, Placed};
#[cfg(not(all(feature = "midp-graphics", target_arch = "wasm32")))]
pub(crate) use {arena::Arena, picture::Run};

use crate::pack::{Pack, Record};
use crate::{Color, Rect};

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
    pub(crate) id: u16,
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
pub struct Data(pub(crate) u16);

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
    pub(crate) arena: Arena<'a>,
    #[cfg(feature = "bitmap")]
    pub(crate) bitmap: crate::graphics::Bitmap<'a>,
    /// The scene that was loaded last, until it is freed.
    scene: Option<Group>,
}

impl<'a> Resources<'a> {
    pub(crate) fn new(pack: Pack<'a>, memory: &'a mut [u32]) -> Self {
        #[cfg(feature = "bitmap")]
        let (bitmap, memory) = crate::graphics::Bitmap::new(&pack, memory);
        Self {
            pack,
            arena: Arena::new(memory),
            #[cfg(feature = "bitmap")]
            bitmap,
            scene: None,
        }
    }

    /// Makes the sprites of `group` ready to draw. If it is one of the project's `scenes`, it takes
    /// the place of the scene before it, so there is always room.
    ///
    /// A group that is already loaded costs next to nothing, so a game may ask in every step.
    pub fn load(&mut self, group: Group) {
        if self.scene == Some(group) || self.arena.has(group.0) {
            return;
        }
        let id = u32::from(group.0);
        let Some((heading, records)) = self.pack.groups().find(|(it, _)| it.id == id) else {
            return;
        };
        if heading.is_scene
            && let Some(Group(earlier)) = self.scene.replace(group)
        {
            self.arena.remove(earlier);
        }
        self.arena.add(id, records, self.pack.device.abilities);
    }

    /// Gives the memory of `group` back to the arena. Its sprites then draw nothing.
    pub fn free(&mut self, group: Group) {
        self.arena.remove(group.0);
        self.scene.take_if(|scene| *scene == group);
    }

    /// The most bytes that the loaded groups have taken at one time.
    pub fn peak_bytes(&self) -> usize {
        self.arena.peak() * size_of::<u32>()
    }

    /// The box of `sprite` when it is drawn at the origin; empty if it is not loaded.
    pub fn bounds(&self, sprite: Sprite) -> Rect {
        self.arena.bounds(sprite).unwrap_or_default()
    }

    /// The bytes of a file, if the pack has it. They are read in place, and need no loading.
    pub fn data(&self, data: Data) -> Option<&'a [u8]> {
        self.pack.groups().flat_map(|(_, records)| records).find_map(|record| match record {
            Record::Data(id, bytes) if id == u32::from(data.0) => Some(bytes),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use super::picture::Picture;
    use super::*;
    use crate::Point;
    use crate::pack::{Bounds, Device, Error, Frame, Heading, Records, Writer, ability};
    use crate::testing::{ARROW, DOT, NOTE, SHAPES, SPECKS, device, pack_with_scenes, sketch};

    fn with_resources(test: impl FnOnce(Resources, usize)) {
        with_scenes(&[], test);
    }

    fn with_scenes(scenes: &[Group], test: impl FnOnce(Resources, usize)) {
        let bytes = pack_with_scenes(&device(8, 8), scenes);
        let pack = Pack::open(&bytes).unwrap();
        let words = pack.arena_words;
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

    fn loaded(resources: &Resources) -> [bool; 2] {
        [ARROW, DOT].map(|sprite| resources.arena.picture(sprite).is_some())
    }

    #[test]
    fn a_scene_takes_the_place_of_the_one_before_and_the_largest_fills_the_arena() {
        with_scenes(&[SHAPES, SPECKS], |mut resources, capacity| {
            for group in [SPECKS, SHAPES, SHAPES, SPECKS, SHAPES] {
                resources.load(group);
                assert_eq!(loaded(&resources), [group == SHAPES, group == SPECKS]);
            }
            assert_eq!(resources.peak_bytes(), capacity);
        });
    }

    #[test]
    fn a_scene_and_the_other_groups_come_and_go_in_any_order() {
        with_scenes(&[SHAPES], |mut resources, capacity| {
            resources.load(SHAPES);
            resources.load(SPECKS);
            assert_eq!(loaded(&resources), [true, true]);
            resources.free(SHAPES);
            assert_eq!(loaded(&resources), [false, true]);
            resources.load(SHAPES);
            assert_eq!(loaded(&resources), [true, true]);
            assert_eq!(resources.peak_bytes(), capacity);
        });
    }

    #[test]
    fn an_arena_that_is_too_small_loses_only_what_finds_no_room() {
        with_resources(|Resources { pack, .. }, _| {
            let mut words = [0; 11];
            let mut resources = Resources::new(pack, &mut words);
            resources.load(SHAPES);
            resources.load(SPECKS);
            assert_eq!(loaded(&resources), [false, true]);
        });
    }

    #[test]
    fn a_pack_may_ask_for_what_the_worst_sprite_takes_but_not_for_much_more() {
        let mut group = Writer::<Vec<u8>>::default();
        group.palette(&[[255; 4]]);
        let column =
            Frame { width: 1, height: 8000, bits: 1, pixels: &[0; 1000], ..Frame::default() };
        group.sprite(0, Bounds::default(), [column]);
        let records = group.into_bytes();
        let open = |words| {
            let groups = [(Heading { id: 0, is_scene: false }, words, records.clone())];
            Pack::open(&Writer::pack(0, &device(8, 8), [], &groups)).err()
        };
        let words = Arena::measure(&records, 0);
        assert_eq!(open(words), None);
        assert_eq!([words + words / 10, u32::MAX].map(open), [Some(Error::Damaged); 2]);
    }

    #[test]
    fn a_thrifty_device_draws_the_same() {
        for abilities in [0, ability::FULL_ALPHA] {
            let drawn = |abilities| {
                sketch(&Device { abilities, ..device(8, 4) }, |canvas| {
                    canvas.sprite(ARROW, Point::new(0, 2));
                    canvas.sprite(ARROW.mirrored(true), Point::new(6, 4));
                    canvas.sprite(DOT, Point::new(7, 0));
                })
            };
            assert_eq!(drawn(abilities | ability::THRIFT), drawn(abilities));
        }
    }

    #[test]
    fn a_thrifty_device_holds_four_pixels_in_a_word() {
        let mut group = Writer::<Vec<u8>>::default();
        group.palette(&[[0, 0, 0, 255], [255; 4]]);
        let pixels = [0b0110_1000; 51];
        group.sprite(
            0,
            Bounds::default(),
            [Frame { width: 401, height: 1, bits: 1, pixels: &pixels, ..Frame::default() }],
        );
        let records = group.into_bytes();
        let [plain, thrifty] = [0, ability::THRIFT].map(|abilities| {
            let mut words = vec![0; Arena::measure(&records, abilities) as usize];
            Arena::new(&mut words).add(0, Records::new(&records), abilities);
            let run = Picture::all(&words).next().unwrap().runs(0, 0).unwrap().next().unwrap();
            (words.len(), Vec::from_iter((0..run.length).map(|index| run.pixel(index))))
        });
        assert_eq!((plain.0, thrifty.0), (9 + 401, 9 + 2 + 101));
        assert_eq!(plain.1, thrifty.1);
    }

    #[test]
    fn data_needs_no_loading() {
        with_resources(|resources, _| {
            assert_eq!(resources.data(NOTE), Some(&b"hello"[..]));
            assert_eq!(resources.data(Data::new(99)), None);
        });
    }
}
