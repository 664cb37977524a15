//! The game's name, and the landscape behind every menu: the athletes out on a training run.

use dropfit_engine::{Canvas, Context, DrawList, Fixed, Point, Screen, StoreError};

use super::menu::Layout;
use crate::athletes::{self, ROSTER};
use crate::views::figure::cycle;
use crate::views::scenery;
use crate::views::stage::Stage;
use crate::{Scene, WinterFive, theme};

/// Each athlete's lane, and lead in world units.
const FORMATION: [(usize, i32); 3] = [(1, 20), (2, 130), (2, -140)];

pub fn backdrop(canvas: &mut Canvas, context: &Context, game: &WinterFive, layout: &Layout) {
    let is_training = game.scene == Scene::Title;
    let travelled = if game.scene != Scene::Ceremony { context.clock.millis() / 5 } else { 0 };
    let stage = Stage::new(context, travelled + 300);
    scenery::behind(canvas, &stage);

    #[cfg(feature = "cauldron")]
    if matches!(game.scene, Scene::Title | Scene::Ceremony) {
        super::cauldron::draw(canvas, context, &stage, layout.style.area);
    }
    // They keep to the middle of what the menu leaves.
    let aside = (stage.screen.width - layout.space.width) * 500 / stage.screen.size(1000);
    let mut skiers = DrawList::default();
    for (index, &(lane, lead)) in FORMATION.iter().enumerate().filter(|_| is_training) {
        let surge = Fixed::ratio(stage.millis + 20 * lead, 7000).sin().of(14);
        let place = travelled + 300 + lead + surge - aside;
        let suit = ROSTER[athletes::in_field(game.progress.athlete, index)].suit;
        stage.skier(
            &mut skiers,
            cycle!(athletes, STRIDE, place / 22).dyed(suit),
            lane,
            place,
            true,
        );
    }
    skiers.draw(canvas);
    #[cfg(feature = "snowfall")]
    scenery::snowfall(canvas, &stage);
}

/// The game's name, or in its place why the save could not be used.
pub fn draw(canvas: &mut Canvas, context: &Context, space: &Screen, lost_save: Option<StoreError>) {
    let center = Point::new(space.width / 2, context.screen.height * 23 / 100);
    if let Some(error) = lost_save {
        let why = if error == StoreError::Newer { "SAVE TOO NEW," } else { "SAVE DAMAGED," };
        return two_lines(canvas, space, center, [why, "SET ASIDE"]);
    }
    #[cfg(feature = "logo")]
    {
        let logo = context.resources.bounds(crate::art::menu::LOGO);
        if logo.width <= space.width && logo.height <= 2 * center.y {
            return canvas.sprite(crate::art::menu::LOGO, center);
        }
    }
    two_lines(canvas, space, center, ["WINTER", "FIVE"]);
}

fn two_lines(canvas: &mut Canvas, screen: &Screen, center: Point, [upper, lower]: [&str; 2]) {
    let mut style = theme::heading(screen, 10, upper.as_bytes());
    style.pitch = style.pitch.min(center.y / 9).max(1);
    theme::text(canvas, lower, center.offset(0, 5 * style.pitch), style);
    style.color = theme::SNOW;
    theme::text(canvas, upper, center.offset(0, -4 * style.pitch), style);
}
