//! Biathlon: a track through deep forest, its ranges, and the board that the player shoots at.

use dropfit_engine::{Canvas, Color, Context, Fixed, Point, Rect, Screen, Sprite};

use super::GhostPlace;
use super::figure::cycle;
use super::scenery;
use super::signs::{self, Sign};
use super::stage::Stage;
use super::track::{self, Track};
use crate::rules::biathlon::{RANGES, TARGETS};
use crate::rules::{Moment, Race, Racer, State};
use crate::{art, theme};

/// The steps for which a shot kicks the rifle, and for which the last one stays on the board.
const RECOIL_STEPS: i32 = 4;
const LINGER_STEPS: i32 = 18;

pub fn draw(canvas: &mut Canvas, context: &Context, race: &Race, ghost: GhostPlace) {
    let track = Track::new(context, race);
    let stage = &track.stage;
    scenery::distance(canvas, stage);
    #[cfg(feature = "trees")]
    forest(canvas, stage);
    scenery::snowfield(canvas, stage);
    #[cfg(feature = "trees")]
    glades(canvas, stage);
    #[cfg(feature = "crowd")]
    for metres in [0, RANGES[0] - 10, RANGES[1] - 10, race.setup.event.length()] {
        grandstand(canvas, stage, track.beside(metres).x);
    }
    track.verge(canvas);
    #[cfg(feature = "cabins")]
    for metres in RANGES {
        range(canvas, &track, metres);
    }
    track.draw(canvas, pose, ghost);
    if is_shooting(race.player()) {
        board(canvas, context, race.player());
    }
}

/// A wall of trees along the horizon.
#[cfg(feature = "trees")]
fn forest(canvas: &mut Canvas, stage: &Stage) {
    let foot = Point::new(stage.screen.px(-stage.camera / 5), stage.horizon);
    canvas.tile(art::biathlon::trees::FOREST, foot);
}

/// The nearer trees, and the deer between them.
#[cfg(feature = "trees")]
fn glades(canvas: &mut Canvas, stage: &Stage) {
    use art::biathlon::trees::{DEER, FIR};
    use art::scenery::trees::{PINE, SPRUCE};

    // From the back: what stands there, its speed in twelfths, its spacing and its row.
    let rows = [
        (SPRUCE, 4, 30..130, 3),
        (PINE, 5, 70..270, 8),
        (DEER.frame(stage.millis / 900), 6, 500..1100, 13),
        (FIR, 8, 140..520, 19),
    ];
    for (sprite, speed, spacing, row) in rows {
        stage.scatter(stage.camera * speed / 12, spacing, &mut |x, _| {
            canvas.sprite(sprite, Point::new(x, stage.ground(row)));
        });
    }
}

/// A few sections of fans, centred on `column`.
#[cfg(feature = "crowd")]
fn grandstand(canvas: &mut Canvas, stage: &Stage, column: i32) {
    let fans = art::scenery::crowd::FANS.frame(stage.millis / 300);
    for section in -1..=1 {
        let x = column + section * stage.screen.size(160);
        canvas.sprite(fans, Point::new(x, stage.ground(25)));
    }
}

/// Draws the range that the skiers begin to brake for at `metres`.
#[cfg(feature = "cabins")]
fn range(canvas: &mut Canvas, track: &Track, metres: i32) {
    const BRAKING_METRES: i32 = 1;
    let stop = metres + BRAKING_METRES;
    canvas.sprite(art::biathlon::cabins::TARGETS, track.beside(stop + 1));
    #[cfg(feature = "flags")]
    for ahead in [-4, 5] {
        let sock = art::biathlon::flags::SOCK.frame(track.stage.millis / 160 + ahead);
        canvas.sprite(sock, track.beside(stop + ahead));
    }
    track.mats(canvas, stop);
}

fn has_fired_within(racer: &Racer, steps: i32) -> bool {
    matches!(racer.moment, Moment::Hit | Moment::Missed) && racer.since_moment < steps
}

fn is_shooting(racer: &Racer) -> bool {
    matches!(racer.state, State::Loading | State::Aiming(_))
        || has_fired_within(racer, LINGER_STEPS)
}

fn pose(racer: &Racer, millis: i32) -> Sprite {
    if is_shooting(racer) {
        cycle!(biathlon, AIM, has_fired_within(racer, RECOIL_STEPS).into())
    } else {
        track::pose(racer, millis)
    }
}

