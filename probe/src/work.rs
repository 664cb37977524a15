//! The two kinds of work that are timed. One round of each defines the points, so neither may ever
//! change, and neither uses the engine.

use core::hint::black_box;

const BODIES: usize = 64;
const SIDE: usize = 64;
const SPRITE_SIDE: usize = 32;

/// Moves 64 bodies through 2,000 steps of gravity, drag and bounces, in fixed point.
pub fn processor() {
    let mut seed = black_box(1_u32);
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 14) as i32
    };
    let mut bodies = [[0; 2]; BODIES].map(|_| [random(), random()]);
    for _ in 0..2000 {
        for [height, speed] in &mut bodies {
            let drag = (i64::from(*speed) * i64::from(speed.abs())) >> 24;
            *speed -= 20_000 + drag as i32;
            *height += *speed;
            if *height < 0 {
                (*height, *speed) = (0, random());
            }
        }
        black_box(&mut bodies);
    }
}

/// Draws 32 frames of 64×64: a gradient, and over it a blended sprite of 32×32.
pub fn drawing() {
    let mut sprite = [0; SPRITE_SIDE * SPRITE_SIDE];
    for (pixel, index) in sprite.iter_mut().zip(0_u32..) {
        *pixel = index.wrapping_mul(0x9e37_79b9);
    }
    let mut screen = [[0; SIDE]; SIDE];
    for frame in 0..32 {
        for (row, y) in screen.iter_mut().zip(0..) {
            row.fill(y * 0x01_0203);
        }
        let (corner, sprite) = (frame % (SIDE - SPRITE_SIDE), black_box(&sprite));
        for (row, source) in screen[corner..].iter_mut().zip(sprite.chunks(SPRITE_SIDE)) {
            for (below, above) in row[corner..].iter_mut().zip(source) {
                *below = blend(*above, *below);
            }
        }
        black_box(&mut screen);
    }
}

fn blend(above: u32, below: u32) -> u32 {
    let alpha = above >> 24;
    let mix = |mask: u32| ((above & mask) * alpha + (below & mask) * (256 - alpha)) >> 8 & mask;
    mix(0xff_00ff) | mix(0x00_ff00)
}
