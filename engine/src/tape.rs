//! Values to bytes and back, for saves and save states.
//!
//! ```text
//! block = checksum:u32le version:u8 field* zero*
//! ```
//!
//! A block has a fixed length, and its checksum covers all of the rest. A number takes four bytes,
//! the lowest first.

use core::ops::Range;

use crate::pack::hash;

const CHECKSUM_BYTES: usize = 4;

/// Why stored bytes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreError {
    /// They were cut short or altered.
    Damaged,
    /// A later version of the game wrote them.
    Newer,
}

/// Carries fields to bytes, or back. One list of calls serves both ways, so the two cannot disagree.
#[derive(Debug)]
pub struct Tape<'a> {
    rest: Direction<'a>,
    version: u8,
    is_sound: bool,
}

#[derive(Debug)]
enum Direction<'a> {
    Reading(&'a [u8]),
    Writing(&'a mut [u8]),
}

impl Tape<'_> {
    /// Whether the fields are being given their stored values.
    pub fn is_reading(&self) -> bool {
        matches!(self.rest, Direction::Reading(_))
    }

    /// The version of the format on this tape. A field that a later one added is left out for it.
    pub fn version(&self) -> u8 {
        self.version
    }

    /// Carries any bytes.
    pub fn bytes(&mut self, field: &mut [u8]) {
        let carried = match &mut self.rest {
            Direction::Reading(rest) => {
                rest.split_off(..field.len()).map(|it| field.copy_from_slice(it))
            }
            Direction::Writing(rest) => {
                rest.split_off_mut(..field.len()).map(|it| it.copy_from_slice(field))
            }
        };
        self.is_sound &= carried.is_some();
    }

    /// Carries any 32 bits.
    pub fn bits(&mut self, field: &mut u32) {
        let mut bytes = field.to_le_bytes();
        self.bytes(&mut bytes);
        *field = u32::from_le_bytes(bytes);
    }

    /// Carries a number. One outside `range` counts as damage, and never reaches the field.
    pub fn number(&mut self, field: &mut i32, range: Range<i32>) {
        let mut bits = field.cast_unsigned();
        self.bits(&mut bits);
        if range.contains(&bits.cast_signed()) {
            *field = bits.cast_signed();
        } else {
            self.is_sound = false;
        }
    }

    /// Carries a position in a list of `count` things.
    pub fn index(&mut self, field: &mut usize, count: usize) {
        let mut number = *field as i32;
        self.number(&mut number, 0..count as i32);
        *field = number as usize;
    }

    /// Carries one of `options`, by its position there.
    pub fn choice<T: Copy + PartialEq>(&mut self, field: &mut T, options: &[T]) {
        let mut index = options.iter().position(|it| it == field).unwrap_or(options.len());
        self.index(&mut index, options.len());
        *field = *options.get(index).unwrap_or(field);
    }
}

/// Fills `block` with `fields`, and returns whether they fitted it and their ranges.
pub(crate) fn write(block: &mut [u8], version: u8, fields: &mut dyn FnMut(&mut Tape)) -> bool {
    block.fill(0);
    let Some(body) = block.get_mut(CHECKSUM_BYTES..) else { return false };
    let mut tape = Tape { rest: Direction::Writing(body), version, is_sound: true };
    tape.bytes(&mut [version]);
    fields(&mut tape);
    let is_sound = tape.is_sound;
    seal(block);
    is_sound
}

/// Gives `block` its checksum.
#[inline(always)]
pub(crate) fn seal(block: &mut [u8]) {
    if let Some((checksum, body)) = block.split_first_chunk_mut() {
        *checksum = hash(body).to_le_bytes();
    }
}

/// Whether the checksum of `block` holds.
#[inline(always)]
pub(crate) fn is_whole(block: &[u8]) -> bool {
    block.split_first_chunk().is_some_and(|(sum, body)| u32::from_le_bytes(*sum) == hash(body))
}

/// Reads `fields` from a block of this `version` or an earlier one. After an error they are to be
/// thrown away.
pub(crate) fn read(
    block: &[u8],
    version: u8,
    fields: &mut dyn FnMut(&mut Tape),
) -> Result<(), StoreError> {
    let body = block.get(CHECKSUM_BYTES..).filter(|_| is_whole(block));
    let (&stored, rest) = body.and_then(<[u8]>::split_first).ok_or(StoreError::Damaged)?;
    if stored > version {
        return Err(StoreError::Newer);
    }
    let mut tape = Tape { rest: Direction::Reading(rest), version: stored, is_sound: true };
    fields(&mut tape);
    if tape.is_sound { Ok(()) } else { Err(StoreError::Damaged) }
}
