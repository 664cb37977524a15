//! The course itself: its snow, its banks, and what marks it out.

use dropfit_engine::{Color, DrawList, Fixed};

#[cfg(feature = "shadows")]
pub use super::shaded::paint;
use super::slope::{FINISH, Slope};
use crate::rules::snowboard::HALF_WIDTH;
use crate::{art, theme};

pub const GROOMED: [Color; 2] = [Color::WHITE, Color::rgb(0xe6_f4ff)];
pub const DYE: Color = Color::rgb(0x1f_7be8);
pub const POWDER: Color = Color::rgb(0xd9_eafb);

/// From the middle of the course to the foot of a bank, in centimetres.
pub const FOOT: i32 = HALF_WIDTH.of(100);
/// From the middle of the course to the top of a bank.
pub const CREST: Fixed = Fixed::percent(FOOT + 116);

/// The metres from one band of the groomed snow to the next.
pub const BAND: i32 = 3;
/// The gates after the start, the finish being the last.
const GATES: i32 = 40;

/// Paints the ground below the summit as plain strips, from the sides inwards.
#[cfg(not(feature = "shadows"))]
pub fn paint(canvas: &mut dropfit_engine::Canvas, slope: &Slope) {
    const BANK: Color = Color::rgb(0xa4_ccf6);

    for y in slope.stage.horizon.max(0)..slope.stage.screen.height {
        let distance = slope.distance(y);
        let (middle, metres) = (crate::rules::snowboard::middle(distance), distance.of(1));
        let snow = if metres % FINISH.of(1) == 0 {
            theme::RED
        } else {
            GROOMED[(metres / BAND) as usize % 2]
        };
        let [mut left, mut right] = [0, slope.stage.screen.width];
        for &(reach, color) in &[
            (CREST, POWDER),
            (Fixed::percent(FOOT + 36), BANK),
            (HALF_WIDTH, DYE),
            (Fixed::ZERO, snow),
        ] {
            let inner =
                [slope.point(distance, middle - reach).x, slope.point(distance, middle + reach).x];
            canvas.rect(dropfit_engine::Rect::new(left, y, inner[0] - left, 1), color);
            canvas.rect(dropfit_engine::Rect::new(inner[1], y, right - inner[1], 1), color);
            [left, right] = inner;
        }
    }
}

/// Adds the gates: a red flag on one bank and a blue one on the other, or posts at the two lines.
#[cfg(feature = "signposts")]
pub fn gates(list: &mut DrawList, slope: &Slope) {
    let screen = &slope.stage.screen;
    for gate in 0..GATES + 1 {
        let is_line = gate % GATES == 0;
        for (offset, color) in [(-CREST, DYE), (CREST, theme::RED)] {
            let foot = slope.beside(FINISH / GATES * gate, offset);
            let is_seen = (0..2 * screen.height).contains(&foot.y);
            if is_seen && !(is_line && cfg!(feature = "cabins")) {
                let sprite = if is_line { art::race::GATE } else { art::snowboard::FLAG };
                list.add(foot.y, sprite.dyed(color).mirrored(color == DYE), foot);
            }
        }
    }
}

/// Adds the start gate, whose lamps follow the countdown, and the finish arch.
#[cfg(feature = "cabins")]
pub fn arches(list: &mut DrawList, slope: &Slope, race: &crate::rules::Race) {
    use art::snowboard::cabins::{ARCH, LAMP, START};
    /// In world units: up from the gate's foot, and from one lamp to the next.
    const LAMP_HEIGHT: i32 = 194;
    const LAMP_SPACING: i32 = 34;

    let screen = &slope.stage.screen;
    let [start, finish] = [-Fixed::ONE, FINISH].map(|line| slope.beside(line, Fixed::ZERO));
    list.add(finish.y, ARCH, finish);
    list.add(start.y, START, start);
    let second = race.steps.div_euclid(dropfit_engine::STEPS_PER_SECOND);
    for lamp in 0..(second + 4).min(3) {
        let at = start.offset(screen.px((lamp - 1) * LAMP_SPACING), -screen.px(LAMP_HEIGHT));
        list.add(start.y, LAMP.dyed(if second < 0 { theme::RED } else { theme::GREEN }), at);
    }
}
