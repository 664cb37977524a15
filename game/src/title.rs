//! The title screen: the athletes out on a training run, under the game's name.

use dropfit_engine::{Canvas, Context, DrawList, Fixed, Point, Screen};

use crate::athletes::ATHLETES;
use crate::menu::{Choice, Menu};
use crate::stage::Stage;
use crate::{Destination, scenery, theme};

/// Each athlete's lane, and lead in world units. The nearest lane is left to the menu.
const FORMATION: [(usize, i32); 3] = [(1, 20), (2, 110), (2, -130)];

pub struct Title {
    menu: Menu,
}

impl Title {
    pub fn new() -> Self {
        Self { menu: Menu::new() }
    }

    pub fn step(&mut self, context: &mut Context) -> Option<Destination> {
        match self.menu.step(context)? {
            Choice::Stay => Some(Destination::CrossCountry),
            Choice::Leave => {
                context.quit();
                None
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let travelled = context.clock.millis() / 5;
        let stage = Stage::new(context, travelled);
        scenery::behind(canvas, &stage);

        let mut skiers = DrawList::default();
        for (athlete, &(lane, lead)) in ATHLETES.iter().zip(&FORMATION) {
            let surge = Fixed::ratio(stage.millis + 20 * lead, 7000).sin().of(14);
            let place = travelled + lead + surge;
            stage.skier(&mut skiers, athlete.stride.frame(place / 26), lane, place, true);
        }
        skiers.draw(canvas);
        #[cfg(feature = "snowfall")]
        scenery::snowfall(canvas, &stage);

        name(canvas, context);
        self.menu.draw(canvas, &context.screen, ["PLAY", "QUIT"]);
    }
}

/// The logo where there is one and it fits, and else the name in text.
fn name(canvas: &mut Canvas, context: &Context) {
    let screen = &context.screen;
    let center = screen.at(Fixed::ZERO, Fixed::percent(54));
    #[cfg(feature = "logo")]
    {
        let logo = context.resources.bounds(crate::art::title::LOGO);
        if logo.width <= screen.width && logo.height <= 2 * center.y {
            return canvas.sprite(crate::art::title::LOGO, center);
        }
    }
    lettering(canvas, screen, center);
}

fn lettering(canvas: &mut Canvas, screen: &Screen, center: Point) {
    let mut style = theme::heading(screen, 10, "WINTER");
    style.pitch = style.pitch.min(center.y / 9).max(1);
    canvas.text("FIVE", center.offset(0, 5 * style.pitch), style);
    style.color = theme::SNOW;
    canvas.text("WINTER", center.offset(0, -4 * style.pitch), style);
}
