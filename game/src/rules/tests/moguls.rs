use super::*;
use crate::rules::Moment;
use crate::rules::moguls::{JUMPS, RUN_IN};

fn is_winding(racer: &Racer) -> bool {
    racer.state == State::Winding(Action::Fire)
}

/// A skier whose gauge for the first jump has just begun to fill.
fn on_run_in() -> Solo {
    let mut solo = Solo::new(Event::Moguls);
    solo.play_until(is_winding);
    solo
}

/// Presses in the step that comes `early` before the gauge's last. Returns the leap's length, and
/// the skier on landing.
fn leap(early: i32) -> (Fixed, Racer) {
    let mut solo = on_run_in();
    solo.wait(solo.racer.duration - early - 1).press(Action::Fire);
    solo.wait_until(|it| it.state == State::Airborne);
    let lip = solo.racer.distance;
    solo.wait_until(|it| it.state != State::Airborne);
    (solo.racer.distance - lip, solo.racer)
}

#[test]
fn it_is_a_duel() {
    let race = run(Setup { event: Event::Moguls, ..Setup::default() }, player(GOOD, 0, 0));
    assert_eq!(race.racers().len(), 2);
    assert_eq!(race.times().map(|it| it.is_some()), [true, true, false]);
}

#[test]
fn prompts_set_the_pace_through_the_bumps() {
    let mut answering = Solo::new(Event::Moguls);
    answering.play_until(is_winding);
    assert!(2 * answering.steps < Solo::new(Event::Moguls).wait_until(is_winding));
}

#[test]
fn each_jump_has_a_gauge_on_its_run_in_and_the_leap_begins_at_its_lip() {
    let mut solo = Solo::new(Event::Moguls);
    for lip in JUMPS {
        assert!((solo.play_until(is_winding).distance.of(1) - (lip - RUN_IN)).abs() <= 1);
        solo.wait(solo.racer.duration - 5).press(Action::Fire);
        solo.wait_until(|it| it.state == State::Airborne);
        assert!((solo.racer.distance.of(1) - lip).abs() <= 1, "{lip}");
    }
    assert_eq!(solo.play_until(|it| it.time.is_some()).stage, JUMPS.len());
}

#[test]
fn the_fuller_the_gauge_the_longer_the_leap() {
    let leaps = [10, 6, 3, 0].map(leap);
    assert!(leaps.iter().all(|(_, racer)| racer.moment == Moment::Landed));
    assert!(rises(&leaps.map(|(length, _)| length)));
}

#[test]
fn a_press_past_a_full_turn_is_the_shortest_leap_and_a_fall() {
    let (length, racer) = leap(-1);
    assert!(length < leap(10).0);
    assert_eq!(racer.state, State::Fallen);
}

#[test]
fn a_press_that_was_meant_for_the_last_prompt_does_not_spoil_the_jump() {
    assert!(is_winding(on_run_in().wait(GOOD).press(Action::Left)));
}
