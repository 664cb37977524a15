use std::vec::Vec;

use super::*;
use crate::rules::Moment;
use crate::rules::biathlon::{RANGES, TARGETS, penalty};

fn is_aiming(racer: &Racer) -> bool {
    matches!(racer.state, State::Aiming(_))
}

/// A biathlete to whom the first arrow has just appeared.
fn at_range() -> Solo {
    let mut solo = Solo::new(Event::Biathlon);
    solo.play_until(is_aiming);
    solo
}

#[test]
fn a_biathlete_stops_at_each_range_for_five_shots_and_skis_on() {
    let mut solo = Solo::new(Event::Biathlon);
    for (stage, range) in (1..).zip(RANGES) {
        let racer = solo.play_until(is_aiming);
        assert!(racer.speed < Fixed::percent(10));
        assert!((range..range + 3).contains(&racer.distance.of(1)));
        let racer = solo.play_until(|it| matches!(it.state, State::Prompted(_)));
        assert_eq!(racer.shots, stage * TARGETS);
    }
    let racer = solo.play_until(|it| it.time.is_some());
    assert_eq!((racer.shots, racer.misses), (10, 0));
}

#[test]
fn arrows_point_all_four_ways() {
    let mut solo = Solo::new(Event::Biathlon);
    solo.play_until(|it| it.state == State::Loading);
    let arrows = (0..40).map(|seed| solo.clone().with(|it| it.rng = Rng::new(seed)).cue());
    let arrows = Vec::from_iter(arrows);
    let ways = [Action::Left, Action::Right, Action::Up, Action::Down];
    assert!(ways.iter().all(|way| arrows.contains(way)));
    assert!(arrows.iter().all(|arrow| ways.contains(arrow)));
}

#[test]
fn the_way_of_the_arrow_hits_and_any_other_misses() {
    for action in [Action::Left, Action::Right, Action::Up, Action::Down, Action::Fire] {
        let mut solo = at_range();
        let expected = if action == solo.cue() { (Moment::Hit, 0) } else { (Moment::Missed, 1) };
        let racer = solo.press(action);
        assert_eq!((racer.moment, racer.misses), expected, "{action:?}");
        assert_eq!(racer.shots, 1);
    }
}

#[test]
fn a_shot_that_is_not_taken_in_time_is_a_miss() {
    let mut solo = at_range();
    solo.wait_until(|it| it.stage == 1);
    assert_eq!(solo.racer.misses, 0b11111);
}

#[test]
fn a_press_while_loading_fires_no_shot() {
    let mut solo = at_range();
    let arrow = solo.cue();
    solo.press(arrow);
    assert_eq!(solo.press(arrow).shots, 1);
}

#[test]
fn each_miss_adds_five_seconds_to_the_result() {
    let [clean, one, three] = [0, 1, 3].map(|misses| {
        let mut solo = at_range();
        for shot in 0..TARGETS {
            let arrow = solo.cue();
            solo.press(if shot < misses { Action::Fire } else { arrow });
        }
        assert_eq!(penalty(&solo.racer), 500 * misses);
        solo.play_until(|it| it.time.is_some()).time.unwrap()
    });
    assert_eq!([one - clean, three - clean], [500, 1500]);
}

#[test]
fn aim_gives_longer_to_shoot_and_quicker_loading() {
    let [poor, fine] = [1, 3].map(|aim| {
        let mut solo = Solo::new(Event::Biathlon).with(|it| it.skills.aim = aim);
        solo.play_until(is_aiming);
        (solo.wait_until(|it| it.shots == 1), solo.wait_until(is_aiming))
    });
    assert!(fine.0 > poor.0 && fine.1 < poor.1, "{poor:?}, {fine:?}");
}
