//! Save states from all over the game, with which any build can be taken straight to any moment.

use std::sync::LazyLock;

use dropfit_engine::Action;
use winter_five::rules::{Event, Race, State};
use winter_five::{Choice, Scene};

use crate::player::{GOOD, KEYS, Player};

pub struct Stop {
    pub scene: Scene,
    pub name: String,
    pub state: Vec<u8>,
}

/// Every scene, and each event from its help to its results.
pub static TOUR: LazyLock<Vec<Stop>> = LazyLock::new(|| {
    let player = Player::new("r2-bare", KEYS);
    let mut stops = Vec::new();
    let mut stop = |place: &str| {
        let scene = player.look().scene;
        stops.push(Stop { scene, name: format!("{scene:?} {place}"), state: player.core.state() });
    };

    stop("at first");
    player.choose(Choice::NewChampionship);
    for event in Event::ALL {
        let name = format!("of {event:?}");
        stop(&name);
        player.show(Scene::Racing);
        stop(&format!("{name}, in the countdown"));
        player.race_until(GOOD, is_typical);
        stop(&name);
        player.press(Action::Back);
        stop(&name);
        player.press(Action::Back);
        player.race_until(GOOD, |race| race.player().time.is_some());
        stop(&format!("{name}, at the finish"));
        player.finish(GOOD);
        stop(&name);
        player.show(Scene::Replay);
        stop(&name);
        player.press(Action::Fire);
        player.wait(18);
        player.show(Scene::Standings);
        stop(&format!("after {event:?}"));
        player.choose(Choice::Continue);
    }
    stop("at last");
    for scene in [Scene::Athletes, Scene::Difficulties, Scene::Events, Scene::Records] {
        player.press(Action::Back);
        player.show(scene);
        stop("at last");
    }
    stops
});

/// The state in which `event` is in `scene`; in a race, at the moment that shows it best.
pub fn state(scene: Scene, event: Event) -> &'static [u8] {
    let name = format!("{scene:?} of {event:?}");
    &TOUR.iter().find(|stop| stop.name == name).unwrap().state
}

/// Whether the race shows what its event is about.
fn is_typical(race: &Race) -> bool {
    let (player, event) = (race.player(), race.setup.event);
    let is_half_way = player.distance.of(2) > event.length();
    match (event, player.state) {
        (Event::CrossCountry, State::Prompted(_)) | (Event::Snowboard, _) => is_half_way,
        (Event::Skating, State::Winding(_)) => is_half_way && player.timer == 20,
        (Event::Biathlon, State::Aiming(_)) => player.shots == 2,
        (Event::Moguls, State::Airborne) => player.timer == player.duration / 2,
        _ => false,
    }
}
