use super::*;

#[test]
fn cross_country_is_100_metres() {
    let mut solo = Solo::new(Event::CrossCountry);
    let distance = solo.play_until(|it| it.time.is_some()).distance;
    assert!((Fixed::int(100)..Fixed::int(101)).contains(&distance));
}

#[test]
fn nobody_moves_in_the_countdown() {
    for event in Event::ALL {
        let start = Race::new(Setup { event, ..Setup::default() });
        let mut race = start.clone();
        for _ in 0..3 * 30 {
            race.step(Intent::pressing(Action::Left));
        }
        assert_eq!((race.steps, race.racers()), (0, start.racers()), "{event:?}");
    }
}

#[test]
fn the_clock_is_finer_than_a_step() {
    // A step at this speed is very nearly a metre.
    let times = [25, 50, 75].map(|centimetres| {
        let mut solo = Solo::new(Event::CrossCountry).with(|it| {
            (it.distance, it.speed) = (Fixed::percent(10_000 - centimetres), Fixed::int(30));
        });
        solo.steps = 300;
        solo.wait(1).racer.time
    });
    assert_eq!(times, [1001, 1002, 1003].map(Some));
}

#[test]
fn a_race_ends_soon_after_the_last_finish_and_then_stands_still() {
    let mut race = run(Setup::default(), player(SLOPPY, 0, 0));
    let last = race.times().into_iter().max().flatten().unwrap();
    assert!((100..200).contains(&(race.steps * 100 / 30 - last)));
    let before = race.clone();
    race.step(Intent::pressing(Action::Left));
    assert_eq!(race, before);
}

#[test]
fn a_player_who_never_finishes_is_last_at_the_time_limit() {
    let race = run(Setup::default(), |_| Intent::default());
    assert_eq!((race.steps, race.player().time, race.places()[0]), (TIME_LIMIT, None, 2));
}

#[test]
fn equal_times_share_a_place_and_no_time_is_the_last() {
    for (times, places) in [
        ([Some(30), Some(10), Some(20)], [2, 0, 1]),
        ([Some(10), Some(10), Some(20)], [0, 0, 2]),
        ([Some(20), Some(10), Some(20)], [1, 0, 1]),
        ([None, Some(10), None], [2, 0, 2]),
    ] {
        assert_eq!(Race::ended(Setup::default(), times).places(), places, "{times:?}");
    }
}

#[test]
fn any_bytes_make_a_race_that_ends_on_the_course() {
    for event in Event::ALL {
        for (setup, assist) in setups(event, 48).zip([0, 100, 400, 1000].into_iter().cycle()) {
            // Some hands flutter, and some hold a key for seconds.
            let (mut rng, mut byte) = (Rng::new(setup.seed), 0);
            let steadiness = 1 << rng.range(0..8);
            let race = run(Setup { assist, ..setup }, |race| {
                let Racer { distance, across, speed, .. } = *race.player();
                assert!(distance >= Fixed::ZERO && speed >= Fixed::ZERO, "{:?}", race.setup);
                assert!(across.abs() < Fixed::int(20), "{:?}", race.setup);
                byte = if rng.one_in(steadiness) { rng.bits() as u8 } else { byte };
                Intent(byte)
            });
            assert!(race.steps <= TIME_LIMIT);
        }
    }
}

#[test]
fn the_fastest_possible_play_gives_a_time_that_a_save_can_hold() {
    for event in Event::ALL {
        let mut steersman = player(GOOD, 0, 0);
        let race =
            run(
                Setup { event, athlete: STAR, assist: 1000, ..Setup::default() },
                |race| match race.player().state {
                    State::Prompted(it) | State::Aiming(it) => Intent::pressing(it),
                    State::Winding(it) if race.player().timer == race.player().duration + 29 => {
                        Intent::pressing(it)
                    }
                    State::Winding(_) => Intent::default(),
                    _ => steersman(race),
                },
            );
        assert!(race.player().time.is_some_and(|it| it > 0), "{event:?}");
    }
}
