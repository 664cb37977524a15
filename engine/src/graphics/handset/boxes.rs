//! Fills boxes, and keeps track of the handset's colour and clip so as to set them seldom.

use super::strips;
use crate::Color;
use crate::host::midp::java::{Slot, fields, graphics};
use crate::host::midp::{Global, IS_MIDP_2};

fields! {
    WIDTH,
    HEIGHT,
    BLENDS,
    /// The handset's, with its alpha. It is 0 if that is unknown, or a sprite has left its clip.
    COLOR,
    IS_CLIPPED,
}

/// MIDP blends only the pixels that it is given, so a translucent box is tiled with these.
static TILE: [Global<u32>; 256] = [const { Global::new(0) }; _];

pub fn begin(width: i32, height: i32, blends: bool) {
    WIDTH.set(width);
    HEIGHT.set(height);
    BLENDS.set(blends.into());
    COLOR.set(0);
    IS_CLIPPED.set(0);
    strips::begin();
}

/// It holds until the next [`choose`].
pub fn clip(x: i32, y: i32, width: i32, height: i32) {
    graphics::set_clip(Slot::GRAPHICS, x, y, width, height);
    IS_CLIPPED.set(1);
    COLOR.set(0);
}

/// Makes the handset ready to draw anywhere in a `color` that is not clear.
#[inline(always)]
pub fn choose(color: Color) {
    if color.0 as i32 != COLOR.get() {
        COLOR.set(color.0 as i32);
        graphics::set_color(Slot::GRAPHICS, color.0 & 0xff_ffff);
        if !IS_MIDP_2 && IS_CLIPPED.get() != 0 {
            unclip();
        }
    }
}

#[inline(never)]
fn unclip() {
    IS_CLIPPED.set(0);
    graphics::set_clip(Slot::GRAPHICS, 0, 0, WIDTH.get(), HEIGHT.get());
}

/// Some handsets mishandle a box that reaches far beyond the screen, so it is cut to size here.
#[inline(never)]
pub fn fill(x: i32, y: i32, width: i32, height: i32, color: Color) {
    let left = x.max(0);
    let width = (x + width).min(WIDTH.get()) - left;
    if width <= 0 {
        return;
    }
    let top = y.max(0);
    let height = (y + height).min(HEIGHT.get()) - top;
    if height <= 0 {
        return;
    }
    strips::finish();
    if IS_MIDP_2 && color.alpha() < 255 && BLENDS.get() != 0 {
        blend(left, top, width, height, color);
    } else if color.alpha() >= 128 {
        choose(color);
        graphics::fill_rect(Slot::GRAPHICS, left, top, width, height);
    }
}

#[inline(never)]
fn blend(left: i32, top: i32, width: i32, height: i32, color: Color) {
    let across = width.min(TILE.len() as i32);
    let down = height.min(TILE.len() as i32 / across);
    TILE.iter().take((across * down) as usize).for_each(|pixel| pixel.set(color.0));
    let first = TILE.as_ptr().expose_provenance() / size_of::<u32>();
    let (mut x, mut y) = (0, 0);
    while y < height {
        let (across, down) = (across.min(width - x), down.min(height - y));
        graphics::draw_rgb(
            Slot::GRAPHICS,
            Slot::MEMORY,
            first,
            across,
            left + x,
            top + y,
            across,
            down,
            1,
        );
        (x, y) = if x + across < width { (x + across, y) } else { (0, y + down) };
    }
}
