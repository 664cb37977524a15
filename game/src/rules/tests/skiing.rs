use std::vec::Vec;

use super::*;
use crate::rules::Moment;

/// The events that begin with prompts.
const EVENTS: [Event; 3] = [Event::CrossCountry, Event::Biathlon, Event::Moguls];

/// The speed that the first prompt gives when it is answered after `delay` steps.
fn gain(mut solo: Solo, delay: i32) -> Fixed {
    let side = solo.cue();
    let idle = solo.wait(delay).clone().wait(1).racer.speed;
    solo.press(side).speed - idle
}

#[test]
fn prompts_come_on_either_side_at_random_and_at_uneven_times() {
    let mut solo = Solo::new(Event::CrossCountry);
    let (mut sides, mut gaps) = (Vec::new(), Vec::new());
    for _ in 0..400 {
        gaps.push(solo.wait_until(|it| matches!(it.state, State::Prompted(_))));
        let side = solo.cue();
        solo.press(side);
        solo.racer.distance = Fixed::ZERO;
        sides.push(side);
    }
    let lefts = sides.iter().filter(|&&it| it == Action::Left).count();
    let rights = sides.iter().filter(|&&it| it == Action::Right).count();
    let repeats = sides.windows(2).filter(|pair| pair[0] == pair[1]).count();
    assert_eq!(lefts + rights, 400);
    assert!([lefts, repeats].iter().all(|it| (160..240).contains(it)), "{lefts}, {repeats}");
    assert!((5..10).all(|gap| gaps.contains(&gap)));
}

#[test]
fn the_sooner_a_prompt_is_answered_the_more_speed_it_gives() {
    for event in EVENTS {
        let gains = [35, 20, 10, 9, 0].map(|delay| gain(Solo::new(event), delay));
        assert!(rises(&gains), "{event:?}: {gains:?}");
    }
}

#[test]
fn a_prompt_waits_and_the_latest_answer_still_gives_some_speed() {
    assert!(gain(Solo::new(Event::CrossCountry), 600) > Fixed::percent(50));
}

#[test]
fn the_wrong_side_is_a_fall_that_costs_speed_and_time() {
    for event in EVENTS {
        let mut solo = Solo::new(event).with(|it| it.speed = Fixed::int(10));
        let side = solo.cue();
        let racer = solo.press(opposite(side));
        assert_eq!((racer.state, racer.moment), (State::Fallen, Moment::Fell), "{event:?}");
        assert!(racer.speed < Fixed::int(5));
        assert!(solo.wait_until(|it| it.state != State::Fallen) >= 15);
    }
}

#[test]
fn both_sides_at_once_are_a_fall() {
    let mut solo = Solo::new(Event::CrossCountry);
    solo.cue();
    assert_eq!(solo.step(Intent(7)).state, State::Fallen);
}

#[test]
fn a_press_between_prompts_does_nothing() {
    let mut solo = Solo::new(Event::CrossCountry);
    let side = solo.cue();
    solo.press(side);
    assert_eq!(solo.clone().press(side), &solo.wait(1).racer);
}

#[test]
fn a_skier_who_does_not_push_comes_to_a_stop() {
    let mut solo = Solo::new(Event::CrossCountry).with(|it| it.speed = Fixed::int(10));
    assert!(solo.wait(600).racer.speed < Fixed::percent(1));
}

#[test]
fn power_makes_a_push_stronger() {
    let skier = |power| Solo::new(Event::CrossCountry).with(|it| it.skills.power = power);
    assert!(rises(&[1, 2, 3].map(|power| gain(skier(power), 9))));
}

#[test]
fn grip_makes_a_fall_shorter() {
    let steps = [1, 2, 3].map(|grip| {
        let mut solo = Solo::new(Event::CrossCountry).with(|it| it.skills.grip = grip);
        solo.racer.fall();
        solo.wait_until(|it| it.state != State::Fallen)
    });
    assert!(steps[0] > steps[1] && steps[1] > steps[2], "{steps:?}");
}

#[test]
fn assist_gives_a_delayed_press_the_strength_of_a_prompt_one() {
    let solo = Solo::new(Event::CrossCountry);
    assert_eq!(gain(solo.clone().with(|it| it.grace = 4), 9 + 4), gain(solo, 9));
}
