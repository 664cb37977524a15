//! Each event as a picture. A view reads a race and the clock, and has no state of its own.

pub mod biathlon;
pub mod figure;
pub mod hud;
mod moguls;
pub mod scenery;
pub mod signs;
mod skating;
mod snowboard;
pub mod stage;
mod track;

use dropfit_engine::{Action, Canvas, Context, Fixed, Group, Point, Screen};

use crate::rules::{Event, Race};
use crate::{Ghost, art};

/// The art that an event needs, besides what is always loaded.
pub fn group(event: Event) -> Group {
    match event {
        Event::CrossCountry | Event::Biathlon => art::biathlon::GROUP,
        Event::Skating => art::skating::GROUP,
        Event::Snowboard => art::snowboard::GROUP,
        Event::Moguls => art::moguls::GROUP,
    }
}

/// The distance of the player's best run at this moment, and its place across, if it is to be seen.
pub type GhostPlace = Option<[Fixed; 2]>;

/// Where `ghost` is in this frame. It appears at the start signal, and is gone at the finish.
pub fn ghost_place(context: &Context, race: &Race, ghost: Option<&Ghost>) -> GhostPlace {
    let steps = Fixed::int(race.steps - 1) + context.clock.fraction();
    let place = ghost.filter(|_| cfg!(feature = "ghost"))?.place(steps)?;
    (place[0] < Fixed::int(race.setup.event.length())).then_some(place)
}

/// Draws the race in its landscape, covering the whole frame.
pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race, ghost: GhostPlace) {
    match race.setup.event {
        Event::CrossCountry => track::draw(canvas, context, race, ghost),
        Event::Skating => skating::draw(canvas, context, race, ghost),
        Event::Biathlon => biathlon::draw(canvas, context, race, ghost),
        Event::Snowboard => snowboard::draw(canvas, context, race, ghost),
        Event::Moguls => moguls::draw(canvas, context, race, ghost),
    }
    #[cfg(feature = "fringe")]
    fringe(canvas, context, race);
}

/// What the sign under a `tap` asks for, be it a cue or the arrow on a target.
pub fn sign_at(screen: &Screen, race: &Race, tap: Point) -> Option<Action> {
    let mut signs = hud::cues(screen, race).chain(biathlon::arrow(screen, race.player()));
    signs.find(|sign| sign.is_under(tap)).map(|sign| sign.action)
}

/// At top speed the colours come apart towards the screen's sides, as through a cheap lens.
#[cfg(feature = "fringe")]
fn fringe(canvas: &mut Canvas, context: &Context, race: &Race) {
    const TOP_SPEED: i32 = 13;
    const RINGS: i32 = 3;
    let screen = &context.screen;
    let excess = (race.player().speed - Fixed::int(TOP_SPEED)).of(2).min(RINGS);
    let band = screen.width / 12;
    for ring in 0..excess {
        let shift = screen.size(2 * (excess - ring)) as usize;
        for left in [ring * band, screen.width - (ring + 1) * band] {
            for y in 0..screen.height {
                let row = canvas.row(left..left + band + shift as i32, y);
                for x in shift..row.len() {
                    row[x - shift] = row[x - shift] & 0xffff | row[x] & 0xff_0000;
                }
            }
        }
    }
}
