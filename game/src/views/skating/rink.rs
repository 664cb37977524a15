//! The ice and the boards, in perspective.
//!
//! A metre is shorter the nearer its row is to the horizon. So the player's lane rushes by, while
//! the rivals in the far lanes stay in view for longer.

use dropfit_engine::{Canvas, Color, Context, Point, Rect, Sprite};

use crate::art;
use crate::rules::{FIELD, PLAYER, skating};
use crate::theme;
use crate::views::stage::Stage;

/// In the player's lane, which is where places are measured.
pub const UNITS_A_METRE: i32 = 24;
/// The distance that counts is that of the blade's tip, this many world units ahead of the anchor.
pub const BLADE_TIP: i32 = 48;
/// How many times as far away as the player the boards are.
const DEPTH: i32 = 3;
/// Where the ice begins, in percent of the ground. The player's lane is `DEPTH` times as far down.
const FAR_EDGE: i32 = 29;
/// Where the first lane begins, and the width of each, in percent of the ground.
const FAR_LINE: i32 = 36;
const LANE_WIDTH: i32 = 20;
/// A lane is painted as its line and then rows of streaks.
const ROWS_A_LANE: i32 = 4;
/// How far right of the player the lines across the ice meet, on top of the stage's slant, so
/// that skaters who are level don't hide each other. In world units.
const STAGGER: i32 = 64;
/// In world units.
const BOARDS_WIDTH: i32 = 240;
const LAP: i32 = skating::LAP * UNITS_A_METRE;

const LANE_LINE: Color = Color::rgb(0x2a_74c9);

pub struct Rink {
    /// Its camera moves with the boards.
    pub stage: Stage,
    /// The player's place, in world units from the start.
    pub focus: i32,
}

impl Rink {
    pub fn new(context: &Context, focus: i32) -> Self {
        Self { stage: Stage::new(context, focus / DEPTH), focus }
    }

    /// Where in row `y` the `place` along the track is.
    pub fn point(&self, place: i32, y: i32) -> Point {
        let stage = &self.stage;
        let near = stage.screen.px(place - self.focus - STAGGER);
        let ahead = near * (y - stage.horizon) / (stage.lane(PLAYER) - stage.horizon).max(1);
        stage.point(self.focus / DEPTH + STAGGER + BLADE_TIP, y).offset(ahead, 0)
    }

    /// The anchor for a sprite that lies on the ice and reaches `units` below `point`.
    pub fn below(&self, point: Point, units: i32) -> Point {
        point.offset(0, self.stage.screen.px(units))
    }

    /// Draws all that lies below the horizon and is flat.
    pub fn ice(&self, canvas: &mut Canvas) {
        let stage = &self.stage;
        let (screen, edge) = (&stage.screen, stage.ground(FAR_EDGE));
        self.sheet(canvas, Rect::new(0, edge, screen.width, screen.height - edge));
        canvas.rect(Rect::new(0, stage.horizon, screen.width, edge - stage.horizon), theme::SNOW);

        for row in 0..FIELD as i32 * ROWS_A_LANE + 1 {
            let percent = FAR_LINE + row * LANE_WIDTH / ROWS_A_LANE;
            let stripe = Rect::new(0, stage.ground(percent), screen.width, screen.size(2));
            if row % ROWS_A_LANE == 0 {
                canvas.rect(stripe, LANE_LINE);
                continue;
            }
            // Each row's own spacing gives it its own streaks.
            let shift = self.focus * percent / (DEPTH * FAR_EDGE);
            stage.scatter(shift, percent..6 * percent, &mut |x, _| {
                canvas.rect(Rect { x, width: screen.px(percent * 2 / 3), ..stripe }, Color::WHITE);
            });
        }
    }

    #[cfg(not(feature = "tricks"))]
    fn sheet(&self, canvas: &mut Canvas, area: Rect) {
        canvas.rect(area, Color::rgb(0x99_ddff));
    }

    /// Polished ice, which mirrors the sky and the boards.
    #[cfg(feature = "tricks")]
    fn sheet(&self, canvas: &mut Canvas, area: Rect) {
        use art::skating::tricks::{BOARDS_REFLECTION, GLEAM};

        canvas.gradient(area, Color::rgb(0xcc_f2ff), Color::rgb(0x55_bbee));
        let edge = Point::new(self.stage.screen.px(-self.stage.camera / 4), area.y);
        canvas.tile(GLEAM, self.below(edge, 130));
        self.along_boards(canvas, BOARDS_REFLECTION, self.below(edge, 20).y);
    }

    /// Draws all that stands around the ice, and the line.
    pub fn surroundings(&self, canvas: &mut Canvas) {
        let edge = self.stage.ground(FAR_EDGE);
        super::stadium::draw(canvas, &self.stage, edge);
        #[cfg(feature = "signposts")]
        self.along_boards(canvas, art::skating::BOARDS, edge);
        #[cfg(feature = "flags")]
        self.cones(canvas);
        self.line(canvas, edge);
    }

    fn along_boards(&self, canvas: &mut Canvas, sprite: Sprite, y: i32) {
        self.stage.scatter(self.stage.camera, BOARDS_WIDTH..BOARDS_WIDTH, &mut |x, _| {
            canvas.sprite(sprite, Point::new(x, y));
        });
    }

    /// Draws the markers along the inside of the track.
    #[cfg(feature = "flags")]
    fn cones(&self, canvas: &mut Canvas) {
        const SPACING: i32 = 10 * UNITS_A_METRE;
        const IN_VIEW: i32 = 5;
        let y = self.stage.ground(FAR_LINE + LANE_WIDTH * FIELD as i32);
        for cone in -IN_VIEW..=IN_VIEW {
            let place = (self.focus / SPACING + cone) * SPACING + SPACING / 2;
            canvas.sprite(art::skating::flags::CONE, self.below(self.point(place, y), 4));
        }
    }

    /// Draws the chequered line where the nearest lap starts or ends, from row `top` down.
    fn line(&self, canvas: &mut Canvas, top: i32) {
        let screen = &self.stage.screen;
        let place = (self.focus + LAP / 2) / LAP * LAP;
        let side = screen.size(12);
        for y in top..screen.height {
            let left = self.point(place, y).x;
            canvas.rect(Rect::new(left, y, 2 * side, 1), Color::WHITE);
            canvas.rect(Rect::new(left + (y - top) / side % 2 * side, y, side, 1), theme::INK);
        }
        #[cfg(feature = "signposts")]
        canvas.sprite(art::race::GATE, self.point(place, top).offset(side, 0));
    }
}
