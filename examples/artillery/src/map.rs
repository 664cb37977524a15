//! The maps, and the bitmap that shows the ground of one.
//!
//! The picture is laid over the background once. After that, only the cells that the rules change
//! are painted again.

use dropfit_engine::{Canvas, Color, Context, Point, Rect};

use crate::art;
use crate::rules::{Event, Look};

/// The world units in a cell of the mask.
pub const CELL: i32 = 2;

const _: () = assert!(
    art::PICTURES.len() == Map::COUNT && art::BACKGROUNDS.len() == Map::COUNT,
    "each map's folder needs a mask, a picture and a background"
);

/// One of the folders `assets-src/map-*`, by its place among them.
#[derive(Clone, Copy)]
pub struct Map(pub usize);

impl Map {
    pub const COUNT: usize = art::MASKS.len();

    pub fn mask<'a>(self, context: &Context<'a>) -> &'a [u8] {
        context.resources.data(art::MASKS[self.0].1).unwrap_or_default()
    }

    /// Paints the whole map, unharmed.
    pub(crate) fn paint(self, context: &mut Context) {
        let (group, picture) = art::PICTURES[self.0];
        context.resources.load(group);
        context.paint(context.bitmap_bounds(), |canvas| {
            self.background(canvas, Point::default());
            canvas.sprite(picture, Point::default());
        });
    }

    /// Shows the change, if `event` is one of the ground.
    pub(crate) fn repaint(self, context: &mut Context, event: &Event) {
        let Event::Ground { ref columns, y, look } = *event else { return };
        let px = |cells: i32| context.screen.px(cells * CELL);
        let (left, top) = (px(columns.start), px(y));
        let area = Rect::new(left, top, px(columns.end) - left, px(y + 1) - top);
        // On a small screen, some cells fall between two pixels.
        if area.width > 0 && area.height > 0 {
            context.paint(area, |canvas| match color(look, y) {
                Some(color) => canvas.rect(Rect { x: 0, y: 0, ..area }, color),
                None => self.background(canvas, Point::new(-left, -top)),
            });
        }
    }

    fn background(self, canvas: &mut Canvas, corner: Point) {
        canvas.tile(art::BACKGROUNDS[self.0].1, corner);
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
