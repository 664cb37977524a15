//! The ground, and all that stands on it or flies over it.

use dropfit_engine::{Canvas, Color, Fixed, Point, Rect, Sprite, Vector};

use super::camera::Lens;
use super::{CREAM, GOLD, INK, NIGHT, TEAMS, gauge};
use crate::Molefire;
use crate::art::play::{HELMET, feet, shots};
use crate::map::CELL;
use crate::rules::{Battle, Defence, Digger, Duel, Field, Missile, Shot, Weapon, parts_of};

const FLAMES: [Color; 3] = [Color::rgb(0xff_5a26), Color::rgb(0xff_a52e), Color::rgb(0xff_e75a)];
const STEEL: Color = Color::rgb(0x8d_93ab);

pub fn draw(canvas: &mut Canvas, lens: &Lens, game: &Molefire) {
    ground(canvas, lens, &game.field);
    match &game.battle {
        Battle::Duel(it) => duel(canvas, lens, it),
        Battle::Defence(it) => defence(canvas, lens, it, &game.field),
    }
    for it in game.field.shots.iter().flatten() {
        shot(canvas, lens, it);
    }
}

pub fn sprite_of(missile: Missile) -> Sprite {
    match missile {
        Missile::Rocket => shots::ROCKET,
        Missile::Grenade => shots::GRENADE,
        Missile::Pellet => shots::PELLET,
        Missile::Fire | Missile::Flame => shots::FIRE,
        Missile::Cluster => shots::CLUSTER,
        Missile::Bomblet => shots::BOMBLET,
        Missile::Drill => shots::DRILL,
        Missile::Shell => shots::SHELL,
        Missile::Heavy => shots::HEAVY,
        Missile::Carpet => shots::CARPET,
    }
}

fn ground(canvas: &mut Canvas, lens: &Lens, field: &Field) {
    let (Lens { screen, map, .. }, below) = (lens, lens.map.y + lens.map.height);
    for margin in [
        Rect::new(0, 0, screen.width, map.y),
        Rect::new(0, below, screen.width, screen.height - below),
        Rect::new(0, 0, map.x, screen.height),
        Rect::new(map.x + map.width, 0, screen.width - map.x - map.width, screen.height),
    ] {
        canvas.rect(margin, NIGHT);
    }
    canvas.bitmap(Point::new(map.x, map.y));

    let side = screen.size(CELL) + 1;
    for cell in field.fire.cells() {
        let flicker = (cell.x * 7 + cell.y * 5 + field.now / 2) as usize % FLAMES.len();
        let (at, leap) = (lens.at(cell), screen.px(2 * flicker as i32));
        canvas.rect(Rect::new(at.x, at.y - leap, side, side + leap), FLAMES[flicker]);
    }
}

fn duel(canvas: &mut Canvas, lens: &Lens, duel: &Duel) {
    for foot in duel.boxes.iter().flatten() {
        canvas.sprite(feet::BOX, lens.at(foot.offset(0, 2)));
    }
    for it in duel.diggers().iter().rev().filter(|it| it.is_alive()) {
        digger(canvas, lens, it, it.player < duel.people);
    }
}

fn digger(canvas: &mut Canvas, lens: &Lens, digger: &Digger, is_person: bool) {
    let (screen, team) = (&lens.screen, TEAMS[digger.player]);
    let sole = lens.moving(digger.feet.floor().offset(0, 2).into(), digger.moved);
    let above = |units: i32| sole.offset(0, -screen.px(units));
    let (hand, aim) = (above(16), Fixed::ratio(digger.heading(), 360));
    if let Some(rope) = digger.rope {
        canvas.line(hand, lens.at(rope.hook), screen.size(2), CREAM);
        canvas.circle(lens.at(rope.hook), screen.size(4), STEEL);
    }
    if digger.shield > 0 {
        canvas.circle(above(20), screen.px(24 + digger.shield / 3 % 2 * 2), team.with_alpha(90));
    }
    let frame = match digger.is_standing {
        false => 3,
        true if digger.moved.x != Fixed::ZERO => 1 + lens.millis / 110 % 2,
        true => 0,
    };
    let (length, width, color) = barrel_of(Weapon::ALL[digger.weapon].missile);
    barrel(canvas, lens, [hand, hand.towards(aim, screen.px(length))], width, color);
    mole(canvas, lens, sole, digger.player, frame, digger.facing);

    let bar = Rect::around(above(49), screen.px(28), screen.size(4));
    canvas.rect(bar.grown(1), INK);
    gauge(canvas, bar, digger.health, Digger::HEALTH, team);
    if is_person {
        for far in [44, 58, 72] {
            spot(canvas, lens, hand.towards(aim, screen.px(far)), team);
        }
    }
}

