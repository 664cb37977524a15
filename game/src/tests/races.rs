//! What a race shows and takes, and how it ends.

use super::*;
use crate::rules::{Moment, Setup, State};
use crate::views::{biathlon, hud, stage};
use crate::{Progress, Record};

/// A game on the `shape` of screen, in a race that was played on a small one until `is_done`.
fn racing(shape: Shape, event: Event, is_done: impl Fn(&Race) -> bool) -> Session {
    let mut small = Session::new(TINY);
    small.line_up(event);
    small.show(Scene::Racing);
    small.race_until(GOOD, is_done);
    let (mut state, mut session) = ([0; Runtime::<WinterFive>::STATE_BYTES], Session::new(shape));
    assert!(small.runtime.save_state(&mut state));
    session.runtime.load_state(&state).unwrap();
    session
}

#[test]
#[cfg(feature = "touch")]
fn a_tap_on_a_targets_arrow_hits_it_in_any_third_of_the_screen() {
    for shape in [PHONE, DESKTOP] {
        for shot in 0..10 {
            let mut session = racing(shape, Event::Biathlon, |race| {
                race.player().shots == shot && matches!(race.player().state, State::Aiming(_))
            });
            let arrow = biathlon::arrow(&session.screen(), session.game().race().player());
            session.tap(arrow.unwrap().center);
            let player = session.game().race().player();
            assert_eq!((player.shots, player.misses), (shot + 1, 0), "{shape:?}");
        }
    }
}

#[test]
#[cfg(feature = "touch")]
fn on_a_wide_screen_a_cue_is_beside_the_athlete_and_a_tap_on_it_counts() {
    for side in [Action::Left, Action::Right] {
        let is_prompted = |race: &Race| race.player().state == State::Prompted(side);
        let mut session = racing([1260, 540, 480], Event::CrossCountry, is_prompted);
        let screen = session.screen();
        let cue = hud::cues(&screen, session.game().race()).next().unwrap();
        assert!((cue.center.x - stage::eye(&screen).x).abs() < 200);
        session.tap(cue.center);
        let player = session.game().race().player();
        assert_eq!((player.moment, player.since_moment), (Moment::Pushed, 0));
    }
}

#[test]
fn the_heading_says_the_place_even_of_a_record() {
    let progress =
        Progress { records: [Record { time: 30, athlete: 0 }; 5], ..Progress::default() };
    for (event, times, heading) in [
        (Event::Skating, [Some(30), Some(10), Some(20)], "THIRD"),
        (Event::Moguls, [Some(30), Some(10), None], "SECOND"),
        (Event::Skating, [Some(30), Some(40), Some(50)], "RECORD WIN!"),
        (Event::Skating, [Some(35), Some(40), Some(50)], "YOU WIN!"),
        (Event::Skating, [None, Some(10), Some(20)], "TIME UP"),
    ] {
        let race = Race::ended(Setup { event, ..Setup::default() }, times);
        assert_eq!(words::verdict(&race, &progress), heading.as_bytes());
    }
}

#[test]
fn a_winner_waits_under_three_seconds_and_the_rivals_still_get_their_times() {
    let mut longest_lead = 0;
    for event in Event::ALL {
        let mut session = racing(TINY, event, |race| race.player().time.is_some());
        let mut expected = session.game().race().clone();
        let finished = expected.steps;
        while !expected.is_over() {
            expected.step(Default::default());
        }
        longest_lead = longest_lead.max(expected.steps - finished);
        session.wait(80);
        assert_eq!((session.game().scene, session.game().race()), (Scene::Results, &expected));
    }
    assert!(longest_lead > 200, "{longest_lead} steps");
}
