//! A level, read in place from the pack.
//!
//! ```text
//! level     = "DFLV" 1 size:u32×2 cell:u32×2 cell_pixels:u32×2
//!             block(group:u16*) block(kind*) block(list*) block(object*)*
//! kind      = sprite:u16 asset:u16 facing:u16 turn:u16 percent:u16 layer:i16 z:i32 list_start:u32
//! list      = block(block(name_hash:u32 value)*)        the first is the level's own
//! value     = 0 fraction:u16 whole:i32 | 1 text
//! object    = kind:u24 x:i24 y:i24
//! block(x)  = length:u32 x
//! ```
//!
//! Numbers are little-endian. Objects are in the order in which they are drawn, and within one block
//! `y` never falls, so that those in an area are found by halving.

use core::iter;

use crate::{Data, Fixed, Group, Point, Rect, Resources, Sprite, pack};

const MAGIC: &[u8] = b"DFLV\x01";
const NO_SPRITE: u16 = u16::MAX;

type Kind = [[u8; 2]; 10];
type Record = [[u8; 3]; 3];

/// A file that has `kind = "level"`, with the objects that this device has art for.
///
/// Its places are in world units on every device, and [`px`](Self::px) gives their pixels.
#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    /// Its columns and rows of cells.
    pub size: Point,
    /// The width and height of a cell, in world units.
    pub cell: Point,
    cell_pixels: Point,
    groups: &'a [[u8; 2]],
    kinds: &'a [Kind],
    lists: &'a [u8],
    runs: &'a [u8],
}

/// A thing in a level.
#[derive(Clone, Copy, Debug)]
pub struct LevelObject<'a> {
    /// From the level's left edge, in world units.
    pub x: i32,
    /// From its top edge.
    pub y: i32,
    kind: &'a Kind,
    lists: &'a [u8],
}

/// The named values of a level or of an object.
#[derive(Clone, Copy, Debug)]
pub struct Parameters<'a>(&'a [u8]);

impl<'a> Resources<'a> {
    /// The level in this file, if the pack has it. It is read in place, and needs no loading.
    pub fn level(&self, file: Data) -> Option<Level<'a>> {
        Level::read(self.data(file)?)
    }
}

impl<'a> Level<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = bytes.strip_prefix(MAGIC)?;
        let mut point =
            || Some(Point::new(take_word(&mut rest)? as i32, take_word(&mut rest)? as i32));
        Some(Self {
            size: point()?,
            cell: point()?,
            cell_pixels: point()?,
            groups: take_block(&mut rest)?.as_chunks().0,
            kinds: take_block(&mut rest)?.as_chunks().0.as_chunks().0,
            lists: take_block(&mut rest)?,
            runs: rest,
        })
    }

    /// The groups that must be [loaded](Resources::load) for its sprites to be drawn.
    pub fn groups(&self) -> impl Iterator<Item = Group> + use<'a> {
        self.groups.iter().map(|it| Group::new(u16::from_le_bytes(*it)))
    }

    /// Its own.
    pub fn parameters(&self) -> Parameters<'a> {
        Parameters::at(self.lists, 0)
    }

    /// All of them, in the order in which they are to be drawn.
    pub fn objects(&self) -> impl Iterator<Item = LevelObject<'a>> + use<'a> {
        let level = *self;
        self.runs().flatten().filter_map(move |it| level.object(it))
    }

    /// Those whose place is in this `area` of world units, in the same order. It takes no time for
    /// the rows above and below. A sprite reaches past its place, so give a view some margin.
    pub fn objects_in(&self, area: Rect) -> impl Iterator<Item = LevelObject<'a>> + use<'a> {
        let rows = self.runs().flat_map(move |run| {
            let above = |y| run.partition_point(|[.., it]| signed(*it) < y);
            run.get(above(area.y)..above(area.y + area.height)).unwrap_or_default()
        });
        let level = *self;
        let columns = area.x..area.x + area.width;
        rows.filter(move |[_, x, _]| columns.contains(&signed(*x)))
            .filter_map(move |it| level.object(it))
    }

    /// The pixel at which a place is drawn, from the level's top left corner. What is higher is drawn
    /// further up.
    ///
    /// A cell is a whole number of pixels, so tiles meet with no gap. That makes this differ a little
    /// from [`Screen::px`](crate::Screen::px); use it for all that moves in the level.
    pub fn px(&self, x: i32, y: i32, z: i32) -> Point {
        let scaled = |units: i32, cell: i32, pixels: i32| {
            let cell = cell.max(1);
            units.div_euclid(cell) * pixels
                + (2 * units.rem_euclid(cell) * pixels + cell) / (2 * cell)
        };
        Point::new(
            scaled(x, self.cell.x, self.cell_pixels.x),
            scaled(y - z, self.cell.y, self.cell_pixels.y),
        )
    }

    fn runs(&self) -> impl Iterator<Item = &'a [Record]> + use<'a> {
        blocks(self.runs).map(|run| run.as_chunks().0.as_chunks().0)
    }

    fn object(&self, &[kind, x, y]: &Record) -> Option<LevelObject<'a>> {
        let kind = self.kinds.get(signed(kind) as usize)?;
        Some(LevelObject { x: signed(x), y: signed(y), kind, lists: self.lists })
    }
}

