//! How a picture is changed for a model's view or for a level, since the engine turns and scales
//! nothing.

use std::fmt::{self, Display};

use super::source::Source;

/// A piece is mirrored, then scaled, and then turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    pub piece: Piece,
    pub is_mirrored: bool,
    /// Of its width and of its height.
    pub percent: [u32; 2],
    /// In degrees clockwise. A model turns about its upright axis.
    pub turn: u32,
    /// In percent.
    pub opacity: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    Whole,
    /// One frame of an animation, or one cell of a sheet.
    Frame(u32),
    /// A box of a Tiled tileset's image, whose anchor is its centre.
    Tile {
        corner: [u32; 2],
        size: [u32; 2],
        clear_color: Option<[u8; 3]>,
    },
}

/// What sets a source apart from the others that are made from its file.
#[derive(Clone, Debug)]
pub struct Posed {
    pub stem: String,
    pub pose: Pose,
    /// Whether only a level refers to it. Code has a name for a model's own views.
    pub is_for_level: bool,
}

impl Pose {
    pub const AS_DRAWN: Self =
        Self { piece: Piece::Whole, is_mirrored: false, percent: [100; 2], turn: 0, opacity: 100 };

    /// The `size` of its piece, once that is scaled.
    pub fn scaled(self, size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            (size[axis].saturating_mul(self.percent[axis]).saturating_add(50) / 100).max(1)
        })
    }

    /// Where a point of the piece comes to, both measured from the point that stays.
    pub fn moved(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [across, down] = self.percent.map(|it| f64::from(it) / 100.0);
        turned([if self.is_mirrored { -x } else { x } * across, y * down], self.turn.into())
    }
}

/// Clockwise, where `y` grows downwards. It is exact for quarter turns, and the same on any machine.
pub fn turned([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    let [sine, cosine] = [sine, cosine].map(|it| (it * 1e12).round() / 1e12);
    [x * cosine - y * sine, x * sine + y * cosine]
}

/// The end of a file's name, such as `-s150-t45`.
impl Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.piece {
            Piece::Whole if *self == Self::AS_DRAWN => write!(f, "-alone")?,
            Piece::Whole => {}
            Piece::Frame(number) => write!(f, "-f{number}")?,
            Piece::Tile { corner: [x, y], size: [width, height], clear_color } => {
                write!(f, "-at{x}x{y}-{width}x{height}")?;
                clear_color.iter().flatten().try_for_each(|it| write!(f, "-{it}"))?;
            }
        }
        if self.is_mirrored {
            write!(f, "-m")?;
        }
        if self.opacity < 100 {
            write!(f, "-o{}", self.opacity)?;
        }
        match self.percent {
            [100, 100] => {}
            [across, down] if across == down => write!(f, "-s{across}")?,
            [across, down] => write!(f, "-s{across}x{down}")?,
        }
        if self.turn == 0 { Ok(()) } else { write!(f, "-t{}", self.turn) }
    }
}

impl Source {
    pub fn pose(&self) -> Option<Pose> {
        self.posed.as_ref().map(|it| it.pose)
    }

    pub fn is_for_level(&self) -> bool {
        self.posed.as_ref().is_some_and(|it| it.is_for_level)
    }

    /// Whether it stands for its file, where other views and poses are made from that too.
    pub fn is_first_of_its_file(&self) -> bool {
        self.posed.as_ref().is_none_or(|it| !it.is_for_level && it.pose == Pose::AS_DRAWN)
    }

    /// Another source from the same file. It has the same path, and so the same rules and drops.
    pub(super) fn in_pose(&self, stem: String, pose: Pose, is_for_level: bool) -> Self {
        Self { posed: Some(Posed { stem, pose, is_for_level }), ..self.clone() }
    }
}
