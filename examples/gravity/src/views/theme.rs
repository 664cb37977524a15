//! The colours and the art of the three settings.

use dropfit_engine::{Color, Group, Sprite};

use crate::art::{frost, garden, orbit};
use crate::levels::PER_SETTING;

pub const INK: Color = Color::rgb(0x24_1638);
pub const PAPER: Color = Color::rgb(0xff_f6e4);
pub const GOLD: Color = Color::rgb(0xff_d23c);
pub const PLUM: Color = Color::rgb(0xff_4f86);
pub const MUTED: Color = Color::rgb(0x5b_5486);

/// How a setting looks.
pub struct Theme {
    pub name: &'static str,
    pub group: Group,
    pub beam: Sprite,
    /// At the top and at the horizon.
    pub sky: [Color; 2],
    /// Behind a level's pieces.
    pub board: Color,
    /// The board's frame, and what is lit in the menus.
    pub trim: Color,
    #[cfg(feature = "scenery")]
    pub scenery: Scenery,
}

#[cfg(feature = "scenery")]
pub struct Scenery {
    pub sun: Sprite,
    pub sky: Sprite,
    pub land: Sprite,
    /// What stands on either side of the board.
    pub models: [Sprite; 2],
}

/// Each setting's folder has the same three drawings, and two models of its own.
#[cfg(feature = "scenery")]
macro_rules! scenery {
    ($setting:ident, $first:ident, $second:ident) => {{
        use $setting::scenery::*;
        Scenery { sun: SUN, sky: SKY, land: LAND, models: [$first, $second] }
    }};
}

static THEMES: [Theme; 3] = [
    Theme {
        name: "THE ORCHARD",
        group: garden::GROUP,
        beam: garden::BEAM,
        sky: [Color::rgb(0x3c_a4f0), Color::rgb(0xe4_f8f0)],
        board: Color::rgb(0x14_4a50),
        trim: Color::rgb(0xf0_c47c),
        #[cfg(feature = "scenery")]
        scenery: scenery!(garden, TREE, MILL),
    },
    Theme {
        name: "THE GLACIER",
        group: frost::GROUP,
        beam: frost::BEAM,
        sky: [Color::rgb(0x0e_1448), Color::rgb(0x5c_8cdc)],
        board: Color::rgb(0x11_2250),
        trim: Color::rgb(0xb8_e6ff),
        #[cfg(feature = "scenery")]
        scenery: scenery!(frost, PINE, CRYSTAL),
    },
    Theme {
        name: "THE STATION",
        group: orbit::GROUP,
        beam: orbit::BEAM,
        sky: [Color::rgb(0x0c_0828), Color::rgb(0x64_2480)],
        board: Color::rgb(0x22_1448),
        trim: Color::rgb(0x4f_f0d8),
        #[cfg(feature = "scenery")]
        scenery: scenery!(orbit, DOME, ROCKET),
    },
];

impl Theme {
    pub fn of(level: usize) -> &'static Self {
        &THEMES[level / PER_SETTING % THEMES.len()]
    }
}
