//! Whole races, over many seeds: who wins, and what may not decide it.

use super::*;
use crate::rules::PLAYER;

const RACES: u32 = 60;

/// The races that a player wins, of [`RACES`].
fn wins<P: FnMut(&Race) -> Intent>(event: Event, player: impl Fn(u32) -> P) -> u32 {
    let races = setups(event, RACES).map(|setup| run(setup, player(setup.seed)));
    races.filter(|race| race.places()[PLAYER] == 0).count() as u32
}

/// A good player's mean result, where a race that is not finished counts as the time limit.
fn mean_time(event: Event, delay: usize, change: impl Fn(Setup) -> Setup) -> i32 {
    let races = setups(event, RACES).map(|it| run(change(it), player(GOOD, delay, it.seed)));
    races.map(|race| race.player().time.unwrap_or(8000)).sum::<i32>() / RACES as i32
}

#[test]
fn good_play_nearly_always_wins() {
    for event in Event::ALL {
        let wins = wins(event, |seed| player(GOOD, 0, seed));
        assert!(wins >= RACES * 9 / 10, "{event:?}: {wins}");
    }
}

#[test]
fn sloppy_play_nearly_always_loses() {
    for event in Event::ALL {
        let wins = wins(event, |seed| player(SLOPPY, 0, seed));
        assert!(wins <= RACES / 10, "{event:?}: {wins}");
    }
}

#[test]
fn each_difficulty_is_won_less_often_than_the_one_before_and_the_hardest_by_the_best_play() {
    for event in Event::ALL {
        let wins = |difficulty, lag| {
            let races = setups(event, RACES).map(|it| Setup { difficulty, ..it });
            let races = races.map(|it| run(it, player(lag, 0, it.seed)));
            races.filter(|race| race.places()[PLAYER] == 0).count() as u32
        };
        let [easy, normal, hard] = Difficulty::ALL.map(|it| wins(it, 14));
        assert!(easy > normal && normal > hard, "{event:?}: {easy}, {normal}, {hard}");
        assert!(easy > RACES * 2 / 3 && hard < RACES / 5, "{event:?}: {easy}, {hard}");
        let best = wins(Difficulty::Hard, 5);
        assert!(best > RACES / 2, "{event:?}: {best}");
    }
}

#[test]
fn the_difficulty_does_not_change_the_players_own_time() {
    for setup in Event::ALL.into_iter().flat_map(|event| setups(event, 3)) {
        let times = Difficulty::ALL
            .map(|difficulty| run(Setup { difficulty, ..setup }, player(GOOD, 0, 0)).player().time);
        assert_eq!(times, [times[0]; 3], "{setup:?}");
    }
}

#[test]
fn doing_nothing_never_wins() {
    for event in Event::ALL {
        assert_eq!(wins(event, |_| |_: &Race| Intent::default()), 0, "{event:?}");
    }
}

#[test]
fn mashing_left_and_right_nearly_always_loses() {
    for event in Event::ALL {
        for period in [1, 3, 6] {
            let mash = move |race: &Race| {
                let (side, lock) = [(Action::Left, -1), (Action::Right, 1)]
                    [(race.steps / period).rem_euclid(2) as usize];
                let press = if race.steps % period == 0 { Intent::pressing(side).0 } else { 0 };
                Intent(press | Intent::steering(Fixed::int(lock)).0)
            };
            let wins = wins(event, |_| mash);
            assert!(wins <= RACES / 20, "{event:?}, every {period} steps: {wins}");
        }
    }
}

#[test]
fn the_rivals_always_finish_and_nothing_about_the_player_changes_their_times() {
    for setup in Event::ALL.into_iter().flat_map(|event| setups(event, 12)) {
        let alone = run(setup, |_| Intent::default());
        let raced = run(Setup { assist: 200, ..setup }, player(GOOD, 0, setup.seed));
        assert!(alone.racers()[1..].iter().all(|it| it.time.is_some()), "{setup:?}");
        assert_eq!(alone.times()[1..], raced.times()[1..], "{setup:?}");
    }
}

#[test]
fn assist_makes_a_delayed_players_results_comparable() {
    for event in Event::ALL {
        let direct = mean_time(event, 0, |it| it);
        for (delay, assist) in [(3, 100), (6, 200)] {
            let delayed = mean_time(event, delay, |it| it);
            let assisted = mean_time(event, delay, |it| Setup { assist, ..it });
            let (gap, times) = ((assisted - direct).abs(), [direct, delayed, assisted]);
            assert!(gap < delayed - direct, "{event:?}, {assist} ms: {times:?}");
            assert!(gap <= direct / 20, "{event:?}, {assist} ms: {times:?}");
        }
    }
}

#[test]
fn each_event_favours_an_athlete_with_its_skill() {
    let athlete = |name: &[u8; 4]| ROSTER.iter().position(|it| it.name == *name).unwrap();
    for (event, better, worse) in [
        (Event::CrossCountry, b"OTTO", b"YUKI"),
        (Event::Skating, b"OTTO", b"YUKI"),
        (Event::Biathlon, b"INGA", b"ZURI"),
        (Event::Snowboard, b"ZURI", b"INGA"),
        (Event::Moguls, b"OTTO", b"YUKI"),
    ] {
        let times = [better, worse]
            .map(|name| mean_time(event, 0, |it| Setup { athlete: athlete(name), ..it }));
        assert!(times[0] < times[1], "{event:?}: {times:?}");
    }
}

#[test]
fn only_the_star_has_more_skill_in_all_than_another() {
    for Skills { power, grip, aim } in ROSTER[..STAR].iter().map(|it| it.skills) {
        assert_eq!(power + grip + aim, 6);
    }
}
