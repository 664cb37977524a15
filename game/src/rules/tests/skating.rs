use super::*;
use crate::rules::skating::LAP;

/// A skater at `speed` whose left gauge has just begun to fill.
fn skater(speed: i32) -> Solo {
    let mut solo = Solo::new(Event::Skating).with(|it| it.speed = Fixed::int(speed));
    assert_eq!(solo.cue(), Action::Left);
    solo
}

/// The speed that a press gives in the step that comes `early` before the gauge's last.
fn gain(mut solo: Solo, early: i32) -> Fixed {
    let coasting = solo.wait(solo.racer.duration - early - 1).clone().wait(1).racer.speed;
    solo.press(Action::Left).speed - coasting
}

#[test]
fn the_race_is_two_laps_of_250_metres() {
    assert_eq!((LAP, Event::Skating.length()), (250, 500));
}

#[test]
fn the_legs_take_turns() {
    let mut solo = skater(0);
    for leg in [Action::Left, Action::Right, Action::Left, Action::Right] {
        assert_eq!(solo.cue(), leg);
        solo.wait(10).press(leg);
    }
}

#[test]
fn the_other_leg_does_nothing() {
    let mut solo = skater(0);
    assert_eq!(solo.wait(10).clone().press(Action::Right), &solo.wait(1).racer);
}

#[test]
fn a_gauge_fills_fast_at_first_and_slower_as_speed_grows() {
    let fills = [15, 10, 5, 0].map(|speed| skater(speed).wait(10).racer.phase(Fixed::ZERO));
    assert!(rises(&fills), "{fills:?}");
}

#[test]
fn a_press_just_short_of_a_full_turn_is_the_strongest() {
    let gains = [12, 8, 4, 1, 0].map(|early| gain(skater(5), early));
    assert!(gains[0] > Fixed::ZERO && rises(&gains), "{gains:?}");
}

#[test]
fn a_press_past_a_full_turn_gives_nothing() {
    assert_eq!([-1, -5].map(|early| gain(skater(5), early)), [Fixed::ZERO; 2]);
}

#[test]
fn a_gauge_that_is_left_alone_passes_to_the_other_leg_with_no_push() {
    let mut solo = skater(0);
    solo.wait_until(|it| it.state == State::Winding(Action::Right));
    assert_eq!(solo.racer.speed, Fixed::ZERO);
}

#[test]
fn power_makes_a_push_stronger() {
    assert!(rises(&[1, 2, 3].map(|power| gain(skater(5).with(|it| it.skills.power = power), 0))));
}

#[test]
fn assist_accepts_a_press_for_as_long_as_the_device_delays_it() {
    let assisted = skater(5).with(|it| it.grace = 4);
    assert!(gain(assisted.clone(), -4) > Fixed::int(3));
    assert_eq!(gain(assisted, -5), Fixed::ZERO);
}
