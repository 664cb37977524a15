//! Saves and save states as earlier releases wrote them.

use super::*;

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../tests/winter_five/fixtures/", $name))
    };
}

#[test]
fn a_half_played_championship_of_version_1_opens_whole_and_is_saved_again_whole() {
    let mut session = Session::with_save(PHONE, fixture!("version-1.srm"));
    let progress = session.game().progress.clone();
    assert_eq!((progress.athlete, progress.championship.points()), (3, [6, 8, 4]));
    assert_eq!(progress.records.map(|it| it.time), [1118, 4733, 0, 0, 0]);
    session.show(Scene::Athletes);
    session.choose(Choice::Pick(3));
    assert_ne!(session.runtime.storage(), fixture!("version-1.srm"));
    assert_eq!(session.reloaded().game().progress, progress);

    session.runtime.load_state(fixture!("version-1.state")).unwrap();
    assert_eq!((session.game().scene, session.game().race().player().shots), (Scene::Racing, 7));
    assert_eq!(session.game().progress, progress);
}

/// The core of commit fc7ece8 wrote these, at the standings.
#[test]
fn a_championship_that_was_left_before_its_podium_in_version_1_gets_it_now() {
    let mut session = Session::with_save(PHONE, fixture!("fc7ece8-after-five-events.srm"));
    let progress = session.game().progress.clone();
    assert_eq!(progress.championship.medals, [[1, 0, 4], [4, 1, 0], [0, 3, 2]]);
    let records = progress.records.map(|it| (it.time, it.athlete));
    assert_eq!(records, [(1118, 3), (4733, 3), (0, 0), (6136, 3), (0, 0)]);
    session.choose(Choice::Continue);
    session.choose(Choice::Continue);
    assert_eq!(session.game().scene, Scene::Ceremony);
    session.show(Scene::Title);

    session.runtime.load_state(fixture!("fc7ece8-after-five-events.state")).unwrap();
    assert_eq!((session.game().scene, &session.game().progress), (Scene::Standings, &progress));
}
