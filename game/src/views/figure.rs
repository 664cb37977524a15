//! An athlete on the screen. One drawing serves all six, dyed in each one's colour.

use dropfit_engine::{Color, DrawList, Fixed, Point, Sprite};

use crate::athletes::{self, ROSTER};
use crate::rules::{Race, Racer, State};

/// A frame of a cycle, counted in half frames: `cycle!(athletes, STRIDE, count)`. The odd ones are
/// in the folder's `tweens`, and without those each key frame shows twice as long.
macro_rules! cycle {
    ($($folder:ident)::+, $name:ident, $half_frames:expr) => {{
        let half_frames: i32 = $half_frames;
        let sprite = $crate::art::$($folder)::+::$name;
        #[cfg(feature = "tweens")]
        let sprite = if half_frames & 1 == 0 { sprite } else { $crate::art::$($folder)::+::tweens::$name };
        sprite.frame(half_frames >> 1)
    }};
}
pub(crate) use cycle;

/// The colour of the racer at `index` in the field.
pub fn suit(race: &Race, index: usize) -> Color {
    ROSTER[athletes::in_field(race.setup.athlete, index)].suit
}

/// The time of each frame of a cheer.
pub const HOP_MILLIS: i32 = 250;

/// The pose of one who has finished, once they are slower than `speed`.
pub fn cheer(racer: &Racer, speed: i32, millis: i32) -> Option<Sprite> {
    #[cfg(feature = "podium")]
    if racer.state == State::Finished && racer.speed < Fixed::int(speed) {
        return Some(crate::art::athletes::CHEER.frame(millis / HOP_MILLIS));
    }
    None
}

/// Adds a shadow on the ground at `feet`, behind all else in the list.
pub fn shadow(list: &mut DrawList, feet: Point) {
    #[cfg(feature = "shadows")]
    list.add(i32::MIN, crate::art::athletes::SHADOW, feet);
}

/// Adds a puff of snow, thrown to the left unless it is `mirrored`.
pub fn spray(list: &mut DrawList, at: Point, millis: i32, mirrored: bool) {
    #[cfg(feature = "spray")]
    list.add(at.y, crate::art::athletes::SPRAY.frame(millis / 80).mirrored(mirrored), at);
}
