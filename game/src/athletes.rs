//! Who competes, and how they look.

use dropfit_engine::{Color, Sprite};

use crate::art::athletes as art;
use crate::theme;

/// How many take part in an event.
pub const FIELD: usize = 3;

/// The player's place in [`ATHLETES`], and in every other list of the field.
pub const PLAYER: usize = 0;

pub struct Athlete {
    pub name: &'static str,
    pub color: Color,
    pub stride: Sprite,
    #[cfg(feature = "portraits")]
    pub portrait: Sprite,
}

pub static ATHLETES: [Athlete; FIELD] = [
    Athlete {
        name: "YOU",
        color: theme::RED,
        stride: art::player::STRIDE,
        #[cfg(feature = "portraits")]
        portrait: art::portraits::PLAYER,
    },
    Athlete {
        name: "INGA",
        color: theme::GREEN,
        stride: art::rival_a::STRIDE,
        #[cfg(feature = "portraits")]
        portrait: art::portraits::RIVAL_A,
    },
    Athlete {
        name: "OTTO",
        color: theme::PURPLE,
        stride: art::rival_b::STRIDE,
        #[cfg(feature = "portraits")]
        portrait: art::portraits::RIVAL_B,
    },
];
