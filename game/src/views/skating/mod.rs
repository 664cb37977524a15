//! Speed skating: three skaters on an outdoor oval, seen from its middle.

#[cfg(feature = "flags")]
mod gap;
mod rink;
mod stadium;

use dropfit_engine::{Action, Canvas, Context, DrawList, Fixed, Sprite};

use super::GhostPlace;
use super::figure::{self, cycle};
use super::scenery;
use crate::art::{self, skating::athlete};
use crate::rules::{Moment, PLAYER, Race, Racer, State};
use rink::{BLADE_TIP, Rink, UNITS_A_METRE};

/// The half frames from one leg's push to the other's.
const STROKE: i32 = 4;
/// The steps for which a push throws up ice.
const SPRAY_STEPS: i32 = 7;
/// The speed below which a skater who has finished stands up to cheer.
const CHEERING_SPEED: i32 = 5;

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race, ghost: GhostPlace) {
    let place = |racer: &Racer| racer.place_at(context.clock.fraction())[0].of(UNITS_A_METRE);
    let rink = Rink::new(context, place(race.player()));
    let stage = &rink.stage;
    rink.ice(canvas);
    scenery::distance(canvas, stage);
    rink.surroundings(canvas);

    let mut list = DrawList::default();
    #[cfg(feature = "ghost")]
    if let Some([distance, _]) = ghost {
        const METRES_A_FRAME: i32 = 7;
        let tip = rink.point(distance.of(UNITS_A_METRE), stage.lane(PLAYER));
        let pose = art::skating::ghost::PUSH.frame(distance.of(1) / METRES_A_FRAME);
        list.add(tip.y, pose, tip.offset(stage.screen.px(-BLADE_TIP), 0));
    }
    for (lane, racer) in race.racers().iter().enumerate() {
        let suit = figure::suit(race, lane);
        let feet =
            rink.point(place(racer), stage.lane(lane)).offset(stage.screen.px(-BLADE_TIP), 0);
        #[cfg(feature = "tricks")]
        canvas.sprite(art::skating::tricks::REFLECTION.dyed(suit), rink.below(feet, 38));
        #[cfg(feature = "signposts")]
        if lane == PLAYER {
            canvas.sprite(art::skating::HALO, rink.below(feet, 9));
        }
        #[cfg(feature = "flags")]
        gap::draw(canvas, stage, feet, (place(racer) - rink.focus) / UNITS_A_METRE, suit);
        figure::shadow(&mut list, feet);
        list.add(feet.y, pose(racer, stage.millis).dyed(suit), feet);
        if has_pushed(racer) && racer.since_moment < SPRAY_STEPS {
            figure::spray(&mut list, feet.offset(stage.screen.px(-84), 0), stage.millis, false);
        }
    }
    list.draw(canvas);
    #[cfg(feature = "snowfall")]
    scenery::snowfall(canvas, stage);
}

/// Whether the last press gave any speed.
fn has_pushed(racer: &Racer) -> bool {
    racer.moment == Moment::Pushed && racer.strength > Fixed::ZERO
}

/// A stroke starts with a press, and the skater gathers for the next as the other gauge fills.
/// One who has missed a push stands as at the start.
fn pose(racer: &Racer, millis: i32) -> Sprite {
    match racer.state {
        State::Winding(next_leg) if has_pushed(racer) => {
            let first = if next_leg == Action::Right { 0 } else { STROKE };
            let gone = (racer.timer * STROKE / racer.duration).min(STROKE - 1);
            cycle!(skating::athlete, PUSH, first + gone)
        }
        _ => figure::cheer(racer, CHEERING_SPEED, millis).unwrap_or(athlete::READY),
    }
}
