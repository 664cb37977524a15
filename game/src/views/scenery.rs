//! The landscape around the track. Each optional layer is one function behind one feature.
//!
//! Nothing here has state: every layer follows from the camera and the time, and the further away
//! it is, the slower it moves.

use dropfit_engine::{Canvas, Color, Fixed, Point, Rect};

use super::stage::Stage;
use crate::art::scenery as art;
use crate::rules::FIELD;
use crate::theme;

/// Draws all that lies behind the skiers, covering the whole frame.
pub fn behind(canvas: &mut Canvas, stage: &Stage) {
    distance(canvas, stage);
    snowfield(canvas, stage);
    #[cfg(feature = "trees")]
    trees(canvas, stage);
    #[cfg(feature = "cabins")]
    cabins(canvas, stage);
    #[cfg(feature = "flags")]
    flags(canvas, stage);
    #[cfg(feature = "crowd")]
    crowd(canvas, stage);
}

/// Draws all that lies above the horizon.
pub fn distance(canvas: &mut Canvas, stage: &Stage) {
    canvas.gradient(Rect::new(0, 0, stage.screen.width, stage.horizon), theme::SKY, theme::HAZE);
    #[cfg(feature = "sun")]
    sun(canvas, stage);
    #[cfg(feature = "clouds")]
    clouds(canvas, stage);
    #[cfg(any(feature = "mountains", feature = "hills"))]
    mountains(canvas, stage);
    #[cfg(feature = "birds")]
    birds(canvas, stage);
}

#[cfg(feature = "sun")]
fn sun(canvas: &mut Canvas, stage: &Stage) {
    canvas.sprite(art::SUN, stage.screen.at(Fixed::percent(58), Fixed::percent(60)));
}

#[cfg(feature = "clouds")]
fn clouds(canvas: &mut Canvas, stage: &Stage) {
    stage.scatter(stage.camera / 24 + stage.millis / 160, 130..330, &mut |x, rng| {
        let cloud = if rng.one_in(2) { art::clouds::BIG } else { art::clouds::SMALL };
        canvas.sprite(cloud, Point::new(x, stage.horizon * rng.range(14..48) / 100));
    });
}

#[cfg(feature = "mountains")]
fn mountains(canvas: &mut Canvas, stage: &Stage) {
    let foot = |slowness| Point::new(stage.screen.px(-stage.camera / slowness), stage.horizon);
    canvas.tile(art::mountains::FAR, foot(14));
    canvas.tile(art::mountains::NEAR, foot(6));
}

/// Plain snow-capped peaks, which need no art.
#[cfg(all(feature = "hills", not(feature = "mountains")))]
fn mountains(canvas: &mut Canvas, stage: &Stage) {
    let screen = &stage.screen;
    stage.scatter(stage.camera / 14, 70..210, &mut |x, rng| {
        let height = screen.px(rng.range(70..140));
        for depth in 0..height {
            let y = stage.horizon - height + depth;
            let (lit, shaded) = if depth < height / 3 {
                (theme::SNOW, theme::SHADE)
            } else {
                (Color::rgb(0x99_bbee), Color::rgb(0x77_99dd))
            };
            let half_width = depth * 5 / 6 + 1;
            canvas.rect(Rect::new(x - half_width, y, 2 * half_width, 1), shaded);
            canvas.rect(Rect::new(x - depth / 4, y, half_width + depth / 4, 1), lit);
        }
    });
}

#[cfg(feature = "birds")]
fn birds(canvas: &mut Canvas, stage: &Stage) {
    stage.scatter(stage.camera / 10 - stage.millis / 20, 60..500, &mut |x, rng| {
        let time = stage.millis + rng.range(0..3000);
        let bob = Fixed::ratio(time, 3000).sin().of(stage.screen.px(8));
        let y = stage.horizon * rng.range(22..50) / 100 + bob;
        canvas.sprite(art::birds::GULL.frame(time / 260), Point::new(x, y));
    });
}

