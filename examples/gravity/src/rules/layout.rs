//! The part of a level that never changes.

use dropfit_engine::{Fixed, Sprite};

use super::{Law, Shape, Vector};

const MAX_PIECES: usize = 48;
/// The plum, and up to five crates and moving walls.
pub(super) const MAX_BODIES: usize = 6;
/// Buttons, walls and teleporters are joined by a number below this.
pub(super) const LINKS: usize = 3;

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
}

impl Kind {
    pub(super) fn is_solid(self) -> bool {
        self <= Self::Plum
    }

    pub(super) fn falls(self) -> bool {
        matches!(self, Self::Crate | Self::Plum)
    }
}

/// An object that takes part in the rules.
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
    body_count: usize,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            law: Law::default(),
            middle: Vector::default(),
            pieces: [Piece::default(); _],
            piece_count: 0,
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
        self.piece_count += 1;
        self.body_count += usize::from(is_new_body);
        true
    }

    /// In the order in which they were added.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.piece_count]
    }
}
