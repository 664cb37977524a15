//! How good the rivals are. The player's own race is the same on all three, so records compare.

use super::FIELD;

/// A level of difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    /// The rivals are slow, and often err.
    Easy,
    /// They are beaten by one who makes few mistakes.
    #[default]
    Normal,
    /// They are quick, and hardly ever err.
    Hard,
}

impl Difficulty {
    /// From the easiest. Saves hold a position in this list.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The steps that each rival takes to react.
    pub(super) const fn rival_lags(self) -> [i32; FIELD - 1] {
        match self {
            Self::Easy => [20, 23],
            Self::Normal => [14, 17],
            Self::Hard => [9, 11],
        }
    }
}
