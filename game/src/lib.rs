//! Winter Five: winter sports against computer rivals, and an example of how to use the engine.
//!
//! The game is in one scene at a time, and this file leads from one to the next. An event keeps
//! its rules apart from its drawing, so nothing that a device drops can change a result.

#![no_std]

mod art;
mod athletes;
mod cross_country;
mod menu;
mod results;
mod scenery;
mod stage;
mod theme;
mod title;

use dropfit_engine::{Canvas, Context, Game};

use cross_country::CrossCountry;
use title::Title;

dropfit_engine::export!(WinterFive);

/// The whole game.
pub struct WinterFive {
    scene: Scene,
}

enum Scene {
    Title(Title),
    CrossCountry(CrossCountry),
}

/// Where a scene asks to go.
#[derive(Clone, Copy)]
enum Destination {
    Title,
    CrossCountry,
}

impl Scene {
    fn enter(destination: Destination, context: &mut Context) -> Self {
        context.clock.paused = false;
        let resources = &mut context.resources;
        match destination {
            Destination::Title => {
                resources.free(art::race::GROUP);
                resources.load(art::title::GROUP);
                Self::Title(Title::new())
            }
            Destination::CrossCountry => {
                resources.free(art::title::GROUP);
                resources.load(art::race::GROUP);
                Self::CrossCountry(CrossCountry::new(context))
            }
        }
    }
}

impl Game for WinterFive {
    const STAMP: u32 = art::STAMP;

    fn start(context: &mut Context) -> Self {
        for group in [art::athletes::GROUP, art::controls::GROUP, scenery::GROUP] {
            context.resources.load(group);
        }
        Self { scene: Scene::enter(Destination::Title, context) }
    }

    fn step(&mut self, context: &mut Context) {
        let destination = match &mut self.scene {
            Scene::Title(title) => title.step(context),
            Scene::CrossCountry(event) => event.step(context),
        };
        if let Some(destination) = destination {
            self.scene = Scene::enter(destination, context);
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        match &self.scene {
            Scene::Title(title) => title.draw(canvas, context),
            Scene::CrossCountry(event) => event.draw(canvas, context),
        }
    }
}
