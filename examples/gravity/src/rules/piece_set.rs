//! Sets of a level's pieces. They spare a slow handset from looking at every piece in every tick.

use core::ops::{BitAnd, BitOr, Sub};

/// A bit for each index in [`Layout::pieces`](super::Layout::pieces).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PieceSet(u64);

impl PieceSet {
    /// No piece.
    pub const EMPTY: Self = Self(0);

    /// Whether the piece with this index is one of them.
    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    pub(super) fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    /// Their indices, from the lowest.
    #[inline(always)]
    pub(super) fn indices(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        core::iter::from_fn(move || {
            let index = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(index as usize)
        })
    }
}

impl BitAnd for PieceSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PieceSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for PieceSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
