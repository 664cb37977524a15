//! What brings a player back: the difficulties, the athlete to unlock, and the ghosts.

use super::*;
use crate::athletes::{self, STAR};
use crate::rules::Difficulty;

fn set(session: &mut Session, difficulty: Difficulty) {
    session.show(Scene::Difficulties);
    session.choose(Choice::Set(difficulty));
}

#[test]
fn the_difficulty_is_saved_and_a_championship_says_that_it_keeps_its_own() {
    let mut session = Session::new(TINY);
    session.compete(1, GOOD);
    session.show(Scene::Title);
    set(&mut session, Difficulty::Hard);
    let mut session = session.reloaded();
    session.line_up(Event::Moguls);
    assert_eq!(session.game().race().setup.difficulty, Difficulty::Hard);

    session.show(Scene::Title);
    session.choose(Choice::Continue);
    assert_eq!(session.label(Choice::Continue), b"STAY NORMAL");
    session.choose(Choice::Continue);
    assert_eq!(session.game().race().setup.difficulty, Difficulty::Normal);
}

#[test]
fn only_a_championship_that_is_won_above_easy_unlocks_the_star() {
    let mut session = Session::new(TINY);
    for (difficulty, lag, titles, athlete) in [
        (Difficulty::Hard, 20, [false; 3], 0),
        (Difficulty::Easy, GOOD, [true, false, false], 0),
        (Difficulty::Normal, GOOD, [true, true, false], STAR),
    ] {
        set(&mut session, difficulty);
        session.compete(5, lag);
        assert_eq!(session.game().progress.is_unlocking(), athlete == STAR);
        session.choose(Choice::Continue);
        session.show(Scene::Title);
        session = session.reloaded();
        session.show(Scene::Athletes);
        session.choose(Choice::Pick(STAR as u8));
        session.press(Action::Back);
        let progress = &session.game().progress;
        assert_eq!((progress.titles, progress.athlete), (titles, athlete), "{difficulty:?}");
    }
}

#[test]
fn the_star_is_never_a_rival() {
    for player in 0..=STAR {
        let [own, first, second] = [0, 1, 2].map(|index| athletes::in_field(player, index));
        assert!(own == player && first != second);
        assert!([first, second].iter().all(|it| ![player, STAR].contains(it)));
    }
}

#[test]
fn each_events_ghost_fits_in_the_save_and_only_a_better_run_replaces_it() {
    let mut session = Session::new(TINY);
    session.compete(5, 12);
    let ghosts = session.game().progress.ghosts.clone();
    assert!(ghosts.iter().all(|it| it.place(Fixed::int(100)).is_some()));
    for (lag, is_kept) in [(20, true), (6, false)] {
        session = session.reloaded();
        assert_eq!(session.game().progress.ghosts, ghosts);
        session.line_up(Event::CrossCountry);
        session.race(lag);
        assert_eq!(session.game().progress.ghosts == ghosts, is_kept);
    }
}
