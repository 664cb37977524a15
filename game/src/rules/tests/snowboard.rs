use super::*;
use crate::rules::snowboard::{HALF_WIDTH, fall_line, middle, slope};

/// A rider in the middle of the course, heading along it.
fn rider(distance: i32, speed: i32) -> Solo {
    let distance = Fixed::int(distance);
    Solo::new(Event::Snowboard).with(|it| {
        (it.distance, it.across) = (distance, middle(distance));
        (it.speed, it.heading) = (Fixed::int(speed), fall_line(distance));
    })
}

/// Steering that keeps the present heading, which it sets.
fn holding(solo: &mut Solo, sevenths: i32) -> Intent {
    let intent = Intent::steering(Fixed::ratio(sevenths, 7));
    solo.racer.heading = intent.steer() / 8;
    intent
}

fn first_turn(mut solo: Solo) -> Fixed {
    solo.step(Intent::steering(Fixed::ONE)).heading
}

#[test]
fn the_course_winds_to_both_sides_and_full_lock_can_follow_it() {
    let course = || (0..Event::Snowboard.length()).map(Fixed::int);
    assert!(course().any(|it| middle(it) > HALF_WIDTH));
    assert!(course().any(|it| middle(it) < -HALF_WIDTH));
    assert!(course().all(|it| fall_line(it).abs() < Fixed::ratio(1, 8)));
}

#[test]
fn the_heading_approaches_the_steered_one_and_never_passes_it() {
    for percent in [-100, -43, 43, 100] {
        let (mut solo, intent) = (rider(0, 0), Intent::steering(Fixed::percent(percent)));
        let steered = intent.steer() / 8;
        let gaps: [_; 15] = core::array::from_fn(|_| steered - solo.step(intent).heading);
        let mut gaps = gaps.map(|gap| gap * percent.signum());
        gaps.reverse();
        assert!(rises(&gaps), "{percent}: {gaps:?}");
        assert!((Fixed::ZERO..steered.abs() / 10).contains(&gaps[0]));
        assert!(solo.racer.across * percent.signum() > Fixed::ZERO, "the board goes that way");
    }
}

#[test]
fn a_faster_board_turns_more_slowly() {
    assert!(rises(&[15, 10, 5, 0].map(|speed| first_turn(rider(0, speed)))));
}

#[test]
fn more_grip_turns_it_sooner() {
    assert!(rises(
        &[1, 2, 3].map(|grip| first_turn(rider(0, 10).with(|it| it.skills.grip = grip)))
    ));
}

#[test]
fn a_steeper_slope_gives_more_speed() {
    let places = [195, 160, 130];
    assert!(rises(&places.map(|it| slope(Fixed::int(it)))));
    let speeds = places.map(|distance| {
        let mut solo = rider(distance, 0);
        let along = Intent::steering(solo.racer.heading * 8);
        solo.step(along).speed
    });
    assert!(rises(&speeds), "{speeds:?}");
}

#[test]
fn the_nearer_the_heading_is_to_the_fall_line_the_more_speed_it_gains() {
    for side in [-1, 1] {
        let speeds = [6, 4, 2, 0].map(|sevenths| {
            let mut solo = rider(0, 5);
            let intent = holding(&mut solo, side * sevenths);
            solo.step(intent).speed
        });
        assert!(rises(&speeds), "{speeds:?}");
    }
}

#[test]
fn a_sharp_turn_costs_speed() {
    // Both end the step on the fall line, so that the slope gives them the same.
    let straight = rider(0, 12).wait(1).racer.speed;
    let mut turning = rider(0, 12).with(|it| it.heading = Fixed::ratio(-1, 92));
    let turned = turning.step(Intent::steering(Fixed::ONE));
    assert!(turned.heading.abs() < Fixed::ratio(1, 1000));
    assert!(turned.speed < straight - Fixed::percent(5));
}

#[test]
fn a_bank_is_a_fall_after_which_the_rider_goes_on() {
    let mut solo = rider(0, 12);
    while solo.step(Intent::steering(Fixed::ONE)).state != State::Fallen {}
    let racer = &solo.racer;
    assert!(racer.speed < Fixed::int(6));
    assert!((racer.across - middle(racer.distance)).abs() < HALF_WIDTH);
    assert!(solo.wait_until(|it| it.state == State::Gliding) < 30);
}

#[test]
fn steering_survives_being_a_byte() {
    let steer = |percent| Intent::steering(Fixed::percent(percent)).steer().of(7);
    assert_eq!([-300, -100, -43, 0, 14, 100, 300].map(steer), [-7, -7, -3, 0, 1, 7, 7]);
    assert!(!Intent::steering(-Fixed::ONE).is_press());
    assert!((0..=u8::MAX).all(|byte| Intent(byte).steer().abs() <= Fixed::ONE));
}
