//! Leads from scene to scene.

use dropfit_engine::{Action, Context, Menu, MenuEvent};

use crate::play::{EVENT_STEPS, Play};
use crate::rules::{Event, Outcome, Side};
use crate::views::{cards, map};
use crate::{Plumb, controls, levels};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scene {
    Title,
    Map,
    Playing,
    Paused,
    Solved,
}

/// The choices after a pause or a solved level, which differ only in the first.
pub const CHOICES: usize = 3;

impl Plumb {
    pub(crate) fn step_scene(&mut self, context: &mut Context) {
        let input = &context.input;
        let goes_back = input.pressed(Action::Back);
        match self.scene {
            Scene::Title if goes_back => context.quit(),
            Scene::Title if input.pressed(Action::Fire) || input.tap().is_some() => {
                self.scene = Scene::Map;
            }
            Scene::Title => {}
            Scene::Map if goes_back => self.scene = Scene::Title,
            Scene::Map => self.step_map(context),
            Scene::Playing if goes_back && self.play.world.outcome.is_none() => {
                self.open_card(Scene::Paused);
            }
            Scene::Playing => self.step_level(context),
            Scene::Paused | Scene::Solved => self.step_card(context),
        }
    }

    fn step_map(&mut self, context: &Context) {
        let (level, is_chosen) = match context.input.tap() {
            Some(tap) => map::target(&context.screen, self.level, tap),
            None => {
                let level = match controls::key(context) {
                    Some(Side::Left) => self.level.wrapping_sub(1),
                    Some(Side::Right) => self.level + 1,
                    Some(Side::Up) => self.level.wrapping_sub(map::COLUMNS),
                    Some(Side::Down) => self.level + map::COLUMNS,
                    None => self.level,
                };
                (level, controls::is_key_pressed(context, Action::Fire))
            }
        };
        if level < levels::COUNT {
            self.level = level;
            if is_chosen {
                self.enter(context, level);
            }
        }
    }

    fn step_level(&mut self, context: &mut Context) {
        let side = self.controls.side(context);
        let fires = side.is_none() && controls::is_key_pressed(context, Action::Fire);
        if self.shows_hint {
            // The press that puts the hint away turns nothing, since the hint hides the level.
            self.shows_hint = side.is_none() && !fires;
            return;
        }
        let event = self.play.step(&self.layout, side);
        #[cfg(feature = "sound")]
        if let Some(event) = event {
            crate::sounds::effect(context, event);
        }
        if event == Some(Event::Ended(Outcome::Won)) {
            self.progress.record(self.level, self.play.world.stars);
            context.storage.save(&mut self.progress);
        }
        match (self.play.world.outcome, self.play.highlight_age >= EVENT_STEPS) {
            (Some(Outcome::Won), true) => self.open_card(Scene::Solved),
            (Some(Outcome::Won), false) => {}
            (Some(_), true) => self.retry(),
            _ if fires => self.retry(),
            _ => {}
        }
    }

    fn step_card(&mut self, context: &Context) {
        let style = cards::menu_style(&context.screen);
        match (self.menu.step(&context.input, &style, CHOICES), self.scene) {
            (Some(MenuEvent::Chosen(0) | MenuEvent::Back), Scene::Paused) => {
                self.scene = Scene::Playing;
            }
            (Some(MenuEvent::Chosen(0)), _) => {
                self.scene = Scene::Map;
                self.enter(context, self.level + 1);
            }
            (Some(MenuEvent::Chosen(1)), _) => self.retry(),
            (Some(MenuEvent::Chosen(_) | MenuEvent::Back), _) => self.scene = Scene::Map,
            _ => {}
        }
    }

    /// Starts `level`, if it is open.
    fn enter(&mut self, context: &Context, level: usize) {
        if self.progress.is_open(level)
            && let Some(file) = levels::file(&context.resources, level)
        {
            levels::read(&file, &mut self.layout);
            (self.level, self.shows_hint) = (level, true);
            self.retry();
        }
    }

    fn retry(&mut self) {
        (self.scene, self.play) = (Scene::Playing, Play::new(&self.layout));
    }

    fn open_card(&mut self, scene: Scene) {
        (self.scene, self.menu, self.shows_hint) = (scene, Menu::default(), false);
    }
}
