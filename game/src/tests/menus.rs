//! What the menus show, and where they lead.

use dropfit_engine::Rect;

use super::*;
use crate::views::stage::Stage;

#[test]
fn a_championship_is_erased_only_after_a_question_whose_first_answer_keeps_it() {
    let mut session = Session::new(TINY);
    session.compete(1, GOOD);
    session.show(Scene::Title);
    let before = session.game().progress.clone();
    assert!(!session.game().choices().contains(&Choice::NewChampionship));
    for refusal in [Action::Fire, Action::Back] {
        session.show(Scene::Question);
        session.press(refusal);
        assert_eq!((session.game().scene, &session.game().progress), (Scene::Title, &before));
    }
    session.show(Scene::Question);
    session.choose(Choice::NewChampionship);
    assert_eq!(
        (session.game().scene, session.game().progress.championship.round),
        (Scene::Help, 0)
    );
}

#[test]
fn the_last_standings_and_the_podium_survive_a_reload_until_they_have_been_seen() {
    let mut first = Session::new(TINY);
    first.compete(5, GOOD);
    let mut second = first.reloaded();
    for scene in [Scene::Standings, Scene::Ceremony] {
        second.choose(Choice::Continue);
        assert_eq!(second.game().scene, scene);
        assert_eq!(second.game().progress.championship, first.game().progress.championship);
    }
    second.show(Scene::Title);
    assert_eq!(second.reloaded().game().selection(), Some(Choice::NewChampionship));
}

#[test]
fn continuing_shows_the_standings_and_says_that_the_athlete_stays() {
    let mut session = Session::new(TINY);
    session.compete(1, GOOD);
    assert_eq!(session.label(Choice::Continue), b"CONTINUE");
    session.show(Scene::Title);
    session.show(Scene::Athletes);
    session.choose(Choice::Pick(2));
    session.choose(Choice::Continue);
    assert_eq!(session.game().scene, Scene::Standings);
    assert_eq!(session.label(Choice::Continue), b"STAY AS MIKA");
    session.show(Scene::Question);
    session.choose(Choice::NewChampionship);
    assert_eq!(session.game().race().setup.athlete, 2);
}

#[test]
fn a_menu_shows_as_many_choices_as_it_has_room_for() {
    for shape @ [width, height, _] in SHAPES {
        let mut session = Session::new(shape);
        let (screen, game) = (session.screen(), session.game());
        let buttons =
            Vec::from_iter(game.choices().iter().flat_map(|&it| game.button(it, &screen)));
        let least = match [width, height] {
            [96, 65] => 1,
            [128, 128] | [320, 240] | [240, 320] => 4,
            _ => game.choices().len(),
        };
        assert!(buttons.len() >= least, "{shape:?}: {buttons:?}");
        for Rect { x, y, width, height } in buttons {
            let corners = [Point::new(x, y), Point::new(x + width - 1, y + height - 1)];
            assert!(corners.iter().all(|&it| screen.bounds().contains(it)), "{shape:?}");
        }
    }
}

#[test]
#[cfg(feature = "touch")]
fn a_tap_takes_the_button_under_it_and_one_on_the_logo_takes_none() {
    for shape in &SHAPES[1..] {
        let mut session = Session::new(*shape);
        let screen = session.screen();
        let middle = session.game().layout(&screen).space.width / 2;
        for percent in [10, 23, 36] {
            session.tap(Point::new(middle, screen.height * percent / 100));
            assert_eq!(session.game().scene, Scene::Title, "{shape:?}");
        }
        let button = session.game().button(Choice::Show(Scene::Records), &screen).unwrap();
        session.tap(button.center());
        assert_eq!(session.game().scene, Scene::Records, "{shape:?}");
    }
}

#[test]
#[cfg(feature = "touch")]
fn one_tap_shows_an_athlete_another_picks_them_and_a_button_leads_back() {
    let mut session = Session::new(DESKTOP);
    let tap = |session: &mut Session, choice| {
        let screen = session.screen();
        session.tap(session.game().button(choice, &screen).unwrap().center());
        (session.game().scene, session.game().progress.athlete)
    };
    session.show(Scene::Athletes);
    assert_eq!(tap(&mut session, Choice::Pick(3)), (Scene::Athletes, 0));
    assert_eq!(tap(&mut session, Choice::Pick(3)), (Scene::Title, 3));
    session.show(Scene::Athletes);
    assert_eq!(tap(&mut session, Choice::Pick(1)), (Scene::Athletes, 3));
    assert_eq!(tap(&mut session, Choice::Show(Scene::Title)), (Scene::Title, 3));
}

#[test]
fn start_and_resume_lie_beside_the_players_skier() {
    const HALF_A_SKIER: i32 = 60;
    for shape in SHAPES {
        let mut session = Session::new(shape);
        let stage = Stage::new(session.runtime.context(), 0);
        let ski_tips = stage.point(HALF_A_SKIER, stage.lane(0)).x;
        session.line_up(Event::CrossCountry);
        for scene in [Scene::Help, Scene::Paused] {
            assert_eq!(session.game().scene, scene);
            for &choice in session.game().choices() {
                let button = session.game().button(choice, &stage.screen).unwrap();
                assert!(button.x >= ski_tips, "{shape:?}: {button:?}");
            }
            session.show(Scene::Racing);
            session.press(Action::Back);
        }
    }
}
