//! The tag that stands in for a rival who has left the screen.

use dropfit_engine::{Canvas, Color, Label, Point, Rect};

use crate::theme;
use crate::views::stage::Stage;

/// How far past the screen's edge a skater's feet are when little of them shows, in world units.
const OUT_OF_SIGHT: i32 = 40;

/// If `feet` are out of sight, shows at that end of their lane how many `metres` away they are.
/// Where the lanes are too narrow for tags, the HUD's bar has to do.
pub fn draw(canvas: &mut Canvas, stage: &Stage, feet: Point, metres: i32, suit: Color) {
    let screen = &stage.screen;
    let style = theme::body(screen);
    let height = 13 * style.pitch;
    let has_room = height <= stage.lane(0) - stage.lane(1) + 2 * style.pitch;
    if !has_room || screen.bounds().grown(screen.px(OUT_OF_SIGHT)).contains(feet) {
        return;
    }
    let label = Label::new().number(metres.abs(), 1).text("M");
    let width = style.width(label) + 8 * style.pitch;
    let inset = width / 2 + style.pitch;
    let at = Point::new(feet.x.min(screen.width - inset).max(inset), feet.y);
    theme::plate(canvas, Rect::around(at, width, height), style.pitch, suit);
    theme::text(canvas, label, at, style);
}