impl<'a> LevelObject<'a> {
    /// What it looks like, already turned and scaled. An object with no asset has none.
    pub fn sprite(&self) -> Option<Sprite> {
        (self.short(0) != NO_SPRITE)
            .then(|| Sprite::new(self.short(0)).facing(self.short(2).into()))
    }

    /// Whether it is made from this asset, at whatever turn and scale.
    pub fn is(&self, asset: Sprite) -> bool {
        self.short(1) == asset.id
    }

    /// In degrees clockwise, from 0 to 359.
    pub fn turn(&self) -> i32 {
        self.short(3).into()
    }

    /// 1 is the size that its asset has.
    pub fn scale(&self) -> Fixed {
        Fixed::percent(self.short(4).into())
    }

    /// A higher one is drawn later.
    pub fn layer(&self) -> i32 {
        (self.short(5) as i16).into()
    }

    /// Its height above the ground, in world units.
    pub fn z(&self) -> i32 {
        self.word(6) as i32
    }

    /// Its own.
    pub fn parameters(&self) -> Parameters<'a> {
        Parameters::at(self.lists, self.word(8) as usize)
    }

    fn short(&self, place: usize) -> u16 {
        u16::from_le_bytes(self.kind[place])
    }

    fn word(&self, place: usize) -> u32 {
        u32::from(self.short(place)) | u32::from(self.short(place + 1)) << 16
    }
}

impl<'a> Parameters<'a> {
    fn at(lists: &'a [u8], start: usize) -> Self {
        Self(lists.get(start..).and_then(|mut it| take_block(&mut it)).unwrap_or_default())
    }

    /// A number, rounded down. `true` is 1, and `false` is 0.
    pub fn int(&self, name: &str) -> Option<i32> {
        let &[0, _, _, a, b, c, d] = self.value(name)? else { return None };
        Some(i32::from_le_bytes([a, b, c, d]))
    }

    /// A number with its fraction. It must be within the range of a [`Fixed`].
    pub fn fixed(&self, name: &str) -> Option<Fixed> {
        let &[0, a, b, c, d, ..] = self.value(name)? else { return None };
        Some(Fixed::ratio(i32::from_le_bytes([a, b, c, d]), 1 << 16))
    }

    /// Whether it is there, and is `true` or a number other than 0.
    pub fn flag(&self, name: &str) -> bool {
        self.int(name).is_some_and(|it| it != 0)
    }

    /// `None` if it is a number or a flag.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        str::from_utf8(self.value(name)?.strip_prefix(&[1])?).ok()
    }

    fn value(&self, name: &str) -> Option<&'a [u8]> {
        let name = pack::hash(name.as_bytes()).to_le_bytes();
        blocks(self.0).find_map(|it| it.strip_prefix(&name))
    }
}

fn signed([low, middle, high]: [u8; 3]) -> i32 {
    i32::from_le_bytes([0, low, middle, high]) >> 8
}

fn take_word(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?))
}

fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_word(bytes)?;
    bytes.split_off(..length as usize)
}

fn blocks(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || take_block(&mut bytes))
}
