//! The slope seen from the front and above: where a place on it is on this screen.
//!
//! Places are in metres, as in the rules. Each axis has its own scale, so that a flat screen shows
//! as much of the way ahead as any other, and a narrow one both banks.

use dropfit_engine::{Context, Fixed, Point};

use crate::rules::Event;
use crate::rules::snowboard::middle;
use crate::views::stage::Stage;

/// The distance of the finish line.
pub const FINISH: Fixed = Fixed::int(Event::Snowboard.length());

/// The metres that every screen shows across, and ahead of the player: a second at top speed.
const SPAN: i32 = 16;
/// The most world units that a metre takes, across and down the screen.
const WIDEST_METRE: i32 = 38;
const LONGEST_METRE: i32 = 26;
/// The world units above the player's board that they, their pointer and the status bar need.
const HEADROOM: i32 = 168;
/// How far behind the riders the camera starts, which leaves the countdown room above them.
const START_LAG: Fixed = Fixed::int(7);
/// The camera stops here, and the riders come to rest below the finish arch and the call.
const LAST_PLACE: Fixed = Fixed::int(Event::Snowboard.length() - 4);
/// The distance at which the slope meets the sky.
const SUMMIT: Fixed = Fixed::int(-5);
/// The camera follows the middle of the course this far ahead of the player.
const LEAD: Fixed = Fixed::int(4);

pub struct Slope {
    /// For the sky and the snowfall. Its horizon is the summit, which soon leaves the screen.
    pub stage: Stage,
    /// Where the middle of the start line is.
    origin: Point,
    /// The pixels that [`SPAN`] takes on each axis.
    span: Point,
}

impl Slope {
    /// The view of a player at `distance`. It catches up after the start, and stops at the finish.
    pub fn new(context: &Context, distance: Fixed) -> Self {
        let screen = context.screen;
        let eye = screen.px(HEADROOM).max(screen.height / 4).min(screen.height * 3 / 5);
        let span = Point::new(
            screen.width.min(screen.px(SPAN * WIDEST_METRE)),
            (screen.height - eye).min(screen.px(SPAN * LONGEST_METRE)),
        );
        let down = distance.min(distance * 3 / 2 - START_LAG).min(LAST_PLACE);
        let across = middle(down + LEAD);

        let stage = Stage { screen, camera: 0, millis: context.clock.millis(), horizon: 0 };
        let mut slope = Self { stage, origin: Point::new(screen.width / 2, eye), span };
        slope.origin = slope.point(-down, -across);
        if cfg!(feature = "mountains") {
            slope.stage.horizon = slope.point(SUMMIT, Fixed::ZERO).y;
        }
        slope
    }

    /// Where a place is on the screen.
    pub fn point(&self, distance: Fixed, across: Fixed) -> Point {
        self.origin.offset((across / SPAN).of(self.span.x), (distance / SPAN).of(self.span.y))
    }

    /// Where the place is that lies `offset` to the right of the course's middle.
    pub fn beside(&self, distance: Fixed, offset: Fixed) -> Point {
        self.point(distance, middle(distance) + offset)
    }

    /// The column of a place `across`, with its fraction.
    #[cfg(feature = "shadows")]
    pub fn column(&self, across: Fixed) -> Fixed {
        Fixed::int(self.origin.x) + across / SPAN * self.span.x
    }

    /// The distance that row `y` shows.
    pub fn distance(&self, y: i32) -> Fixed {
        Fixed::ratio((y - self.origin.y) * SPAN, self.span.y)
    }
}
