//! The menus: which rows each page has, and what choosing one does.

use core::ops::Range;

use dropfit_engine::{Action, Context, Input, Menu, MenuEvent, STEPS_PER_SECOND};

use crate::rules::{Order, PLAYERS};
use crate::saved::MOST_LIVES;
use crate::{Map, Molefire, Saved, art, controls, view};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Duel,
    Defence,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Title,
    Setup,
    Keys,
    Awards,
    /// The controls, which are shown before a game and from its pause.
    Help,
    Play,
    Pause,
    Result,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Mode(Mode),
    Awards,
    Keys,
    Start,
    Map,
    Rivals,
    Lives,
    People,
    Guns,
    Key(Order),
    ResetKeys,
    Player,
    Resume,
    Help,
    Again,
    Leave,
}

#[derive(Default)]
pub struct Pages {
    pub page: Page,
    /// The steps since the page was opened.
    pub age: i32,
    pub menu: Menu,
    pub mode: Mode,
    /// Whose keys are being changed.
    pub player: usize,
    /// The order that the next key will be given.
    pub asking: Option<Order>,
}

impl Pages {
    pub fn open(&mut self, page: Page) {
        (self.page, self.age, self.menu) = (page, 0, Menu::default());
    }

    pub fn rows(&self, input: &Input) -> &'static [Row] {
        use Order::*;
        let rows: &[Row] = match (self.page, self.mode) {
            (Page::Title, _) => {
                &[Row::Mode(Mode::Duel), Row::Mode(Mode::Defence), Row::Awards, Row::Keys]
            }
            (Page::Setup, Mode::Duel) => {
                &[Row::Start, Row::Map, Row::Rivals, Row::Lives, Row::People]
            }
            (Page::Setup, Mode::Defence) => &[Row::Start, Row::Map, Row::Guns],
            (Page::Keys, _) => &[
                Row::Key(Left),
                Row::Key(Right),
                Row::Key(Up),
                Row::Key(Down),
                Row::Key(Fire),
                Row::Key(Jump),
                Row::Key(Rope),
                Row::Key(Weapon),
                Row::Key(Dig),
                Row::ResetKeys,
                Row::Player,
            ],
            (Page::Pause, _) => &[Row::Resume, Row::Help, Row::Leave],
            (Page::Result, _) => &[Row::Again, Row::Leave],
            (Page::Awards | Page::Help | Page::Play, _) => &[],
        };
        // A row for several people comes last, so that the others are alike on every device.
        match rows {
            [rest @ .., Row::People | Row::Guns | Row::Player]
                if controls::most_people(input) == 1 =>
            {
                rest
            }
            _ => rows,
        }
    }
}

impl Molefire {
    /// Follows a step's input on any page but that of play.
    pub(crate) fn browse(&mut self, context: &mut Context) {
        let (input, pages) = (&context.input, &mut self.pages);
        let is_dismissed = input.pressed(Action::Back) || input.tap().is_some();
        match (pages.page, pages.asking) {
            (_, Some(_)) if is_dismissed => pages.asking = None,
            (_, Some(order)) => {
                if let Some(key) = input.pressed_key() {
                    pages.asking = None;
                    self.saved.bind(pages.player, order as usize, key);
                    context.storage.save(&mut self.saved);
                }
            }
            (Page::Help | Page::Awards, _) if !is_dismissed && !input.pressed(Action::Fire) => {}
            (Page::Help, _) => pages.open(Page::Play),
            (Page::Awards, _) => pages.open(Page::Title),
            // The player may still be hammering on the keys.
            (Page::Result, _) if pages.age < STEPS_PER_SECOND / 2 => {}
            _ => self.follow_menu(context),
        }
    }

    fn follow_menu(&mut self, context: &mut Context) {
        let rows = self.pages.rows(&context.input);
        let style = view::menu_style(&context.screen, self.pages.page);
        let Some(event) = self.pages.menu.step(&context.input, &style, rows.len()) else { return };
        context.play(art::sound::CLICK);
        match (event, self.pages.page) {
            (MenuEvent::Moved, _) => {}
            (MenuEvent::Chosen(row), _) => self.choose(context, rows[row]),
            (MenuEvent::Adjusted(row, by), _) => self.adjust(context, rows[row], by),
            (MenuEvent::Back, Page::Title) => {}
            (MenuEvent::Back, Page::Pause) => self.choose(context, Row::Resume),
            (MenuEvent::Back, Page::Result) => self.choose(context, Row::Leave),
            (MenuEvent::Back, _) => self.pages.open(Page::Title),
        }
    }

    fn choose(&mut self, context: &mut Context, row: Row) {
        match row {
            Row::Mode(mode) => {
                self.pages.mode = mode;
                self.pages.open(Page::Setup);
            }
            Row::Awards => self.pages.open(Page::Awards),
            Row::Keys => self.pages.open(Page::Keys),
            Row::Help => self.pages.open(Page::Help),
            Row::Resume => self.pages.open(Page::Play),
            Row::Start | Row::Again => {
                self.begin(context, Some(self.pages.mode));
                self.pages.open(if row == Row::Start { Page::Help } else { Page::Play });
            }
            Row::Leave => {
                if self.pages.page == Page::Pause {
                    self.record(context);
                }
                self.begin(context, None);
                self.pages.open(Page::Title);
            }
            Row::Key(order) => self.pages.asking = Some(order),
            Row::ResetKeys => {
                self.saved.keys = Saved::default().keys;
                context.storage.save(&mut self.saved);
            }
            Row::Map | Row::Rivals | Row::Lives | Row::People | Row::Guns | Row::Player => {
                self.adjust(context, row, 1);
            }
        }
    }

    fn adjust(&mut self, context: &mut Context, row: Row, by: i32) {
        let turned = |value: i32, range: Range<i32>| {
            range.start + (value + by - range.start).rem_euclid(range.end - range.start)
        };
        let (saved, all) = (&mut self.saved, PLAYERS as i32);
        let (people, rivals) = saved.duellists(controls::most_people(&context.input));
        match row {
            Row::Map => {
                saved.map = turned(saved.map().0 as i32, 0..Map::COUNT as i32);
                self.begin(context, None);
            }
            Row::Rivals => saved.rivals = turned(rivals, (2 - people).max(0)..all + 1 - people),
            Row::Lives => saved.lives = turned(saved.lives, 1..MOST_LIVES + 1),
            Row::People => saved.people = turned(people, 1..all + 1),
            Row::Guns => saved.guns = turned(saved.guns, 1..3),
            Row::Player => self.pages.player = turned(self.pages.player as i32, 0..all) as usize,
            _ => {}
        }
    }
}
