//! Keeps the bitmap like the ground, by painting only the cells that the rules change.
//!
//! A crater is dozens of strokes, which a handset cannot paint in one step. They wait in a
//! queue instead, and are done by the time that the fireball over them has cleared.

use dropfit_engine::{Color, Context, Point, Rect};

use crate::map::{CELL, Map};
use crate::rules::{Change, Look};

const MOST_WAITING: usize = 256;
/// The strokes that are painted in one step.
const PACE: usize = 16;

/// A ring of strokes, the oldest first.
pub struct Painter {
    map: Map,
    strokes: [Change; MOST_WAITING],
    first: usize,
    count: usize,
}

impl Painter {
    pub const IDLE: Self = Self {
        map: Map(0),
        strokes: [const { Change { columns: 0..0, y: 0, look: Look::Air } }; MOST_WAITING],
        first: 0,
        count: 0,
    };

    /// Paints the whole of a map, unharmed.
    pub fn begin(&mut self, context: &mut Context, map: Map) {
        (self.map, self.count) = (map, 0);
        context.resources.load(map.group());
        context.paint(context.bitmap_bounds(), |canvas| {
            canvas.tile(map.background(), Point::default());
            canvas.sprite(map.picture(), Point::default());
        });
    }

    pub fn add(&mut self, context: &mut Context, change: Change) {
        if self.count == MOST_WAITING {
            self.paint_oldest(context);
        }
        self.strokes[(self.first + self.count) % MOST_WAITING] = change;
        self.count += 1;
    }

    pub fn step(&mut self, context: &mut Context) {
        (0..self.count.min(PACE)).for_each(|_| self.paint_oldest(context));
    }

    fn paint_oldest(&mut self, context: &mut Context) {
        let Change { columns, y, look } = self.strokes[self.first].clone();
        (self.first, self.count) = ((self.first + 1) % MOST_WAITING, self.count - 1);
        let px = |cells: i32| context.screen.px(cells * CELL);
        let (left, top) = (px(columns.start), px(y));
        let area = Rect::new(left, top, px(columns.end) - left, px(y + 1) - top);
        // On a small screen, some cells fall between two pixels.
        if area.width == 0 || area.height == 0 {
            return;
        }
        context.paint(area, |canvas| match color(look, y) {
            Some(color) => canvas.rect(Rect { x: 0, y: 0, ..area }, color),
            None => canvas.tile(self.map.background(), Point::new(-area.x, -area.y)),
        });
    }
}

/// New ground is laid in stripes, like the strata of the old.
fn color(look: Look, y: i32) -> Option<Color> {
    let stripes = match look {
        Look::Air => return None,
        Look::Scorched => [0x38_2230; 4],
        Look::Mound => [0x9a_5cb0, 0x9a_5cb0, 0x82_4a9c, 0x8e_53a6],
        Look::Lava => [0xff_5a26, 0xff_7a26, 0xff_a52e, 0xff_7a26],
        Look::Basalt => [0x4d_4458, 0x5a_5066, 0x4d_4458, 0x42_3a4e],
        Look::Plinth => [0x74_7a96, 0x64_6a86, 0x74_7a96, 0x64_6a86],
    };
    Some(Color::rgb(stripes[y as usize / 2 % stripes.len()]))
}
