//! A small pack, and pictures as text, for the unit tests.

use std::string::String;
use std::vec;
use std::vec::Vec;

use crate::graphics::Display;
use crate::pack::{Bounds, Device, Frame, Heading, Pack, Writer, ability, hash};
use crate::resources::Arena;
use crate::{Canvas, Data, Group, Resources, Screen, Sprite};

pub const STAMP: u32 = 77;
pub const SHAPES: Group = Group::new(0);
/// 4 by 2, anchored at (1, 2). Its frames are an indexed shape, one trimmed pixel, and nothing.
pub const ARROW: Sprite = Sprite::new(0);
/// 4 by 2, anchored at (2, 0): a pixel that points up, or right in two frames.
pub const NEEDLE: Sprite = Sprite::new(3);
pub const SPECKS: Group = Group::new(1);
/// One white pixel in full colour.
pub const DOT: Sprite = Sprite::new(1);
pub const NOTE: Data = Data::new(2);

/// A full-colour screen that blends, with action number n on button n.
pub fn device(width: u32, height: u32) -> Device {
    Device {
        width,
        height,
        zoom: 1,
        class_side: 1,
        art_side: 1,
        color_bits: 24,
        abilities: ability::FULL_ALPHA,
        bindings: [1, 2, 4, 8, 16, 32],
    }
}

pub fn sample_pack(device: &Device) -> Vec<u8> {
    pack_with_scenes(device, &[])
}

pub fn pack_with_scenes(device: &Device, scenes: &[Group]) -> Vec<u8> {
    let mut shapes = Writer::<Vec<u8>>::default();
    shapes.palette(&[[0; 4], [255; 4], [255, 255, 255, 128]]);
    let frames = [
        Frame {
            angle: 0,
            x: 0,
            y: 0,
            width: 4,
            height: 2,
            bits: 2,
            pixels: &[0b01_00_00_00, 0b01_01_10_01],
        },
        Frame { angle: 0, x: 2, y: 1, width: 1, height: 1, bits: 1, pixels: &[0b1000_0000] },
        Frame { angle: 0, x: 0, y: 0, width: 0, height: 0, bits: 8, pixels: &[] },
    ];
    shapes.sprite(0, Bounds { width: 4, height: 2, anchor: [1, 2] }, frames);
    let dot = |angle, x, y| Frame { angle, x, y, width: 1, height: 1, bits: 1, pixels: &[0x80] };
    let views = [dot(0, 1, 0), dot(90, 2, 1), dot(90, 3, 1)];
    shapes.sprite(3, Bounds { width: 4, height: 2, anchor: [2, 0] }, views);

    let mut specks = Writer::default();
    let frame = Frame { angle: 0, x: 0, y: 0, width: 1, height: 1, bits: 32, pixels: &[255; 4] };
    specks.sprite(1, Bounds { width: 1, height: 1, anchor: [0, 0] }, [frame]);
    specks.data(2, b"hello");

    let groups = [(0, shapes), (1, specks)].map(|(id, records)| {
        let heading = Heading { id: id.into(), is_scene: scenes.contains(&Group::new(id)) };
        let records = records.into_bytes();
        (heading, Arena::measure(&records, device.abilities), records)
    });
    Writer::pack(STAMP, device, [(hash(b"assist"), -3)], &groups)
}

/// What `draw` leaves on a black screen: `.` is black, `#` is white and `+` is anything between.
pub fn sketch(device: &Device, draw: impl FnOnce(&mut Canvas)) -> Vec<String> {
    let bytes = sample_pack(device);
    let pack = Pack::open(&bytes).unwrap();
    let mut arena = vec![0; pack.arena_words];
    let mut resources = Resources::new(pack, &mut arena);
    resources.load(SHAPES);
    resources.load(SPECKS);

    let mut pixels = vec![0; (device.width * device.height) as usize];
    draw(&mut Display::new(&mut pixels, *device).canvas(&Screen::new(device), &resources));
    let symbol = |pixel: &u32| match pixel & 0xff_ffff {
        0 => '.',
        0xff_ffff => '#',
        _ => '+',
    };
    pixels.chunks(device.width as usize).map(|row| row.iter().map(symbol).collect()).collect()
}
