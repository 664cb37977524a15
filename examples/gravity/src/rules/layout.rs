//! The part of a level that never changes.

use core::ops::Range;

use dropfit_engine::{Fixed, Sprite, Vector};

use super::{Law, PieceSet, Shape};

/// A [`PieceSet`] holds no more. The room's four sides count too.
const MAX_PIECES: usize = 64;
/// The plum, and up to five crates and moving walls.
pub(super) const MAX_BODIES: usize = 6;
/// Buttons, walls and teleporters are joined by a number below this.
pub(super) const LINKS: usize = 3;
const KINDS: usize = Kind::Exit as usize + 1;
/// The level is cut into so many bands each way. The last takes in all that lies beyond it.
const BANDS: usize = 16;
const BAND_WIDTH: i32 = 32;

/// What a piece does. The solid kinds come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Slows what rolls on it.
    #[default]
    Stone,
    /// Does not.
    Ice,
    /// Throws what lands on its top.
    Spring,
    /// Moves while a button of its link is down, or to and fro if it has a period.
    Wall,
    /// Falls as the plum does, and is not hurt by spikes.
    Crate,
    /// The ball.
    Plum,
    /// Burst the plum.
    Spikes,
    /// Stays down once the plum or a crate has touched it.
    Button,
    /// A button that is down only while it is touched.
    Pedal,
    /// Sends the plum to the other one of its link, at the speed that it had.
    Teleporter,
    /// Is there to be collected.
    Star,
    /// Ends the level.
    Exit,
    /// Does nothing, so a device may go without it.
    Decoration,
}

/// An object of a level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piece {
    /// What it does.
    pub kind: Kind,
    /// The middle of its shape, at the start.
    pub at: Vector,
    /// Its outline.
    pub shape: Shape,
    /// What it is joined to.
    pub link: usize,
    /// From where a wall starts to where it ends.
    pub travel: Vector,
    /// The steps in which a wall goes there and back, or 0 if it waits for a button.
    pub period: i32,
    /// Its place among the world's bodies, if it moves. [`Layout::add`] sets it.
    pub body: Option<usize>,
    /// For the view: its picture, and how far that lies above the middle of its shape.
    pub look: Option<(Sprite, Fixed)>,
}

/// A level's law and its pieces.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Its kind of gravity.
    pub law: Law,
    /// Its middle, which is also half its size.
    pub middle: Vector,
    pieces: [Piece; MAX_PIECES],
    piece_count: usize,
    kinds: [PieceSet; KINDS],
    solids: PieceSet,
    /// For each band, the pieces that reach into it. Those that move are in all.
    columns: [PieceSet; BANDS],
    rows: [PieceSet; BANDS],
    body_count: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            law: Law::default(),
            middle: Vector::default(),
            pieces: [Piece::default(); _],
            piece_count: 0,
            kinds: [PieceSet::EMPTY; _],
            solids: PieceSet::EMPTY,
            columns: [PieceSet::EMPTY; _],
            rows: [PieceSet::EMPTY; _],
            body_count: 0,
        }
    }
}

impl Layout {
    /// Makes it an empty room of this size. That is done in place, to spare a handset's stack.
    pub fn clear(&mut self, law: Law, width: i32, height: i32) {
        let middle = Vector::int(width / 2, height / 2);
        (self.law, self.middle) = (law, middle);
        // The first body is kept for the plum.
        (self.piece_count, self.body_count) = (0, 1);
        (self.kinds, self.solids) = ([PieceSet::EMPTY; _], PieceSet::EMPTY);
        (self.columns, self.rows) = ([PieceSet::EMPTY; _], [PieceSet::EMPTY; _]);
        let shape = Shape::new(middle, Fixed::ZERO, 0);
        for (x, y) in [(-width, 0), (width, 0), (0, -height), (0, height)] {
            self.add(Piece { at: middle + Vector::int(x, y), shape, ..Piece::default() });
        }
    }

    /// Adds a piece, and returns whether there was room for it.
    pub fn add(&mut self, mut piece: Piece) -> bool {
        let is_new_body = matches!(piece.kind, Kind::Crate | Kind::Wall);
        let Some(slot) = self.pieces.get_mut(self.piece_count) else { return false };
        if piece.link >= LINKS || is_new_body && self.body_count == MAX_BODIES {
            return false;
        }
        piece.body = match piece.kind {
            Kind::Plum => Some(0),
            _ => is_new_body.then_some(self.body_count),
        };
        *slot = piece;
        if piece.kind != Kind::Decoration {
            self.file(self.piece_count, &piece);
        }
        self.piece_count += 1;
        self.body_count += usize::from(is_new_body);
        true
    }

    /// In the order in which they were added.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.piece_count]
    }

    #[inline(always)]
    pub(super) fn piece(&self, index: usize) -> &Piece {
        &self.pieces[index]
    }

    #[inline(always)]
    pub(super) fn all(&self, kind: Kind) -> PieceSet {
        self.kinds[kind as usize]
    }

    pub(super) fn solids(&self) -> PieceSet {
        self.solids
    }

    /// The plum and the crates.
    pub(super) fn fallers(&self) -> PieceSet {
        self.all(Kind::Plum) | self.all(Kind::Crate)
    }

    /// Those that `piece` may touch when it is `at` this place, and a few more.
    #[inline(never)]
    pub(super) fn around(&self, piece: &Piece, at: Vector) -> PieceSet {
        let within = |sets: &[PieceSet; BANDS], middle, reach| {
            sets[bands(middle, reach)].iter().fold(PieceSet::EMPTY, |all, &set| all | set)
        };
        let reach = piece.shape.extent;
        within(&self.columns, at.x, reach.x) & within(&self.rows, at.y, reach.y)
    }

    /// Puts a new piece into its sets.
    fn file(&mut self, index: usize, piece: &Piece) {
        self.kinds[piece.kind as usize].insert(index);
        if piece.kind <= Kind::Plum {
            self.solids.insert(index);
        }
        let (at, reach) = (piece.at, piece.shape.extent);
        for (sets, middle, reach) in
            [(&mut self.columns, at.x, reach.x), (&mut self.rows, at.y, reach.y)]
        {
            let reached = if piece.body.is_some() { 0..BANDS } else { bands(middle, reach) };
            sets[reached].iter_mut().for_each(|set| set.insert(index));
        }
    }
}

#[inline(always)]
fn bands(middle: Fixed, reach: Fixed) -> Range<usize> {
    let band = |place: Fixed| (place.floor() / BAND_WIDTH).clamp(0, BANDS as i32 - 1) as usize;
    band(middle - reach)..band(middle + reach) + 1
}
