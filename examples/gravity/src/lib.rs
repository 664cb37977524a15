//! Plumb: a puzzle in which the player turns gravity, and a plum falls.
//!
//! [`levels`] reads a level's file for the [`rules`], `views` draws them, and `flow` leads from
//! scene to scene.

#![no_std]

mod art;
mod controls;
mod flow;
pub mod levels;
mod play;
mod progress;
pub mod rules;
#[cfg(feature = "sound")]
mod sounds;
mod views;

use dropfit_engine::{Canvas, Context, Game, Menu};

use controls::Controls;
use flow::Scene;
use play::Play;
pub use progress::Progress;
use rules::{Layout, World};

dropfit_engine::export!(Plumb);

/// The whole game.
pub struct Plumb {
    scene: Scene,
    menu: Menu,
    controls: Controls,
    progress: Progress,
    /// The level that is being played, or is selected on the map.
    level: usize,
    layout: Layout,
    play: Play,
    /// Whether the level's name and hint still lie over it.
    shows_hint: bool,
}

impl Plumb {
    /// The levels that are solved, and their stars.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The latest try at a level.
    pub fn world(&self) -> &World {
        &self.play.world
    }
}

impl Game for Plumb {
    const STAMP: u32 = art::STAMP;
    const IS_RESIZABLE: bool = true;

    fn start(context: &mut Context) -> Self {
        context.resources.load(art::things::GROUP);
        context.resources.load(art::menu::GROUP);
        let progress: Progress = context.storage.load().unwrap_or_default();
        let level = progress.next_level();
        context.resources.load(views::Theme::of(level).group);
        let layout = Layout::default();
        Self {
            scene: Scene::Title,
            menu: Menu::default(),
            controls: Controls::LEVEL,
            progress,
            level,
            play: Play::new(&layout),
            layout,
            shows_hint: false,
        }
    }

    fn step(&mut self, context: &mut Context) {
        self.step_scene(context);
        context.resources.load(views::Theme::of(self.level).group);
        #[cfg(feature = "sound")]
        sounds::music(context, self.level);
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        views::draw(canvas, context, self);
    }

    fn is_in_action(&self, _: &Context) -> bool {
        self.scene == Scene::Playing
    }

    fn reload_save(&mut self, context: &mut Context) -> bool {
        self.progress = context.storage.load().unwrap_or_default();
        true
    }
}
