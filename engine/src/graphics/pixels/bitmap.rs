//! The picture that a game can change, as pixels in the engine's memory.

use crate::pack::{Device, Pack, ability};
use crate::{Canvas, Point, Rect, Resources};

#[derive(Debug, Default)]
pub(crate) struct Bitmap<'a> {
    pub bounds: Rect,
    pixels: &'a mut [u32],
}

impl<'a> Bitmap<'a> {
    /// Takes its pixels from `memory`, and gives back the rest.
    pub fn new(pack: &Pack, memory: &'a mut [u32]) -> (Self, &'a mut [u32]) {
        let [width, height] = pack.bitmap_size();
        let (pixels, rest) = memory.split_at_mut(pack.bitmap_pixels());
        (Self { bounds: Rect::new(0, 0, width, height), pixels }, rest)
    }

    pub fn paint(
        &mut self,
        area: Rect,
        device: &Device,
        resources: &Resources,
        draw: impl FnOnce(&mut Canvas),
    ) {
        let Rect { width, height, .. } = self.bounds;
        let (left, top) = (area.x.clamp(0, width), area.y.clamp(0, height));
        let pixels = self.pixels.get_mut((top * width + left) as usize..).unwrap_or_default();
        let size = [area.width.min(width - area.x), area.height.min(height - area.y)];
        let blends = device.has(ability::FULL_ALPHA);
        let mut canvas = Canvas::new(pixels, width as usize, size, blends, resources);
        canvas.corner = Point::new(left - area.x, top - area.y);
        draw(&mut canvas);
    }
}

impl Canvas<'_> {
    /// Draws the bitmap that [`Context::paint`](crate::Context::paint) changes, with its top left
    /// corner at `at`.
    pub fn bitmap(&mut self, at: Point) {
        let Bitmap { bounds: Rect { width, height, .. }, pixels } = &self.resources.bitmap;
        let hidden = (-at.x).max(0);
        for y in self.visible_rows(at.y..at.y + height) {
            let row = self.row(at.x..at.x + width, y);
            if !row.is_empty() {
                row.copy_from_slice(&pixels[((y - at.y) * width + hidden) as usize..][..row.len()]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;
    use crate::graphics::Display;
    use crate::testing::{ARROW, SHAPES, device, sample_pack};
    use crate::{Color, Rng, Screen};

    const SIDE: i32 = 6;

    #[test]
    fn painting_changes_its_area_alone_wherever_that_and_the_bitmap_lie() {
        let (device, mut rng) = (device(SIDE as u32, SIDE as u32), Rng::new(6));
        let bytes = sample_pack(&device);
        let pack = Pack::open(&bytes).unwrap();
        let draw = |canvas: &mut Canvas, origin: Point| {
            canvas.rect(Rect::new(origin.x - 9, origin.y - 9, 30, 30), Color::rgb(0x33));
            canvas.sprite(ARROW, origin.offset(1, 2));
        };
        for _ in 0..2000 {
            let [x, y, right, down] = [(); 4].map(|()| rng.range(-8..9));
            let area = Rect::new(x, y, rng.range(-1..9), rng.range(-1..9));
            let (mut arena, mut pixels) = (vec![0; pack.arena_words], [0; 36]);
            let mut resources = Resources::new(pack, &mut arena);
            resources.load(SHAPES);
            let mut bitmap = Bitmap { bounds: Rect::new(0, 0, SIDE, SIDE), pixels: &mut pixels };
            bitmap.paint(area, &device, &resources, |canvas| draw(canvas, Point::default()));
            resources.bitmap = bitmap;

            let frame = |draw: &dyn Fn(&mut Canvas)| {
                let mut frame = [0; 36];
                draw(
                    &mut Display::new(&mut frame, device).canvas(&Screen::new(&device), &resources),
                );
                frame
            };
            let shown = frame(&|canvas| canvas.bitmap(Point::new(right, down)));
            let whole = frame(&|canvas| draw(canvas, Point::new(x + right, y + down)));
            for (index, (shown, whole)) in (0..).zip(shown.into_iter().zip(whole)) {
                let cell = Point::new(index % SIDE - right, index / SIDE - down);
                let is_painted = area.contains(cell) && resources.bitmap.bounds.contains(cell);
                assert_eq!(shown, if is_painted { whole } else { 0 }, "{area:?} at {cell:?}");
            }
        }
    }
}
