//! The canvas of a MIDlet whose handset does the drawing. Setting pixels one by one would take its
//! JVM a second for each frame.
//!
//! Shapes become boxes, which every handset draws alike. Their edges are not smoothed.

#[cfg(feature = "bitmap")]
mod bitmap;
mod boxes;
mod shapes;
mod strips;

use core::ops::Range;

use crate::host::midp::IS_MIDP_2;
use crate::host::midp::java::{Slot, TOP_LEFT, graphics};
use crate::pack::{Device, ability, channel_bits};
use crate::resources::Placed;
use crate::{Color, Point, Rect, Resources, Screen, Sprite};
#[cfg(feature = "bitmap")]
pub(crate) use bitmap::Bitmap;

/// The frame that a game draws on, in pixels. Whatever falls outside it is cut off.
#[derive(Debug)]
pub struct Canvas<'a> {
    pub(super) width: i32,
    pub(super) blends: bool,
    pub(super) resources: &'a Resources<'a>,
    color_bits: u32,
}

impl<'a> Canvas<'a> {
    /// Begins to draw on [`Slot::GRAPHICS`].
    #[inline(always)]
    fn new([width, height]: [i32; 2], device: &Device, resources: &'a Resources) -> Self {
        let blends = IS_MIDP_2 && device.has(ability::FULL_ALPHA);
        boxes::begin(width, height, blends);
        Self { width, blends, resources, color_bits: device.color_bits }
    }

    /// Fills `rect`. A single translucent pixel, which only smooths an edge, is left out.
    #[inline(always)]
    pub fn rect(&mut self, rect: Rect, color: Color) {
        let Rect { x, y, width, height } = rect;
        match (color.alpha(), width, height) {
            (255, _, 1) => strips::add(x, x + width, y, color),
            (0..255, 1, 1) => {}
            _ => boxes::fill(x, y, width, height, color),
        }
    }

    /// Fills `rect` with opaque colours that change evenly from its `top` row to its `bottom` one.
    pub fn gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        let [red, green, blue] =
            channel_bits(self.color_bits).unwrap_or([4; 3]).map(|it| (1 << it) - 1);
        let rows = rect.y.max(0)..(rect.y + rect.height).min(boxes::HEIGHT.get());
        // Rows that the screen shows alike are one band.
        let (mut first, mut shown, mut color) = (rows.start, u32::MAX, top);
        for y in rows.clone() {
            let share = (y - rect.y) * 255 / (rect.height - 1).max(1);
            let next = bottom.with_alpha(share as u8).over(top);
            let level =
                |shift: u32, most: u32| (((next.0 >> shift & 0xff) * most + 127) / 255) << shift;
            let levels = level(16, red) | level(8, green) | level(0, blue);
            if levels != shown {
                boxes::fill(rect.x, first, rect.width, y - first, color);
                (first, shown, color) = (y, levels, next);
            }
        }
        boxes::fill(rect.x, first, rect.width, rows.end - first, color);
    }

    /// Draws `sprite` with its anchor at `at`. One that is not loaded draws nothing.
    pub fn sprite(&mut self, sprite: Sprite, at: Point) {
        const MIRROR: i32 = 2;
        let Some(placed @ Placed { area, source, is_mirrored, .. }) = Placed::of(sprite) else {
            return;
        };
        let Rect { x, y, width, height } = Rect { x: at.x + area.x, y: at.y + area.y, ..area };
        let (left, right) = (x.max(0), (x + width).min(boxes::WIDTH.get()));
        let (top, bottom) = (y.max(0), (y + height).min(boxes::HEIGHT.get()));
        if left >= right || top >= bottom {
            return;
        }
        strips::finish();
        let image = placed.image(sprite.dye);
        if IS_MIDP_2 {
            let turn = if is_mirrored { MIRROR } else { 0 };
            return graphics::draw_region(
                Slot::GRAPHICS,
                image,
                source.x,
                source.y,
                width,
                height,
                turn,
                x,
                y,
                TOP_LEFT,
            );
        }
        // MIDP 1.0 draws only whole images, and cannot mirror one. Column by column takes no heap.
        let step = if is_mirrored { 1 } else { right - left };
        let mut column = left;
        while column < right {
            let shown = source.x + if is_mirrored { x + width - 1 - column } else { column - x };
            boxes::clip(column, top, step, bottom - top);
            graphics::draw_image(Slot::GRAPHICS, image, column - shown, y - source.y, TOP_LEFT);
            column += step;
        }
    }

    /// The handset keeps its pixels to itself, so dropfit refuses a game that calls this.
    #[allow(unsafe_code, reason = "the import is only there to be found")]
    pub fn row(&mut self, _columns: Range<i32>, _y: i32) -> &mut [u32] {
        #[link(wasm_import_module = "dropfit")]
        unsafe extern "C" {
            safe fn pixels();
        }
        pixels();
        &mut []
    }
}

/// The handset's screen.
#[derive(Debug)]
pub(crate) struct Display<'a> {
    /// There are none.
    pixels: &'a mut [u32],
    device: Device,
}

impl<'a> Display<'a> {
    pub fn new(pixels: &'a mut [u32], device: Device) -> Self {
        Self { pixels, device }
    }

    pub fn canvas<'b>(&'b mut self, screen: &Screen, resources: &'b Resources) -> Canvas<'b> {
        Canvas::new([screen.width, screen.height], &self.device, resources)
    }

    pub fn present(&mut self, _: &Screen) -> &mut [u32] {
        strips::finish();
        self.pixels
    }
}
