//! Plays the game on its real levels.

use dropfit_engine::Action;
use dropfit_engine::harness::Harness;
use plumb::rules::{Kind, Layout, Outcome};
use plumb::{Plumb, levels};

fn layouts() -> Vec<Layout> {
    let mut harness = Harness::<Plumb>::new("desktop");
    let read = |index| {
        let file = levels::file(&harness.context().resources, index).unwrap();
        let mut layout = Layout::default();
        assert!(levels::read(&file, &mut layout), "level {} has too many pieces", index + 1);
        layout
    };
    (0..levels::COUNT).map(read).collect()
}

/// Each solution starts at the title, from where the game leads to the first unsolved level.
fn solve_all(device: &str) {
    let mut harness = Harness::<Plumb>::new(device);
    for level in 0..levels::COUNT {
        harness.play(format!("solutions/{:02}.toml", level + 1));
        harness.restart();
        let saved = harness.game().progress().stars(level);
        assert_eq!(saved, Some(levels::STARS), "level {}", level + 1);
    }
}

#[test]
#[ignore = "needs dropfit"]
fn each_solution_takes_all_stars_and_is_saved() {
    solve_all("desktop");
}

#[test]
#[ignore = "needs dropfit"]
fn the_solutions_hold_on_the_smallest_screen() {
    solve_all("nokia-3200");
}

#[test]
#[ignore = "needs dropfit"]
fn each_level_is_whole_and_has_a_law_of_its_own() {
    let layouts = layouts();
    for (number, layout) in (1..).zip(&layouts) {
        let count = |kind| layout.pieces().iter().filter(|it| it.kind == kind).count();
        let counts = [Kind::Plum, Kind::Exit, Kind::Star].map(count);
        assert_eq!(counts, [1, 1, levels::STARS.into()], "level {number}");
        assert_eq!(layouts.iter().filter(|it| it.law == layout.law).count(), 1, "level {number}");
    }
}

#[test]
#[ignore = "needs dropfit"]
fn the_first_level_is_solved_by_touch() {
    let mut harness = Harness::<Plumb>::new("desktop");
    // The title, the first tile of the map, and the hint.
    for (x, y) in [(50, 50), (32, 41), (50, 50)] {
        harness.tap(x, y);
    }
    for (x, y) in [(90, 50), (50, 5), (10, 50)] {
        harness.tap(x, y);
        (0..70).for_each(|_| harness.step(&[]));
    }
    assert_eq!(harness.game().world().outcome, Some(Outcome::Won));
}

#[test]
#[ignore = "needs dropfit"]
fn tilt_turns_gravity_once_for_each_lean() {
    let mut harness = Harness::<Plumb>::new("desktop");
    harness.play("tests/tilt.toml");
    let gravity = harness.game().world().gravity;
    assert_eq!((gravity.turns, gravity.heading), (3, 270));
}

#[test]
#[ignore = "needs dropfit"]
fn a_locked_level_does_not_start() {
    let mut harness = Harness::<Plumb>::new("desktop");
    for action in [Action::Fire, Action::Down, Action::Fire, Action::Fire, Action::Right] {
        harness.step(&[action]);
        harness.step(&[]);
    }
    assert_eq!(harness.game().world().ticks, 0);
}

#[test]
#[ignore = "needs dropfit"]
fn a_level_fits_the_smallest_screen() {
    let mut harness = Harness::<Plumb>::new("nokia-3200");
    harness.play("tests/tilt.toml");
    harness.assert_frame("tests/frames/first-level.png");
}
