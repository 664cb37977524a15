//! The scenes, what can be chosen in each, and where that leads.

use dropfit_engine::{Action, Context, MenuEvent, STEPS_PER_SECOND, Screen, Tuning};

use crate::recording::Recording;
use crate::rules::{Difficulty, Event, Intent, Race, Setup};
use crate::screens::menu::Layout;
use crate::{Championship, Progress, WinterFive, art, views};

/// The milliseconds by which a device delays each press.
const ASSIST: Tuning = Tuning::new("assist", 0);
/// How long the results ignore presses, which were meant for the race.
const DEAF_STEPS: u32 = STEPS_PER_SECOND as u32 / 2;

/// Where the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    /// The main menu.
    Title,
    /// Choosing who to play as.
    Athletes,
    /// Choosing a single event.
    Events,
    /// The best times.
    Records,
    /// A championship's points so far.
    Standings,
    /// A championship's podium.
    Ceremony,
    /// How to play the next race.
    Help,
    /// In a race.
    Racing,
    /// In a race that stands still.
    Paused,
    /// After a race.
    Results,
    /// Watching it again.
    Replay,
    /// Asking whether to erase the championship that is under way.
    Question,
    /// Choosing how good the rivals are.
    Difficulties,
}

impl Scene {
    /// Save states hold a position in this list, so a new scene goes at its end.
    pub(crate) const ALL: [Self; 13] = {
        use Scene::*;
        [
            Title,
            Athletes,
            Events,
            Records,
            Standings,
            Ceremony,
            Help,
            Racing,
            Paused,
            Results,
            Replay,
            Question,
            Difficulties,
        ]
    };

    pub(crate) fn shows_race(self) -> bool {
        matches!(self, Self::Help | Self::Racing | Self::Paused | Self::Results | Self::Replay)
    }
}

/// An item of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Go to a scene.
    Show(Scene),
    /// Begin a championship, in place of any that is under way.
    NewChampionship,
    /// Go on with the championship: to its standings, and from there to its next event or podium.
    Continue,
    /// Play one event.
    Play(Event),
    /// Play as this one of the roster.
    Pick(u8),
    /// Race against rivals who are this good.
    Set(Difficulty),
    /// Close the game.
    Quit,
}

impl WinterFive {
    pub(crate) fn choices(&self) -> &'static [Choice] {
        use {Choice::*, Difficulty::*, Event::*, Scene::*};
        /// What follows a single event is the same event again.
        const AFTER: [[Choice; 3]; 5] = {
            const fn after(event: Event) -> [Choice; 3] {
                [Play(event), Show(Replay), Show(Events)]
            }
            [after(CrossCountry), after(Skating), after(Biathlon), after(Snowboard), after(Moguls)]
        };

