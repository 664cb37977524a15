//! What is heard. It looks at the game after each step, and can change nothing in it.

use dropfit_engine::{Context, Fixed};

use crate::WinterFive;

/// The game as it was before a step, as far as the effects need it to tell what has changed.
pub struct Before {
    selected: usize,
    steps: i32,
    heading: Fixed,
}

impl Before {
    pub fn of(game: &WinterFive) -> Self {
        let race = game.race();
        Self { selected: game.menu.selected, steps: race.steps, heading: race.player().heading }
    }
}

pub fn play(game: &WinterFive, before: &Before, context: &mut Context) {
    #[cfg(feature = "music")]
    context.music(music::of(game));
    #[cfg(any(feature = "effects", feature = "beeps"))]
    for &effect in effects::of(game, before) {
        context.play(effect);
    }
}

#[cfg(feature = "music")]
mod music {
    use dropfit_engine::Sound;

    use crate::art::sound::music::*;
    use crate::rules::{Event, PLAYER};
    use crate::{Scene, WinterFive};

    pub fn of(game: &WinterFive) -> Option<Sound> {
        let race = game.race();
        match game.scene {
            Scene::Racing | Scene::Replay => (race.steps > 0).then_some(match race.setup.event {
                Event::CrossCountry | Event::Biathlon => TRACKS,
                Event::Skating => RINK,
                Event::Snowboard | Event::Moguls => SLOPES,
            }),
            Scene::Paused => None,
            Scene::Results => Some(if race.places()[PLAYER] == 0 { WIN } else { LOSE }),
            Scene::Ceremony => Some(CEREMONY),
            _ => Some(TITLE),
        }
    }
}

#[cfg(any(feature = "effects", feature = "beeps"))]
mod effects {
    use dropfit_engine::{Fixed, STEPS_PER_SECOND, Sound};

    use super::Before;
    // The two folders have the same names in them.
    #[cfg(not(feature = "effects"))]
    use crate::art::sound::beeps::*;
    #[cfg(feature = "effects")]
    use crate::art::sound::effects::*;
    use crate::rules::{Event, Moment, Race};
    use crate::{Scene, WinterFive};

    /// A board hisses once in so many steps, if it turns by more than this in a step.
    const CARVE_STEPS: i32 = 6;
    const CARVE_TURN: Fixed = Fixed::ratio(1, 200);

    pub fn of(game: &WinterFive, before: &Before) -> &'static [Sound] {
        match (game.scene, game.age) {
            (Scene::Racing | Scene::Results | Scene::Replay, 0) => &[],
            (Scene::Racing | Scene::Replay, _) => of_race(game.race(), before),
            (Scene::Ceremony, 0) => &[CHEER],
            (_, 0) => &[CONFIRM],
            _ if game.menu.selected != before.selected => &[TICK],
            _ => &[],
        }
    }

    /// Only the player is heard, so that each sound answers a press.
    fn of_race(race: &Race, before: &Before) -> &'static [Sound] {
        let player = race.player();
        let is_turning = (player.heading - before.heading).abs() > CARVE_TURN;
        match before.steps {
            ..0 if before.steps % STEPS_PER_SECOND == 0 => &[COUNT],
            ..0 => &[],
            0 => &[START],
            _ if player.since_moment == 0 => match player.moment {
                Moment::Started => &[],
                Moment::Pushed if player.strength == Fixed::ZERO => &[],
                Moment::Pushed if race.setup.event == Event::Skating => &[SKATE],
                Moment::Pushed => &[PUSH],
                Moment::Fell => &[FALL],
                Moment::Hit => &[SHOT, PING],
                Moment::Missed => &[SHOT, MISS],
                Moment::Leapt => &[LEAP],
                Moment::Landed => &[LAND],
                Moment::Finished => &[CHEER],
            },
            steps if is_turning && steps % CARVE_STEPS == 0 => &[CARVE],
            _ => &[],
        }
    }
}
