//! The pack: one device's settings and assets, in the file that an engine game loads.
//!
//! This file is the whole format. The tool compiles it to write packs and the engine to read
//! them, so it uses only `core`. A pack ships with the core that was built beside it, and no
//! other core reads it.
//!
//! ```text
//! pack    = "DFPK" version:u8 checksum:u32le stamp device arena block(tuning*) group*
//! device  = width height zoom class_side art_side color_bits abilities binding×6
//! tuning  = name_hash value:signed
//! group   = id is_scene block(record*)
//! record  = kind id block(body)
//! palette = (red green blue alpha)*                     body of kind 0
//! sprite  = width height anchor_x anchor_y frame*       body of kind 1
//! frame   = angle x y width height bits pixels
//! block(x) = length x
//! ```
//!
//! Numbers are LEB128, zigzag-coded where signed. Nothing is compressed, because the package's
//! zip does that better with the whole file in view.

const MAGIC: [u8; 4] = *b"DFPK";
const VERSION: u8 = 2;
const HEADER_LEN: usize = MAGIC.len() + 1 + 4;
/// What a byte can decode to at worst: eight pixels, each a run of its own in three words.
const MOST_WORDS_A_BYTE: usize = 8 * 3;

/// The game's actions, in the order of [`Device::bindings`].
pub const ACTIONS: [&str; 6] = ["left", "right", "up", "down", "fire", "back"];

/// The pad's buttons, by their bit in a binding. This is the order of libretro's joypad.
pub const BUTTONS: [&str; 12] =
    ["b", "y", "select", "start", "up", "down", "left", "right", "a", "x", "l", "r"];

/// The hashes under which the tuning values hold the bitmap's width and height in pixels.
pub const BITMAP_SIZE: [u32; 2] = [hash(b"\0width"), hash(b"\0height")];
/// The longest side of the bitmap, in pixels.
pub const LONGEST_BITMAP_SIDE: i32 = 8192;

/// The bits of [`Device::abilities`].
pub mod ability {
    /// Has keys.
    pub const KEYPAD: u32 = 1;
    /// Senses at least one finger.
    pub const TOUCH: u32 = 1 << 1;
    /// Senses several fingers.
    pub const MULTI_TOUCH: u32 = 1 << 2;
    /// Has an accelerometer.
    pub const TILT: u32 = 1 << 3;
    /// Plays sound.
    pub const SOUND: u32 = 1 << 4;
    /// Blends pixels. Without it, a pixel is either drawn or not.
    pub const FULL_ALPHA: u32 = 1 << 5;
    /// Would rather save memory than time: a sprite with a palette is held at a byte a pixel.
    pub const THRIFT: u32 = 1 << 6;
    /// The game reads buttons themselves and tells pads apart, so a simulator must not mix them.
    pub const PADS: u32 = 1 << 7;
}

/// Why bytes are not a pack that this code can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// Some other kind of file.
    NotAPack,
    /// A pack of another version of the format.
    OtherVersion,
    /// Cut short or altered.
    Damaged,
}

/// What the profile says about the device. It travels as data, so it causes no compile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Device {
    /// The screen's width in pixels.
    pub width: u32,
    /// The screen's height in pixels.
    pub height: u32,
    /// The whole number by which the host enlarges the frame to fill the screen.
    pub zoom: u32,
    /// With `art_side`, the scale: a length in the source art is `class_side / art_side` pixels.
    pub class_side: u32,
    /// The shorter screen side that the source art was drawn for.
    pub art_side: u32,
    /// The screen's bits a pixel; see [`channel_bits`].
    pub color_bits: u32,
    /// A set of [`ability`] bits.
    pub abilities: u32,
    /// For each of [`ACTIONS`], the set of [`BUTTONS`] that cause it.
    pub bindings: [u32; ACTIONS.len()],
}

impl Device {
    /// Whether it has this one of the [`ability`] bits.
    pub const fn has(&self, ability: u32) -> bool {
        self.abilities & ability != 0
    }
}

/// The bits of red, green and blue on a screen of `color_bits`, or `None` for a grey screen,
/// which has `2^color_bits` shades.
pub const fn channel_bits(color_bits: u32) -> Option<[u32; 3]> {
    match color_bits {
        0..=4 => None,
        5..24 => Some([(color_bits + 1) / 3, color_bits.div_ceil(3), color_bits / 3]),
        _ => Some([8; 3]),
    }
}

/// FNV-1a, which serves as the checksum, the stamp and the hash of a tuning value's name.
pub const fn hash(mut bytes: &[u8]) -> u32 {
    let mut hash = 0x811c_9dc5_u32;
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        bytes = rest;
    }
    hash
}

/// A pack whose checksum held.
#[derive(Clone, Copy, Debug)]
pub struct Pack<'a> {
    /// Identifies the list of asset names. The game's generated names hold the same number.
    pub stamp: u32,
    /// The device that this pack was made for.
    pub device: Device,
    /// The words that hold its decoded sprites: those of the largest scene, and all that are in none.
    pub arena_words: usize,
    tuning: Reader<'a>,
    groups: Reader<'a>,
}

