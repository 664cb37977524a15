//! The whole game on its real assets: `cargo test -- --ignored`.

use dropfit_engine::harness::Harness;
use dropfit_engine::{Action, Button, Key, STEPS_PER_SECOND};
use molefire::rules::{Battle, Defence, Duel, Field, Missile, Order, Orders, PLAYERS, distance};
use molefire::{Map, Molefire, Saved};

fn start() -> Harness<Molefire> {
    Harness::new("desktop")
}

fn press(harness: &mut Harness<Molefire>, actions: &[Action]) {
    for &action in actions {
        harness.step(&[action]);
        harness.step(&[]);
    }
}

/// Plays on each map with nobody at the keys, and fails unless the battle ends in time.
fn finish(seed: u32, minutes: i32, battle: impl Fn(&mut Field) -> Battle) {
    let mut harness = start();
    for map in 0..Map::COUNT {
        let mut field = Field::EMPTY;
        field.reset(Map(map).mask(harness.context()), seed);
        assert!(field.ground.surface(240).y < 200, "map {map} has no hill for the base");
        let mut battle = battle(&mut field);
        while !battle.is_over() {
            battle.step(&mut field, [Orders::NONE; PLAYERS], &mut |_| {});
            assert!(field.now < minutes * 60 * STEPS_PER_SECOND, "map {map}, seed {seed}");
        }
    }
}

#[test]
#[ignore = "needs dropfit"]
fn rivals_finish_a_duel_on_each_map() {
    for seed in 0..12 {
        finish(seed, 8, |field| Battle::Duel(Duel::new(field, 0, 2 + seed as usize % 3, 3)));
    }
}

#[test]
#[ignore = "needs dropfit"]
fn a_rival_finds_a_person_who_stands_still() {
    (0..8).for_each(|seed| finish(seed, 8, |field| Battle::Duel(Duel::new(field, 1, 1, 3))));
}

#[test]
#[ignore = "needs dropfit"]
fn creatures_take_an_idle_base_on_each_map() {
    finish(0, 2, |field| Battle::Defence(Defence::new(field, 1, &mut |_| {})));
}

/// Turns towards the creature that is nearest to the base, and fires when its shot would land there.
fn gunner(defence: &Defence, field: &Field) -> Orders {
    let (gun, creatures) = (defence.guns()[0], defence.creatures.iter().flatten());
    let nearest = creatures.map(|it| it.middle()).min_by_key(|it| (it.x - defence.base.x).abs());
    let Some(target) = nearest else { return Orders::NONE };
    let miss = |&(angle, power): &(i32, i32)| {
        let mut trial = gun;
        (trial.angle, trial.power) = (angle, power);
        let mut path = trial.shot(Missile::Shell).path(field.drift());
        distance(path.find(|&it| !field.ground.is_air(it)).unwrap(), target)
    };
    let aims = (-27..28).flat_map(|turn| [20, 40, 60].map(|power| (4 * turn + 2, power)));
    let effort =
        |it: &(i32, i32)| 3 * miss(it) + (it.0 - gun.angle).abs() / 2 + (it.1 - gun.power).abs();
    let (angle, power) = aims.filter(|it| i32::abs(it.0) > 45).min_by_key(effort).unwrap();
    Orders::NONE
        .with(Order::Left, angle < gun.angle)
        .with(Order::Right, angle > gun.angle)
        .with(Order::Down, power < gun.power)
        .with(Order::Up, power > gun.power)
        .with(Order::Fire, miss(&(gun.angle, gun.power)) < 16)
}

#[test]
#[ignore = "needs dropfit"]
fn a_careful_gunner_holds_each_map_for_two_minutes_but_not_for_ever() {
    let mut harness = start();
    for map in 0..Map::COUNT {
        let mut field = Field::EMPTY;
        field.reset(Map(map).mask(harness.context()), 0);
        let mut defence = Defence::new(&mut field, 1, &mut |_| {});
        while defence.health > 0 && defence.seconds() < 900 {
            let orders = [gunner(&defence, &field); PLAYERS];
            defence.step(&mut field, orders, &mut |_| {});
        }
        assert!((120..900).contains(&defence.seconds()), "map {map}: {} s", defence.seconds());
    }
}

#[test]
#[ignore = "needs dropfit"]
fn each_recording_ends_with_a_save() {
    for (recording, longest) in [("duel", 0), ("defence", 15)] {
        let mut harness = start();
        harness.play(format!("recordings/{recording}.toml"));
        harness.restart();
        let saved = &harness.game().saved;
        assert_eq!((saved.games, saved.longest), (1, longest), "{recording}");
        assert!(saved.dug > 1000, "{recording}");
    }
}

#[test]
#[ignore = "needs dropfit"]
fn a_changed_key_is_saved_and_obeyed() {
    let (mut harness, key) = (start(), Key::new(0, Button::L));
    press(&mut harness, &[Action::Up, Action::Fire, Action::Down, Action::Fire]);
    harness.step_with_keys(&[key]);
    harness.restart();
    assert_eq!(harness.game().saved.keys[0].key(Order::Right as usize), key);

    press(&mut harness, &[Action::Fire; 3]);
    let column = |harness: &Harness<Molefire>| match &harness.game().battle {
        Battle::Duel(duel) => duel.diggers()[0].middle().x,
        Battle::Defence(_) => panic!("not a duel"),
    };
    let before = column(&harness);
    (0..15).for_each(|_| harness.step(&[Action::Right]));
    assert_eq!(column(&harness), before);
    (0..15).for_each(|_| harness.step_with_keys(&[key]));
    assert!(column(&harness) > before + 10);
}

#[test]
#[ignore = "needs dropfit"]
fn two_people_each_turn_their_own_gun() {
    use Action::*;
    let mut harness = start();
    press(&mut harness, &[Down, Fire, Up, Right, Down, Fire, Fire]);
    (0..15).for_each(|_| harness.step_with_keys(&[Key::new(1, Button::Right)]));
    let Battle::Defence(defence) = &harness.game().battle else { panic!("not a defence") };
    assert!(matches!(defence.guns(), [first, second] if first.angle == -50 && second.angle > 50));
}

#[test]
fn a_key_that_another_player_had_is_swapped() {
    let (mut saved, fire) = (Saved::default(), Order::Fire as usize);
    saved.bind(0, fire, Key::new(1, Button::A));
    let keys = [0, 1].map(|player| saved.keys[player].key(fire));
    assert_eq!(keys, [Key::new(1, Button::A), Key::new(0, Button::A)]);
}
