//! Molefire: moles with artillery, on ground that can be destroyed.
//!
//! `rules` plays the game, `painter` keeps the bitmap like the ground, and `view` draws the rest.
//! `pages` leads through the menus. This file joins them.

#![no_std]

mod art;
mod controls;
mod effects;
mod map;
mod pages;
mod painter;
pub mod rules;
mod saved;
mod sounds;
mod view;

use dropfit_engine::{Action, Canvas, Context, Game, STEPS_PER_SECOND};

use effects::Effects;
pub use map::Map;
use pages::{Mode, Page, Pages};
use painter::Painter;
use rules::{Battle, Defence, Duel, Event, Field, Orders, PLAYERS};
pub use saved::Saved;
use view::Camera;

dropfit_engine::export!(Molefire);

/// The steps for which the last blast of a game is watched before the result is shown.
const AFTERMATH: i32 = 3 * STEPS_PER_SECOND / 2;

/// The whole game.
pub struct Molefire {
    pub field: Field,
    /// Behind the menus, rivals fight a duel for show.
    pub battle: Battle,
    pub saved: Saved,
    pages: Pages,
    painter: Painter,
    effects: Effects,
    camera: Camera,
    /// The steps since the battle ended.
    aftermath: i32,
}

impl Game for Molefire {
    const STAMP: u32 = art::STAMP;
    const IS_RESIZABLE: bool = true;

    fn start(context: &mut Context) -> Self {
        for group in [art::play::GROUP, art::effects::GROUP, art::title::GROUP] {
            context.resources.load(group);
        }
        #[cfg(feature = "touch")]
        context.resources.load(art::pads::GROUP);
        // The map is laid out by the first step, in place, so that the mask is not copied about.
        Self {
            field: Field::EMPTY,
            battle: Battle::Duel(Duel::default()),
            saved: context.storage.load().unwrap_or_default(),
            pages: Pages::default(),
            painter: Painter::IDLE,
            effects: Effects::default(),
            camera: Camera::default(),
            aftermath: 0,
        }
    }

    fn step(&mut self, context: &mut Context) {
        if context.clock.steps() == 0 && self.pages.page == Page::Title {
            self.begin(context, None);
        }
        match self.pages.page {
            Page::Play if context.input.pressed(Action::Back) && self.aftermath == 0 => {
                self.pages.open(Page::Pause);
            }
            Page::Play => {}
            _ => self.browse(context),
        }
        self.pages.age += 1;
        context.clock.paused = matches!(self.pages.page, Page::Pause | Page::Help | Page::Result);
        if !context.clock.paused {
            self.fight(context);
        }
        self.painter.step(context);
        #[cfg(feature = "music")]
        context.music((self.pages.page != Page::Result).then_some(art::sound::MARCH));
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        view::draw(canvas, context, self);
    }

    fn is_in_action(&self, _: &Context) -> bool {
        self.pages.page == Page::Play
    }
}

impl Molefire {
    /// Lays out the chosen map afresh, for a game of `mode` or else for show.
    fn begin(&mut self, context: &mut Context, mode: Option<Mode>) {
        let (map, saved) = (self.saved.map(), &self.saved);
        self.field.reset(map.mask(context), saved.games as u32);
        self.painter.begin(context, map);
        let most = controls::most_people(&context.input);
        self.battle = match mode {
            None => Battle::Duel(Duel::new(&self.field, 0, PLAYERS, 3)),
            Some(Mode::Duel) => {
                let (people, rivals) = saved.duellists(most);
                Battle::Duel(Duel::new(&self.field, people as usize, rivals as usize, saved.lives))
            }
            Some(Mode::Defence) => {
                let guns = saved.guns.min(most);
                let tell = &mut |event| {
                    if let Event::Ground(change) = event {
                        self.painter.add(context, change);
                    }
                };
                Battle::Defence(Defence::new(&mut self.field, guns as usize, tell))
            }
        };
        (self.effects, self.camera, self.aftermath) =
            (Effects::default(), Camera::on(&self.battle), 0);
    }

    /// Takes one step of the battle.
    fn fight(&mut self, context: &mut Context) {
        let Self { field, battle, saved, pages, painter, effects, .. } = self;
        let is_played = pages.page == Page::Play;
        // The key that closed a menu must not fire a shot.
        let orders = match is_played && pages.age > STEPS_PER_SECOND / 4 {
            true => controls::orders(context, saved, battle),
            false => [Orders::NONE; PLAYERS],
        };
        effects.step();
        battle.step(field, orders, &mut |event| {
            if let Event::Ground(change) = event {
                return painter.add(context, change);
            }
            effects.add(&event);
            if let Some(sound) = sounds::of(&event).filter(|_| is_played) {
                context.play(sound);
            }
            if let Event::Earned(achievement) = event {
                saved.achievements |= achievement.bit();
                context.storage.save(saved);
            }
        });
        self.camera.follow(&self.battle);

        self.aftermath += i32::from(self.battle.is_over());
        if self.aftermath == AFTERMATH && is_played {
            self.record(context);
            self.pages.open(Page::Result);
            context.play(art::sound::FANFARE);
        } else if self.aftermath == AFTERMATH {
            self.begin(context, None);
        }
    }

    /// Adds a game that has ended, or is being left, to the save.
    fn record(&mut self, context: &mut Context) {
        self.saved.record(&self.battle, &self.field);
        context.storage.save(&mut self.saved);
    }
}