impl<'a> Pack<'a> {
    /// Checks `bytes` and reads the device's settings.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let (version, rest) =
            bytes.strip_prefix(&MAGIC).and_then(<[u8]>::split_first).ok_or(Error::NotAPack)?;
        if *version != VERSION {
            return Err(Error::OtherVersion);
        }
        rest.split_first_chunk()
            .filter(|(checksum, body)| u32::from_le_bytes(**checksum) == hash(body))
            .and_then(|(_, body)| Self::read(Reader(body)))
            .ok_or(Error::Damaged)
    }

    /// As [`Self::open`], for a pack that was just written: it spares a pass over every byte.
    pub fn trusted(bytes: &'a [u8]) -> Self {
        Self::read(Reader(&bytes[HEADER_LEN..])).expect("the pack was just written")
    }

    fn read(mut body: Reader<'a>) -> Option<Self> {
        let [stamp, width, height, zoom, class_side, art_side, color_bits, abilities] =
            body.numbers()?;
        let bindings = body.numbers()?;
        let device =
            Device { width, height, zoom, class_side, art_side, color_bits, abilities, bindings };
        let arena_words = body.number()? as usize;
        let pack = Self { stamp, device, arena_words, tuning: body.block()?, groups: body };
        (arena_words / MOST_WORDS_A_BYTE <= body.0.len()).then_some(pack)
    }

    /// The bytes that the groups take, at the pack's end.
    pub fn groups_len(&self) -> usize {
        self.groups.0.len()
    }

    /// The profile's tuning value whose name has this [`hash`].
    pub fn tuning(&self, name_hash: u32) -> Option<i32> {
        self.tunings().find(|(name, _)| *name == name_hash).map(|(_, value)| value)
    }

    /// The width and height of the picture that the game may change; 0 if it has none.
    pub fn bitmap_size(&self) -> [i32; 2] {
        BITMAP_SIZE.map(|name| self.tuning(name).unwrap_or(0).clamp(0, LONGEST_BITMAP_SIDE))
    }

    /// The product of those two.
    pub fn bitmap_pixels(&self) -> usize {
        let [width, height] = self.bitmap_size();
        (width * height) as usize
    }

    /// Each tuning value, after the hash of its name.
    pub fn tunings(&self) -> impl Iterator<Item = (u32, i32)> + use<'a> {
        let mut values = self.tuning;
        core::iter::from_fn(move || {
            let [name, value] = values.numbers()?;
            Some((name, (value >> 1) as i32 ^ -((value & 1) as i32)))
        })
    }

    /// Each group with its records. One whose assets were all dropped is absent, unless it is a scene.
    pub fn groups(&self) -> impl Iterator<Item = (Heading, Records<'a>)> + use<'a> {
        let mut groups = self.groups;
        core::iter::from_fn(move || {
            let [id, is_scene] = groups.numbers()?;
            Some((Heading { id, is_scene: is_scene != 0 }, Records(groups.block()?)))
        })
    }
}

/// What a pack says of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heading {
    /// The number in the game's generated name for it.
    pub id: u32,
    /// Whether it is one of the groups of which only one is loaded at a time.
    pub is_scene: bool,
}

/// One item of a group.
#[derive(Clone, Copy, Debug)]
pub enum Record<'a> {
    /// Colours with straight alpha, for the sprites that follow until the next palette. Sprites in
    /// full colour come before the first.
    Palette(&'a [[u8; 4]]),
    /// The sprite with this asset id.
    Sprite(u32, Sprite<'a>),
    /// The file with this asset id, as it was.
    Data(u32, &'a [u8]),
}

const PALETTE: u32 = 0;
const SPRITE: u32 = 1;
const DATA: u32 = 2;

/// The records of one group, in order.
#[derive(Clone, Copy, Debug)]
pub struct Records<'a>(Reader<'a>);

impl<'a> Records<'a> {
    /// Reads what a [`Writer`] was given.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Reader(bytes))
    }

    /// The bytes of the records that are still to come.
    pub fn unread(&self) -> &'a [u8] {
        self.0.0
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let [kind, id] = self.0.numbers()?;
        let mut body = self.0.block()?;
        match kind {
            PALETTE => Some(Record::Palette(body.0.as_chunks().0)),
            SPRITE => {
                let [width, height, x, y] = body.numbers()?;
                let bounds = Bounds { width, height, anchor: [x, y] };
                Some(Record::Sprite(id, Sprite { bounds, frames: body }))
            }
            DATA => Some(Record::Data(id, body.0)),
            _ => None,
        }
    }
}

/// The untrimmed box that all frames of a sprite share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// In pixels of this class.
    pub width: u32,
    /// In pixels of this class.
    pub height: u32,
    /// The point that lands where the sprite is drawn, from the box's top left corner.
    pub anchor: [u32; 2],
}

/// A picture of one or more frames.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    /// Its size and anchor.
    pub bounds: Bounds,
    frames: Reader<'a>,
}

