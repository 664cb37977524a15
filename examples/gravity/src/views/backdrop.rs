//! The landscape behind every scene.

use dropfit_engine::{Canvas, Context};

use super::Theme;
use crate::Plumb;
use crate::flow::Scene;

pub fn draw(canvas: &mut Canvas, context: &Context, game: &Plumb) {
    let (bounds, theme) = (context.screen.bounds(), Theme::of(game.level));
    // A device with no scenery is small or slow, and a level hides most of its sky.
    if !cfg!(feature = "scenery") && game.scene == Scene::Playing {
        return canvas.rect(bounds, theme.sky[0]);
    }
    canvas.gradient(bounds, theme.sky[0], theme.sky[1]);
    #[cfg(feature = "scenery")]
    scenery(canvas, context, &theme.scenery);
}

#[cfg(feature = "scenery")]
fn scenery(canvas: &mut Canvas, context: &Context, scenery: &super::theme::Scenery) {
    use dropfit_engine::Point;

    let screen = &context.screen;
    let ground = Point::new(screen.width / 2, screen.height);
    canvas.tile(scenery.sky, Point::new(screen.px(context.clock.millis() / 200), 0));
    canvas.sprite(scenery.sun, Point::new(screen.width * 7 / 8, screen.px(140)));
    canvas.tile(scenery.land, ground);
    // On an upright screen, they stand below the board instead of beside it.
    let spread = if screen.height > screen.width { 45 } else { 100 };
    for (model, right, up) in [(0, 450, 58), (0, -440, 50), (1, 335, 20), (0, -325, 10)] {
        let at = ground.offset(screen.px(right * spread / 100), -screen.px(up));
        canvas.sprite(scenery.models[model], at);
    }
}