        match self.scene {
            Title if self.progress.championship.is_under_way() => &[
                Continue,
                Show(Events),
                Show(Athletes),
                Show(Records),
                Show(Difficulties),
                Show(Question),
                Quit,
            ],
            Title => &[
                NewChampionship,
                Show(Events),
                Show(Athletes),
                Show(Records),
                Show(Difficulties),
                Quit,
            ],
            Athletes => {
                &[Pick(0), Pick(1), Pick(2), Pick(3), Pick(4), Pick(5), Pick(6), Show(Title)]
            }
            Difficulties => &[Set(Easy), Set(Normal), Set(Hard), Show(Title)],
            Events => &[
                Play(CrossCountry),
                Play(Skating),
                Play(Biathlon),
                Play(Snowboard),
                Play(Moguls),
                Show(Title),
            ],
            Records | Ceremony => &[Show(Title)],
            Question => &[Show(Title), NewChampionship],
            Standings if self.progress.has_changed_sides() => {
                &[Continue, Show(Title), Show(Question)]
            }
            Standings => &[Continue, Show(Title)],
            Help | Paused => &[Show(Racing), Show(Title)],
            Results if self.is_championship => &[Show(Standings), Show(Replay)],
            Results => &AFTER[self.race().setup.event as usize],
            Racing | Replay => &[],
        }
    }

    pub(crate) fn layout(&self, screen: &Screen) -> Layout {
        Layout::new(screen, self.scene, self.choices().len())
    }

    /// Takes one step of the scene.
    pub(crate) fn advance(&mut self, context: &mut Context) {
        let input = &context.input;
        let back = input.pressed(Action::Back);
        self.age = self.age.saturating_add(1);
        let choice = match self.scene {
            Scene::Racing if back => Some(Choice::Show(Scene::Paused)),
            Scene::Racing => {
                self.recording.advance(Some(self.intent(context)));
                self.race().is_over().then(|| self.finish(context))
            }
            Scene::Replay => {
                self.recording.advance(None);
                if back || input.pressed(Action::Fire) {
                    self.recording.seek(Race::STEPS.end);
                }
                self.race().is_over().then_some(Choice::Show(Scene::Results))
            }
            Scene::Results if self.age < DEAF_STEPS => None,
            Scene::Paused if back => Some(Choice::Show(Scene::Racing)),
            _ if back => Some(Choice::Show(Scene::Title)),
            _ => self.step_menu(context),
        };
        if let Some(choice) = choice {
            self.choose(choice, context);
        }
    }

    /// Loads the scene's art, and stops the clock in a pause.
    pub(crate) fn set_stage(&self, context: &mut Context) {
        let event = self.race().setup.event;
        context.resources.load(if self.scene.shows_race() {
            views::group(event)
        } else {
            art::menu::GROUP
        });
        context.clock.paused = self.scene == Scene::Paused;
    }

    /// A tap on a sign presses what the sign shows, whichever part of the screen it lies in.
    fn intent(&self, context: &Context) -> Intent {
        let tap = context.input.tap().filter(|_| cfg!(feature = "touch"));
        let sign = tap.and_then(|tap| views::sign_at(&context.screen, self.race(), tap));
        sign.map_or(Intent::read(&context.input), Intent::pressing)
    }

    fn step_menu(&mut self, context: &Context) -> Option<Choice> {
        let (choices, before) = (self.choices(), self.menu.selected);
        let style = self.layout(&context.screen).style;
        match self.menu.step(&context.input, &style, choices.len())? {
            // The first tap on an athlete only shows their card.
            MenuEvent::Chosen(index) => {
                Some(choices[index]).filter(|it| index == before || !matches!(it, Choice::Pick(_)))
            }
            MenuEvent::Adjusted(index, by) => {
                self.menu.selected =
                    (index + choices.len()).wrapping_add_signed(by as isize) % choices.len();
                None
            }
            MenuEvent::Moved | MenuEvent::Back => None,
        }
    }

    fn finish(&mut self, context: &mut Context) -> Choice {
        let race = &self.recording.race;
        self.progress.note_record(race, &self.recording.ghost);
        if self.is_championship {
            self.progress.championship.award(race);
        }
        context.storage.save(&mut self.progress);
        context.tell_page("finished");
        Choice::Show(Scene::Results)
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) {
        let progress = &mut self.progress;
        if self.scene == Scene::Ceremony {
            progress.close_championship();
            context.storage.save(progress);
        }
        if choice == Choice::NewChampionship {
            progress.championship = Championship {
                athlete: progress.athlete,
                difficulty: progress.difficulty,
                ..Championship::default()
            };
        }
        self.scene = match choice {
            Choice::Show(scene) => scene,
            Choice::Continue if self.scene == Scene::Title => Scene::Standings,
            Choice::NewChampionship | Choice::Continue => progress
                .championship
                .next_event()
                .map_or(Scene::Ceremony, |it| self.line_up(it, true, context)),
            Choice::Play(event) => self.line_up(event, false, context),
            Choice::Set(difficulty) => {
                progress.difficulty = difficulty;
                context.storage.save(progress);
                Scene::Title
            }
            Choice::Pick(athlete) if progress.is_locked(athlete.into()) => return,
            Choice::Pick(athlete) => {
                progress.athlete = athlete.into();
                context.storage.save(progress);
                Scene::Title
            }
            Choice::Quit => return context.quit(),
        };
        (self.age, self.menu.selected, self.lost_save) = (0, 0, None);
        match self.scene {
            Scene::Athletes => self.menu.selected = self.progress.athlete,
            Scene::Difficulties => self.menu.selected = self.progress.difficulty as usize,
            Scene::Replay => self.recording.seek(0),
            _ => {}
        }
    }

    /// Sets a race up. The moment at which the player asks for it is its seed.
    fn line_up(&mut self, event: Event, is_championship: bool, context: &Context) -> Scene {
        let Progress { athlete, difficulty, ref championship, .. } = self.progress;
        let (athlete, difficulty) = match is_championship {
            true => (championship.athlete, championship.difficulty),
            false => (athlete, difficulty),
        };
        let (seed, assist) = (context.clock.steps(), context.tuning(ASSIST).clamp(0, 1000));
        self.recording = Recording::new(Setup { event, athlete, difficulty, seed, assist });
        self.is_championship = is_championship;
        Scene::Help
    }
}
