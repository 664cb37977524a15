//! Who competes. Their portraits and flags are frames, in the order of the roster.

use dropfit_engine::Color;

/// Each is from 1 to 3, and together they make 6 for all but the [`STAR`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skills {
    /// Stronger pushes.
    pub power: i32,
    /// Tighter turns on the board, and shorter falls.
    pub grip: i32,
    /// Quicker loading, and longer to aim.
    pub aim: i32,
}

pub struct Athlete {
    pub name: [u8; 4],
    pub suit: Color,
    pub skills: Skills,
}

/// The place in the roster of the one who has to be unlocked, and is never a rival.
pub const STAR: usize = 6;

pub static ROSTER: [Athlete; STAR + 1] = [
    athlete(b"MIKA", 0xe8_383d, [2, 2, 2]),
    athlete(b"INGA", 0x1f_ae6b, [2, 1, 3]),
    athlete(b"OTTO", 0x7b_4fd8, [3, 2, 1]),
    athlete(b"ZURI", 0xff_8a1e, [2, 3, 1]),
    athlete(b"RAVI", 0x1f_7be8, [3, 1, 2]),
    athlete(b"YUKI", 0xf2_5fb0, [1, 2, 3]),
    athlete(b"NOVA", 0x12_a8b8, [3, 3, 3]),
];

const fn athlete(name: &[u8; 4], suit: u32, [power, grip, aim]: [i32; 3]) -> Athlete {
    Athlete { name: *name, suit: Color::rgb(suit), skills: Skills { power, grip, aim } }
}

/// The place in the roster of the field's `index`. The rivals are the two after the `player`.
pub fn in_field(player: usize, index: usize) -> usize {
    if index == 0 { player } else { (player + index) % STAR }
}
