//! Fireballs, and the clods that they throw.

use dropfit_engine::{Canvas, Color, Rect, Rng};

use super::camera::Lens;
use super::{GOLD, INK};
use crate::art::effects::{BLAST, POP};
use crate::effects::{Burst, Effects, Kind};

/// The frame of a fireball at each age. The flash is short, and the smoke lingers.
const FRAMES: [i32; 13] = [0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4];
const SOIL: Color = Color::rgb(0xb3_733d);

pub fn draw(canvas: &mut Canvas, lens: &Lens, effects: &Effects) {
    for burst in effects.bursts.iter().flatten() {
        if cfg!(feature = "debris") {
            debris(canvas, lens, burst);
        }
        let sprite = if burst.kind == Kind::Blast { BLAST } else { POP };
        if let Some(&frame) = FRAMES.get(burst.age as usize).filter(|_| burst.kind != Kind::Dirt) {
            canvas.sprite(sprite.frame(frame), lens.at(burst.at));
        }
    }
}

fn debris(canvas: &mut Canvas, lens: &Lens, burst: &Burst) {
    let (count, speed, colors) = match burst.kind {
        Kind::Blast => (14, 90, [SOIL, GOLD, INK]),
        Kind::Pop => (4, 50, [SOIL, GOLD, INK]),
        Kind::Dirt => (5, 36, [SOIL, INK, SOIL]),
        Kind::Splat => (7, 50, [0x94_50f5, 0xd0_b0ff, 0x94_50f5].map(Color::rgb)),
    };
    // The same seed gives the same clods in every frame. Time is in tenths of a step.
    let mut rng = Rng::new((burst.at.x * 512 + burst.at.y) as u32);
    let (screen, time) = (&lens.screen, 10 * (burst.age + 1) - lens.early.of(10));
    let center = lens.at(burst.at);
    for clod in 0..count {
        let (right, up) = (rng.range(-speed..speed) * 2 / 3, rng.range(speed / 3..speed));
        let down = time * time / 280 - up * time / 100;
        let at = center.offset(screen.px(right * time / 100), screen.px(down));
        let side = screen.size(rng.range(3..8) - 3 * burst.age / Burst::LIFE);
        canvas.rect(Rect::around(at, side, side), colors[clod % colors.len()]);
    }
}