/// The middle of the target for `shot`, and the pixels from one target to the next. They are sized
/// by the screen, as they must be read at a glance.
fn target_place(screen: &Screen, shot: i32) -> (Point, i32) {
    let unit = screen.size(3);
    let pitch = (screen.width / (TARGETS + 1)).min(28 * unit);
    let x = screen.width / 2 + (shot % TARGETS - TARGETS / 2) * pitch;
    (Point::new(x, screen.height / 4 + 12 * unit), pitch)
}

/// The arrow that shows on the player's next target.
pub fn arrow(screen: &Screen, player: &Racer) -> Option<Sign> {
    let State::Aiming(action) = player.state else { return None };
    let (center, pitch) = target_place(screen, player.shots);
    Some(Sign { center, radius: pitch * 2 / 3, action })
}

/// Draws the player's five targets.
fn board(canvas: &mut Canvas, context: &Context, player: &Racer) {
    let screen = &context.screen;
    let (unit, (center, pitch)) = (screen.size(3), target_place(screen, TARGETS / 2));
    let plate = Rect::around(center, TARGETS * pitch + pitch / 3, pitch + pitch / 4);
    #[cfg(feature = "cabins")]
    timber_frame(canvas, plate, unit);
    theme::plate(canvas, plate, unit, theme::SKY);

    // The last shot ends the stage, but its range stays on show.
    let is_over = !matches!(player.state, State::Loading | State::Aiming(_));
    let first = (player.stage as i32 - i32::from(is_over)) * TARGETS;
    let place = |shot: i32| target_place(screen, shot).0;
    for shot in first..first + TARGETS {
        let is_missed = player.misses >> shot & 1 == 1;
        target(canvas, place(shot), pitch * 2 / 5, shot < player.shots, is_missed);
    }
    #[cfg(feature = "spray")]
    if player.moment == Moment::Hit {
        sparks(canvas, place(player.shots - 1), pitch, player.since_moment);
    }
    if let Some(Sign { center: at, radius, action }) = arrow(screen, player) {
        let left = Fixed::ONE - player.phase(context.clock.fraction());
        countdown(canvas, plate, unit, left);
        canvas.circle(at, radius * 11 / 10, theme::GOLD);
        canvas.circle(at, radius, theme::INK);
        signs::arrow(canvas, at, radius * 5 / 4, action, Color::WHITE);
    }
}

fn target(canvas: &mut Canvas, center: Point, radius: i32, is_shot: bool, is_missed: bool) {
    canvas.circle(center, radius, theme::INK);
    if is_missed {
        let arm = radius / 2;
        canvas.line(center.offset(-arm, -arm), center.offset(arm, arm), arm, theme::RED);
        canvas.line(center.offset(-arm, arm), center.offset(arm, -arm), arm, theme::RED);
    } else if is_shot {
        canvas.circle(center, radius * 9 / 10, Color::WHITE);
    }
}

/// A bar under the `plate` that shrinks with the share of the time that is `left`.
fn countdown(canvas: &mut Canvas, plate: Rect, unit: i32, left: Fixed) {
    let color = if left > Fixed::percent(40) { theme::GOLD } else { theme::RED };
    let (width, height) = (left.of(plate.width), plate.height / 5 + unit);
    theme::plate(canvas, Rect::new(plate.x, plate.y + plate.height, width, height), unit, color);
}

/// Timber around the `plate`, with snow on top.
#[cfg(feature = "cabins")]
fn timber_frame(canvas: &mut Canvas, plate: Rect, unit: i32) {
    const TIMBER: Color = Color::rgb(0xb8_6f3f);
    let frame = plate.grown(3 * unit);
    theme::plate(canvas, frame, unit, TIMBER);
    let snow = Rect::new(frame.x - unit, frame.y - 3 * unit, frame.width + 2 * unit, 7 * unit);
    theme::plate(canvas, snow, unit, theme::SNOW);
}

/// A ring of sparks that fly from a target, `steps` after it was hit.
#[cfg(feature = "spray")]
fn sparks(canvas: &mut Canvas, center: Point, pitch: i32, steps: i32) {
    const SPARKS: i32 = 10;
    const LIFE_STEPS: i32 = 9;
    if steps < LIFE_STEPS {
        for spark in 0..SPARKS {
            let at = center.towards(Fixed::ratio(spark, SPARKS), pitch * (9 + steps) / 20);
            canvas.circle(at, pitch * (LIFE_STEPS - steps) / 80, theme::GOLD);
        }
    }
}
