//! Winter Five: winter sports against computer rivals, and an example of how to use the engine.
//!
//! [`rules`] are the events as numbers, `flow` leads from one [`Scene`] to the next, and `views`
//! and `screens` draw. Only the drawing and the sound know of features, so nothing that a device
//! drops can change a result.

#![no_std]
#![cfg_attr(not(feature = "full"), allow(unused, reason = "a drop leaves what only it used"))]

#[cfg(test)]
extern crate std;

mod art;
mod athletes;
mod flow;
mod ghost;
#[cfg(feature = "lettering")]
mod lettering;
mod progress;
mod recording;
pub mod rules;
mod screens;
mod sounds;
#[cfg(test)]
mod tests;
mod theme;
mod views;

use dropfit_engine::{Canvas, Context, Game, Menu, Rect, Screen, StoreError, Tape};

pub use flow::{Choice, Scene};
pub use ghost::Ghost;
pub use progress::{Championship, Progress, Record};
use recording::Recording;
use rules::{Race, Setup};

dropfit_engine::export!(WinterFive);

/// The whole game.
pub struct WinterFive {
    scene: Scene,
    /// The steps since the scene began.
    age: u32,
    menu: Menu,
    progress: Progress,
    /// Of the race that is on, or was last.
    recording: Recording,
    is_championship: bool,
    /// Why the save was set aside, until the player has been told.
    lost_save: Option<StoreError>,
}

impl WinterFive {
    /// Where the player is.
    pub fn scene(&self) -> Scene {
        self.scene
    }

    /// What pressing fire would choose.
    pub fn selection(&self) -> Option<Choice> {
        self.choices().get(self.menu.selected).copied()
    }

    /// Where a tap takes `choice` on this `screen`, if it is shown.
    pub fn button(&self, choice: Choice, screen: &Screen) -> Option<Rect> {
        let (choices, style) = (self.choices(), self.layout(screen).style);
        let mut rows = self.menu.rows(&style, choices.len());
        rows.find(|&(index, _)| choices[index] == choice).map(|(_, row)| row)
    }

    /// The race that is on, or was last.
    pub fn race(&self) -> &Race {
        &self.recording.race
    }

    /// The best run that the player is racing against. A replay has none, as it may be that run.
    pub(crate) fn ghost(&self) -> Option<&Ghost> {
        let ghost = &self.progress.ghosts[self.race().setup.event as usize];
        matches!(self.scene, Scene::Racing | Scene::Paused).then_some(ghost)
    }

    /// What is saved.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl Game for WinterFive {
    const STAMP: u32 = art::STAMP;
    const STATE_BYTES: usize = Recording::BYTES + 76;
    const STATE_VERSION: u8 = 2;
    const IS_RESIZABLE: bool = true;

    fn start(context: &mut Context) -> Self {
        for group in
            [art::athletes::GROUP, art::controls::GROUP, art::race::GROUP, art::scenery::GROUP]
        {
            context.resources.load(group);
        }
        #[cfg(feature = "lettering")]
        context.resources.load(art::lettering::GROUP);
        let save = context.storage.load();
        let game = Self {
            scene: Scene::Title,
            age: 0,
            menu: Menu::default(),
            lost_save: save.as_ref().err().copied(),
            progress: save.unwrap_or_default(),
            recording: Recording::new(Setup::default()),
            is_championship: false,
        };
        game.set_stage(context);
        game
    }

    fn step(&mut self, context: &mut Context) {
        let before = sounds::Before::of(self);
        self.advance(context);
        sounds::play(self, &before, context);
        self.set_stage(context);
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        screens::draw(canvas, context, self);
    }

    fn is_in_action(&self, _: &Context) -> bool {
        matches!(self.scene, Scene::Racing | Scene::Replay)
    }

    fn reload_save(&mut self, context: &mut Context) -> bool {
        context.storage.load().map(|progress| self.progress = progress).is_ok()
    }

    fn state(&mut self, tape: &mut Tape, context: &mut Context) {
        self.progress.fields_but_records(tape);
        self.recording.fields(tape);
        tape.choice(&mut self.is_championship, &[false, true]);
        tape.choice(&mut self.scene, &Scene::ALL);
        tape.bits(&mut self.age);
        let choices = self.choices().len();
        tape.index(&mut self.menu.selected, choices.max(1));
        self.set_stage(context);
    }
}
