//! The side view of a ski track: where things go on this screen, and the skiers on it.
//!
//! Places along the track are in world units. Heights are shares of the screen, so that a tall one
//! shows more sky and snow, and a flat one packs the lanes closer.

use core::ops::Range;

use dropfit_engine::{Context, DrawList, Fixed, Point, Rng, Screen, Sprite};

use super::figure;
use crate::rules::FIELD;

/// How far beyond the screen's edges a thing can stand and still be seen, in world units.
const MARGIN: i32 = 120;

/// The column that the camera keeps the player in, and the row of the horizon.
pub fn eye(screen: &Screen) -> Point {
    screen.at(Fixed::percent(-18), Fixed::percent(-8))
}

pub struct Stage {
    pub screen: Screen,
    /// The place on the track that is at the screen's left edge.
    pub camera: i32,
    /// The time for animation.
    pub millis: i32,
    /// The row where the snow meets the sky.
    pub horizon: i32,
}

impl Stage {
    /// A view that keeps the place `focus` a little left of the centre.
    pub fn new(context: &Context, focus: i32) -> Self {
        let screen = context.screen;
        let eye = eye(&screen);
        let camera = focus - eye.x * 1000 / screen.size(1000);
        Self { screen, camera, millis: context.clock.millis(), horizon: eye.y }
    }

    /// The row that lies `percent` of the way from the horizon to the bottom of the screen.
    pub fn ground(&self, percent: i32) -> i32 {
        self.horizon + (self.screen.height - self.horizon) * percent / 100
    }

    /// The row that the skis run on in `lane`. Lane 0 is the nearest.
    pub fn lane(&self, lane: usize) -> i32 {
        self.ground(46 + 20 * (FIELD - 1 - lane) as i32)
    }

    /// Where a place on the track is in row `y`. The track is seen at a slant, so that skiers who
    /// are level don't hide each other.
    pub fn point(&self, place: i32, y: i32) -> Point {
        let slant = (self.lane(0) - y) * 3 / 4;
        Point::new(self.screen.px(place) - self.screen.px(self.camera) + slant, y)
    }

    /// Calls `draw` with the column of each visible thing in an endless row, and a generator that
    /// is the same whenever that thing is seen. The row has moved left by `shift`, and its things
    /// are a random one of `spacing` apart.
    pub fn scatter(&self, shift: i32, spacing: Range<i32>, draw: &mut dyn FnMut(i32, &mut Rng)) {
        let (slot_width, play) = ((spacing.start + spacing.end) / 2, spacing.len() as i32 / 2);
        for slot in (shift - MARGIN - play).div_euclid(slot_width).. {
            let mut rng = Rng::new((slot ^ slot_width << 20) as u32);
            let place = slot * slot_width + rng.range(0..play + 1);
            let column = self.screen.px(place) - self.screen.px(shift);
            if column > self.screen.width + self.screen.px(MARGIN) {
                break;
            }
            draw(column, &mut rng);
        }
    }

    /// Adds a skier to `list`, at `place` in `lane`. One who is `fast` throws up snow.
    pub fn skier(&self, list: &mut DrawList, pose: Sprite, lane: usize, place: i32, fast: bool) {
        let feet = self.point(place, self.lane(lane));
        figure::shadow(list, feet);
        list.add(feet.y, pose, feet);
        if fast {
            figure::spray(
                list,
                feet.offset(self.screen.px(-76), 0),
                self.millis + 80 * lane as i32,
                false,
            );
        }
    }
}