fn mole(canvas: &mut Canvas, lens: &Lens, sole: Point, player: usize, frame: i32, facing: i32) {
    canvas.sprite(feet::MOLE.frame(frame).mirrored(facing < 0), sole);
    let crown = sole.offset(0, -lens.screen.px(33 + frame % 2));
    canvas.sprite(HELMET.frame(player as i32).mirrored(facing < 0), crown);
}

/// The length, the width and the colour of the weapon that fires a missile.
fn barrel_of(missile: Missile) -> (i32, i32, Color) {
    match missile {
        Missile::Grenade => (20, 8, Color::rgb(0x5f_b83f)),
        Missile::Pellet => (30, 3, GOLD),
        Missile::Fire => (24, 6, FLAMES[0]),
        Missile::Cluster => (23, 8, Color::rgb(0xff_6fa8)),
        Missile::Drill => (28, 4, Color::rgb(0x35_b6ff)),
        _ => (28, 6, CREAM),
    }
}

fn barrel(canvas: &mut Canvas, lens: &Lens, [from, to]: [Point; 2], width: i32, color: Color) {
    canvas.line(from, to, lens.screen.size(width + 4), INK);
    canvas.line(from, to, lens.screen.size(width), color);
}

/// A dot of a sight, which shows on any sky.
fn spot(canvas: &mut Canvas, lens: &Lens, at: Point, color: Color) {
    let side = lens.screen.size(5);
    canvas.round_rect(Rect::around(at, side, side).grown(1), side / 2 * 2, INK);
    canvas.round_rect(Rect::around(at, side, side), side / 2, color);
}

fn defence(canvas: &mut Canvas, lens: &Lens, defence: &Defence, field: &Field) {
    let screen = &lens.screen;
    canvas.sprite(feet::FORT, lens.at(defence.base.offset(0, 2)));
    for (player, gun) in defence.guns().iter().enumerate().filter(|_| defence.health > 0) {
        // The sight shows the start of the arc in still air. The wind is for the player to judge.
        for cell in gun.shot(Missile::Shell).path(Fixed::ZERO).step_by(3).skip(1).take(7) {
            spot(canvas, lens, lens.at(cell), TEAMS[player]);
        }
        let (pivot, facing) = (lens.at(gun.pivot), if gun.angle < 0 { -1 } else { 1 });
        let muzzle = pivot.towards(Fixed::ratio(gun.angle, 360), screen.px(32));
        barrel(canvas, lens, [pivot, muzzle], 9, STEEL);
        mole(canvas, lens, pivot.offset(0, screen.px(12)), player, 0, facing);
    }
    for creature in defence.creatures.iter().flatten() {
        let sprite = feet::GRUB.frame(field.now / 4).mirrored(creature.feet.x > defence.base.x);
        canvas.sprite(sprite, lens.at(creature.feet.offset(0, 2)));
    }
}

fn shot(canvas: &mut Canvas, lens: &Lens, shot: &Shot) {
    let at = lens.moving(shot.place, shot.velocity);
    if cfg!(feature = "debris") && shot.missile.charge().radius > 7 {
        trail(canvas, lens, shot);
    }
    canvas.sprite(sprite_of(shot.missile).facing(shot.velocity.degrees()), at);
}

/// Puffs of smoke, back along the arc that it has flown.
fn trail(canvas: &mut Canvas, lens: &Lens, shot: &Shot) {
    let (mut place, mut velocity) = (shot.place, shot.velocity);
    let puffs = if parts_of(velocity) > 2 { (shot.age - 2).min(7) } else { 0 };
    for puff in 0..puffs {
        place = place - velocity;
        velocity = velocity - Vector::new(Fixed::ZERO, Shot::GRAVITY);
        let radius = lens.screen.size(5 - puff / 2);
        canvas.circle(
            lens.moving(place, velocity),
            radius,
            CREAM.with_alpha(200 - 24 * puff as u8),
        );
    }
}
