//! Chooses every sound.

use dropfit_engine::Context;

use crate::art::sound::{effects, music};
use crate::levels::PER_SETTING;
use crate::rules::{Event, Outcome};

/// Keeps the tune of this level's setting going.
pub fn music(context: &mut Context, level: usize) {
    let tunes = [music::GARDEN, music::FROST, music::ORBIT];
    context.music(Some(tunes[level / PER_SETTING % tunes.len()]));
}

pub fn effect(context: &mut Context, event: Event) {
    context.play(match event {
        Event::Bumped => effects::BUMP,
        Event::Turned => effects::TURN,
        Event::Sprang => effects::SPRING,
        Event::Pressed => effects::BUTTON,
        Event::Teleported => effects::TELEPORTER,
        Event::TookStar => effects::STAR,
        Event::Ended(Outcome::Won) => effects::WON,
        Event::Ended(_) => effects::POP,
    });
}
