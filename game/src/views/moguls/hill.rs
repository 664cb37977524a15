//! The hillside: a level start, an even slope and a level finish, and where they are on the screen.
//!
//! A spot on it is a place along the course and a depth behind the player's lane, in world units.

use dropfit_engine::{Canvas, Color, Context, Point, Rect, Sprite};

use super::course::{LANE, LENGTH};
use crate::theme;
use crate::views::scenery;
use crate::views::stage::Stage;

/// The slope falls by one in this many, which is 14°. The art on it is skewed to match.
const RUN: i32 = 4;
/// The depths of the course's far side, and of the skyline.
pub const FAR_SIDE: i32 = LANE * 3 / 2;
pub const RIDGE: i32 = FAR_SIDE + 36;
/// How far the mountains' foot is above the player, and how far ahead of them the camera looks.
const HORIZON: i32 = 136;
const LEAD: i32 = 40;
/// The least room between the player's skis and the top of the screen.
const HEADROOM: i32 = 172;
/// How far beyond the screen's edges a thing can stand and still be seen, in pixels.
const MARGIN: i32 = 200;

/// The valley's floor goes on from the foot of the mountains.
const VALLEY: Color = if cfg!(feature = "mountains") { PISTE } else { theme::SHADE };
const PISTE: Color = Color::rgb(0xe0_effc);

pub struct Hill {
    pub stage: Stage,
    /// The row of the start, which is soon far above the screen.
    top: i32,
}

impl Hill {
    /// A view that follows the place `focus` down the slope. On a screen too flat for a leap, it
    /// also rises with a skier who is `height` above the slope.
    pub fn new(context: &Context, focus: i32, height: i32) -> Self {
        let screen = &context.screen;
        let eye = (screen.height * 13 / 16).max(screen.px(height + HEADROOM));
        let mut hill = Self { stage: Stage::new(context, focus + LEAD), top: 0 };
        hill.top = eye - hill.above(focus, 0, 0).y;
        hill.stage.horizon = eye - screen.px(HORIZON);
        hill
    }

    /// The point that is `height` above a spot. The course is seen at a slant, so that skiers who
    /// are level don't hide each other.
    pub fn above(&self, place: i32, depth: i32, height: i32) -> Point {
        let Stage { screen, camera, .. } = &self.stage;
        let fallen = place.clamp(0, LENGTH) / RUN;
        let x = screen.px(place + depth * 3 / 4) - screen.px(*camera);
        Point::new(x, self.top + screen.px(fallen - depth - height))
    }

    /// Draws `sprite` with its foot `sunk` below a spot. Most of the course is out of sight, so
    /// callers can go through all of it and leave the choice to this.
    pub fn put(&self, canvas: &mut Canvas, sprite: Sprite, place: i32, depth: i32, sunk: i32) {
        let foot = self.above(place, depth, -sunk);
        if (-MARGIN..self.stage.screen.width + MARGIN).contains(&foot.x) {
            canvas.sprite(sprite, foot);
        }
    }

    /// Draws the sky, the valley and the bare hillside, covering the whole frame.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Stage { screen, horizon, .. } = self.stage;
        scenery::distance(canvas, &self.stage);
        canvas.rect(Rect::new(0, horizon, screen.width, screen.height), VALLEY);
        for y in 0..screen.height {
            canvas.rect(Rect::new(0, y, self.crossing(RIDGE, y), 1), PISTE);
        }
    }

    /// Paints the snow between two depths, all the way down the hill.
    #[cfg(feature = "flags")]
    pub fn stripe(&self, canvas: &mut Canvas, depths: core::ops::Range<i32>, color: Color) {
        for y in 0..self.stage.screen.height {
            let [left, right] = [depths.start, depths.end].map(|depth| self.crossing(depth, y));
            canvas.rect(Rect::new(left, y, right - left, 1), color);
        }
    }

    /// The column where row `y` passes `depth`. All that is left of it is nearer.
    fn crossing(&self, depth: i32, y: i32) -> i32 {
        let [start, finish] = [self.above(0, depth, 0), self.above(LENGTH, depth, 0)];
        match y {
            _ if y < start.y => 0,
            _ if y < finish.y => start.x + (y - start.y) * RUN,
            _ => self.stage.screen.width,
        }
    }
}
