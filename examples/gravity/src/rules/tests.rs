//! Each kind of piece and of gravity, in a bare room of 400 by 400 units.

use dropfit_engine::{Fixed, Vector};

use super::*;

fn law() -> Law {
    Law { strength: Fixed::percent(25), angle: 30, ..Law::default() }
}

fn piece(kind: Kind, x: i32, y: i32) -> Piece {
    let (half, radius) = if kind == Kind::Plum { (0, 15) } else { (20, 0) };
    let shape = Shape::new(Vector::int(half, half), Fixed::int(radius), 0);
    Piece { kind, at: Vector::int(x, y), shape, ..Piece::default() }
}

fn room(law: Law, pieces: &[Piece]) -> Layout {
    let mut layout = Layout::default();
    layout.clear(law, 400, 400);
    assert!(pieces.iter().all(|&piece| layout.add(piece)));
    layout
}

/// Asks for each side in turn, and waits so many steps after each.
fn play(layout: &Layout, sides: &[Side], steps: i32) -> World {
    let mut world = World::new(layout);
    for &side in sides {
        for step in 0..steps {
            world.step(layout, (step == 0).then_some(side));
        }
    }
    world
}

fn place(world: &World, body: usize) -> (i32, i32) {
    let at = world.bodies[body].at;
    (at.x.of(1), at.y.of(1))
}

#[test]
fn the_plum_comes_to_rest_on_each_side() {
    let layout = room(law(), &[piece(Kind::Plum, 200, 200)]);
    let rests = Side::ALL.map(|side| place(&play(&layout, &[side], 60), 0));
    assert_eq!(rests, [(200, 15), (385, 200), (200, 385), (15, 200)]);
}

#[test]
fn the_plum_slides_further_on_ice_than_on_stone() {
    let reach = |kind| {
        let shape = Shape::new(Vector::int(200, 20), Fixed::ZERO, 0);
        let floor = Piece { shape, ..piece(kind, 200, 380) };
        let law = Law { steering: Steering::Lean, ..law() };
        place(&play(&room(law, &[floor, piece(Kind::Plum, 20, 345)]), &[Side::Right], 30), 0).0
    };
    assert!(reach(Kind::Ice) > reach(Kind::Stone) + 80);
}

#[test]
fn a_spring_throws_the_plum_higher_than_it_fell_from() {
    let layout = room(law(), &[piece(Kind::Spring, 200, 380), piece(Kind::Plum, 200, 340)]);
    assert!(place(&play(&layout, &[Side::Down], 20), 0).1 < 200);
}

#[test]
fn a_crate_covers_spikes() {
    let [spikes, plum] = [piece(Kind::Spikes, 200, 390), piece(Kind::Plum, 200, 100)];
    let outcome = |pieces: &[Piece]| play(&room(law(), pieces), &[Side::Down], 60).outcome;
    assert_eq!(outcome(&[spikes, plum]), Some(Outcome::Burst));
    assert_eq!(outcome(&[spikes, plum, piece(Kind::Crate, 200, 200)]), None);
}

#[test]
fn a_button_keeps_its_wall_open_and_a_pedal_does_not() {
    let wall = Piece { travel: Vector::int(0, 80), ..piece(Kind::Wall, 300, 100) };
    let wall_after = |kind, sides: &[Side]| {
        let layout = room(law(), &[wall, piece(kind, 100, 390), piece(Kind::Plum, 100, 300)]);
        place(&play(&layout, sides, 60), 1).1
    };
    assert_eq!(wall_after(Kind::Pedal, &[Side::Down]), 180);
    assert_eq!(wall_after(Kind::Pedal, &[Side::Down, Side::Up]), 100);
    assert_eq!(wall_after(Kind::Button, &[Side::Down, Side::Up]), 180);
}

#[test]
fn a_moving_wall_crushes_the_plum() {
    let wall = Piece { travel: Vector::int(0, 80), period: 90, ..piece(Kind::Wall, 200, 300) };
    let layout = room(law(), &[wall, piece(Kind::Plum, 200, 385)]);
    assert_eq!(play(&layout, &[Side::Down], 60).outcome, Some(Outcome::Burst));
}

#[test]
fn a_teleporter_does_not_send_the_plum_straight_back() {
    let [from, to] = [(100, 200), (300, 385)].map(|(x, y)| piece(Kind::Teleporter, x, y));
    let layout = room(law(), &[from, to, piece(Kind::Plum, 100, 100)]);
    assert_eq!(place(&play(&layout, &[Side::Down], 90), 0), (300, 385));
}

#[test]
fn patient_gravity_keeps_a_turn_until_the_plum_rests() {
    let layout = room(Law { is_patient: true, ..law() }, &[piece(Kind::Plum, 200, 200)]);
    assert_eq!(place(&play(&layout, &[Side::Left], 90), 0), (15, 385));
}

#[test]
fn brief_gravity_returns_and_floating_crates_rise() {
    let law = Law { lasts: 10, crates_float: true, ..law() };
    let layout = room(law, &[piece(Kind::Plum, 100, 200), piece(Kind::Crate, 300, 200)]);
    let world = play(&layout, &[Side::Up], 120);
    assert_eq!([place(&world, 0), place(&world, 1)], [(100, 385), (300, 20)]);
}

#[test]
fn the_last_turn_strands_a_plum_that_misses_the_exit() {
    let layout = room(Law { turns: 1, ..law() }, &[piece(Kind::Plum, 200, 200)]);
    let world = play(&layout, &[Side::Left, Side::Right], 45);
    assert_eq!((world.outcome, place(&world, 0)), (Some(Outcome::Stranded), (15, 200)));
}

#[test]
fn a_planet_pulls_towards_the_middle() {
    let law = Law { steering: Steering::Planet, ..law() };
    let layout = room(law, &[piece(Kind::Stone, 200, 200), piece(Kind::Plum, 350, 200)]);
    assert_eq!(place(&play(&layout, &[Side::Down], 60), 0), (235, 200));
}
