//! The picture that a game can change, as one of the handset's mutable images.

use core::marker::PhantomData;

use super::{boxes, strips};
use crate::host::midp::IS_MIDP_2;
use crate::host::midp::java::{Slot, THROWN, TOP_LEFT, graphics, image, jvm};
use crate::pack::{Device, Pack};
use crate::{Canvas, Point, Rect, Resources};

#[derive(Debug, Default)]
pub(crate) struct Bitmap<'a> {
    pub bounds: Rect,
    pixels: PhantomData<&'a [u32]>,
}

impl<'a> Bitmap<'a> {
    /// It takes none of `memory`.
    pub fn new(pack: &Pack, memory: &'a mut [u32]) -> (Self, &'a mut [u32]) {
        let [width, height] = pack.bitmap_size();
        if width > 0 {
            assert!(image::blank(width, height, Slot::BITMAP) != THROWN);
            image::graphics(Slot::BITMAP, Slot::BITMAP_GRAPHICS);
            // A new image is white, and the colour that it is drawn in is black.
            graphics::fill_rect(Slot::BITMAP_GRAPHICS, 0, 0, width, height);
        }
        (Self { bounds: Rect::new(0, 0, width, height), pixels: PhantomData }, memory)
    }

    pub fn paint(
        &mut self,
        area: Rect,
        device: &Device,
        resources: &Resources,
        draw: impl FnOnce(&mut Canvas),
    ) {
        if self.bounds.width == 0 {
            return;
        }
        let Rect { x, y, width, height } = area;
        jvm::copy(Slot::GRAPHICS, Slot::SET_ASIDE);
        jvm::copy(Slot::BITMAP_GRAPHICS, Slot::GRAPHICS);
        graphics::translate(Slot::GRAPHICS, x, y);
        graphics::set_clip(Slot::GRAPHICS, 0, 0, width, height);
        draw(&mut Canvas::new([width, height], device, resources));
        strips::finish();
        graphics::translate(Slot::GRAPHICS, -x, -y);
        jvm::copy(Slot::SET_ASIDE, Slot::GRAPHICS);
    }
}

impl Canvas<'_> {
    /// Draws the bitmap that [`Context::paint`](crate::Context::paint) changes, with its top left
    /// corner at `at`.
    pub fn bitmap(&mut self, at: Point) {
        if self.resources.bitmap.bounds.width > 0 {
            strips::finish();
            if !IS_MIDP_2 {
                boxes::clip(0, 0, boxes::WIDTH.get(), boxes::HEIGHT.get());
            }
            graphics::draw_image(Slot::GRAPHICS, Slot::BITMAP, at.x, at.y, TOP_LEFT);
        }
    }
}
