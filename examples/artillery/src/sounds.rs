//! The sound of each event.

use dropfit_engine::Sound;

use crate::art::sound;
use crate::rules::Event;

pub fn of(event: &Event) -> Option<Sound> {
    Some(match event {
        Event::Ground(_) => return None,
        Event::Blast { radius: 10.., .. } | Event::BaseHit(_) => sound::BLAST,
        Event::Blast { .. } | Event::Dug(_) => sound::POP,
        Event::Fired => sound::SHOT,
        Event::Bounced | Event::Squashed(_) => sound::BOUNCE,
        Event::Hooked => sound::ROPE,
        Event::Healed => sound::HEAL,
        Event::KnockedOut(_) => sound::FALL,
        Event::Earned(_) => sound::FANFARE,
    })
}