/// The ground: drifts along the horizon, the grooves of the lanes, and ripples that show the speed.
pub fn snowfield(canvas: &mut Canvas, stage: &Stage) {
    let Stage { screen, horizon, .. } = *stage;
    let far_snow = Color::rgb(0xe0_effc);
    #[cfg(feature = "mountains")]
    for x in 0..screen.width {
        let wave = Fixed::ratio(x + screen.px(stage.camera / 4), screen.size(380)).sin();
        let height = screen.px(10) + wave.of(screen.px(7));
        canvas.rect(Rect::new(x, horizon - height, 1, height), far_snow);
    }
    let track = stage.ground(27);
    canvas.rect(Rect::new(0, horizon, screen.width, track - horizon), far_snow);
    canvas.rect(Rect::new(0, track, screen.width, screen.height - track), theme::SNOW);

    let thickness = screen.size(3);
    for lane in 0..FIELD {
        for groove in [-2, 0] {
            let y = stage.lane(lane) + groove * thickness;
            canvas.rect(Rect::new(0, y, screen.width, thickness), theme::SHADE);
        }
    }
    stage.scatter(stage.camera, 20..90, &mut |x, rng| {
        let y = stage.ground(35 + 20 * rng.range(0..4) + rng.range(-3..4));
        canvas.rect(Rect::new(x, y, screen.px(rng.range(14..50)), thickness), theme::SHADE);
    });
}

#[cfg(feature = "trees")]
fn trees(canvas: &mut Canvas, stage: &Stage) {
    stage.scatter(stage.camera / 3, 40..190, &mut |x, _| {
        canvas.sprite(art::trees::SPRUCE, Point::new(x, stage.ground(4)));
    });
    stage.scatter(stage.camera / 2, 110..470, &mut |x, _| {
        canvas.sprite(art::trees::PINE, Point::new(x, stage.ground(11)));
    });
}

#[cfg(feature = "cabins")]
fn cabins(canvas: &mut Canvas, stage: &Stage) {
    stage.scatter(stage.camera / 2, 700..1100, &mut |x, _| {
        canvas.sprite(art::cabins::LODGE, Point::new(x, stage.ground(13)));
    });
}

#[cfg(feature = "flags")]
fn flags(canvas: &mut Canvas, stage: &Stage) {
    stage.scatter(stage.camera * 3 / 4, 240..240, &mut |x, rng| {
        let pennant = art::flags::PENNANT.frame(stage.millis / 140 + rng.range(0..3));
        canvas.sprite(pennant, Point::new(x, stage.ground(18)));
    });
}

#[cfg(feature = "crowd")]
fn crowd(canvas: &mut Canvas, stage: &Stage) {
    // A grandstand is a few sections of fans, and as long a gap follows it.
    const SECTIONS: i32 = 4;
    let (width, shift) = (stage.screen.size(160), stage.screen.px(stage.camera * 3 / 4));
    for section in shift.div_euclid(width)..(shift + stage.screen.width) / width + 1 {
        if section.rem_euclid(2 * SECTIONS) < SECTIONS {
            let foot = Point::new(section * width + width / 2 - shift, stage.ground(22));
            canvas.sprite(art::crowd::FANS.frame(stage.millis / 300), foot);
        }
    }
}

/// Draws the snow that falls in front of the skiers.
#[cfg(feature = "snowfall")]
pub fn snowfall(canvas: &mut Canvas, stage: &Stage) {
    let screen = &stage.screen;
    stage.scatter(stage.camera / 2, 4..28, &mut |x, rng| {
        let time = stage.millis + rng.range(0..100_000);
        let sway = Fixed::ratio(time, 2600).sin().of(screen.px(12));
        let fallen = screen.px(time / rng.range(10..22));
        let y = fallen % (screen.height + screen.px(24)) - screen.px(12);
        canvas.sprite(art::snowfall::FLAKE, Point::new(x + sway, y));
    });
}

/// Fills the air with paper that began to fall `millis` ago.
#[cfg(feature = "confetti")]
pub fn confetti(canvas: &mut Canvas, stage: &Stage, millis: i32) {
    const COLORS: [Color; 4] = [theme::RED, theme::GOLD, theme::GREEN, theme::ORANGE];
    let screen = &stage.screen;
    stage.scatter(stage.camera, 2..10, &mut |x, rng| {
        let flutter = Fixed::ratio(millis + rng.range(0..1000), rng.range(600..1100));
        let fallen = screen.px(millis / rng.range(3..7)) - rng.range(0..screen.height);
        let (x, y) = (x + flutter.sin().of(screen.px(10)), fallen % screen.height);
        let height = flutter.cos().abs().of(screen.px(9)) + 1;
        let color = COLORS[rng.bits() as usize % COLORS.len()];
        canvas.rect(Rect::new(x, y - height, screen.size(8), height), color);
    });
}