impl<'a> Sprite<'a> {
    /// The frames of each view, in order.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'a>> + use<'a> {
        let mut frames = self.frames;
        core::iter::from_fn(move || {
            let [angle, x, y, width, height, bits] = frames.numbers()?;
            let length = width.checked_mul(height)?.checked_mul(bits)?.div_ceil(8);
            Some(Frame { angle, x, y, width, height, bits, pixels: frames.take(length)? })
        })
    }
}

/// The part of one frame that is not clear. A wholly clear frame has no width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame<'a> {
    /// The view that it belongs to, in degrees clockwise from straight up; 0 if there is only one.
    pub angle: u32,
    /// From the left of the sprite's [`Bounds`].
    pub x: u32,
    /// From the top of the sprite's [`Bounds`].
    pub y: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// 1, 2, 4 or 8 for indices into the palette; 32 for red, green, blue and straight alpha.
    pub bits: u32,
    /// Row after row with no padding between them, the first pixel in a byte's highest bits.
    pub pixels: &'a [u8],
}

#[derive(Clone, Copy, Debug)]
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Option<u32> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = *self.0.split_off_first()?;
            number |= u32::from(byte & 0x7f).checked_shl(shift)?;
            if byte < 0x80 {
                return Some(number);
            }
            shift += 7;
        }
    }

    fn numbers<const N: usize>(&mut self) -> Option<[u32; N]> {
        let mut numbers = [0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Some(numbers)
    }

    fn take(&mut self, length: u32) -> Option<&'a [u8]> {
        self.0.split_off(..length as usize)
    }

    fn block(&mut self) -> Option<Self> {
        let length = self.number()?;
        self.take(length).map(Reader)
    }
}

/// Writes a pack, or one of its groups, into any growable buffer `B`, such as `Vec<u8>`.
#[derive(Debug, Default)]
pub struct Writer<B>(B);

impl<B: Default + Extend<u8> + AsRef<[u8]> + AsMut<[u8]>> Writer<B> {
    /// A whole pack. Each of `groups` has the words that it decodes to, and its records' bytes.
    pub fn pack(
        stamp: u32,
        device: &Device,
        tuning: impl IntoIterator<Item = (u32, i32)>,
        groups: &[(Heading, u32, B)],
    ) -> B {
        let Device { width, height, zoom, class_side, art_side, color_bits, abilities, bindings } =
            *device;
        let mut pack = Self(B::default());
        pack.0.extend(MAGIC.into_iter().chain([VERSION, 0, 0, 0, 0]));
        pack.numbers([stamp, width, height, zoom, class_side, art_side, color_bits, abilities]);
        pack.numbers(bindings);
        let words =
            |is_scene| groups.iter().filter(move |it| it.0.is_scene == is_scene).map(|it| it.1);
        pack.numbers([words(false).sum::<u32>() + words(true).max().unwrap_or(0)]);

        let mut values = Self(B::default());
        for (name_hash, value) in tuning {
            values.numbers([name_hash, ((value << 1) ^ (value >> 31)) as u32]);
        }
        pack.block(values.0.as_ref());
        for (heading, _, records) in groups {
            pack.numbers([heading.id, heading.is_scene.into()]);
            pack.block(records.as_ref());
        }

        let (header, body) = pack.0.as_mut().split_at_mut(HEADER_LEN);
        header[HEADER_LEN - 4..].copy_from_slice(&hash(body).to_le_bytes());
        pack.0
    }

    /// The records that were added.
    pub fn into_bytes(self) -> B {
        self.0
    }

    /// Adds a [`Record::Palette`].
    pub fn palette(&mut self, colors: &[[u8; 4]]) {
        self.numbers([PALETTE, 0]);
        self.block(colors.as_flattened());
    }

    /// Adds a [`Record::Sprite`].
    pub fn sprite<'a>(
        &mut self,
        id: u32,
        bounds: Bounds,
        frames: impl IntoIterator<Item = Frame<'a>>,
    ) {
        let mut body = Self(B::default());
        body.numbers([bounds.width, bounds.height, bounds.anchor[0], bounds.anchor[1]]);
        for frame in frames {
            body.numbers([frame.angle, frame.x, frame.y, frame.width, frame.height, frame.bits]);
            body.0.extend(frame.pixels.iter().copied());
        }
        self.numbers([SPRITE, id]);
        self.block(body.0.as_ref());
    }

    /// Adds a [`Record::Data`].
    pub fn data(&mut self, id: u32, bytes: &[u8]) {
        self.numbers([DATA, id]);
        self.block(bytes);
    }

    fn numbers<const N: usize>(&mut self, numbers: [u32; N]) {
        for mut number in numbers {
            while number >= 0x80 {
                self.0.extend([number as u8 | 0x80]);
                number >>= 7;
            }
            self.0.extend([number as u8]);
        }
    }

    fn block(&mut self, bytes: &[u8]) {
        self.numbers([bytes.len() as u32]);
        self.0.extend(bytes.iter().copied());
    }
}
