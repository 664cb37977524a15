//! Makes a drawn frame into the device's picture: its colours, and its whole-number enlargement.
//!
//! Both happen in place. The frame is drawn in the top left corner of the screen's own pixels.
//! A browser enlarges the frame itself, so for a page the frame's rows lie end to end.

use super::shades::Shades;
use crate::host::IS_WEB;
use crate::pack::{Device, ability};
use crate::{Canvas, Resources, Screen};

/// The device's screen, as rows of `0x??RRGGBB`.
#[derive(Debug)]
pub(crate) struct Display<'a> {
    pixels: &'a mut [u32],
    device: Device,
}

impl<'a> Display<'a> {
    /// `pixels` has one word for each of the device's.
    pub fn new(pixels: &'a mut [u32], device: Device) -> Self {
        Self { pixels, device }
    }

    pub fn canvas<'b>(&'b mut self, screen: &Screen, resources: &'b Resources) -> Canvas<'b> {
        let blends = self.device.has(ability::FULL_ALPHA);
        Canvas::new(
            self.pixels,
            self.stride(screen),
            [screen.width, screen.height],
            blends,
            resources,
        )
    }

    /// Finishes the frame that was drawn on the canvas.
    pub fn present(&mut self, screen: &Screen) -> &mut [u32] {
        let (stride, zoom) = (self.stride(screen), self.device.zoom as usize);
        let shades = Shades::new(self.device.color_bits);
        // From the bottom up, so that no row is overwritten before it is read.
        for y in (0..screen.height as usize).rev() {
            let row = &mut self.pixels[y * stride..][..stride];
            if let Some(shades) = &shades {
                shades.reduce(&mut row[..screen.width as usize]);
            }
            if zoom > 1 && !IS_WEB {
                widen(row, screen.width as usize, zoom);
                for copy in y * zoom..((y + 1) * zoom).min(self.device.height as usize) {
                    self.pixels.copy_within(y * stride..(y + 1) * stride, copy * stride);
                }
            }
        }
        self.pixels
    }

    fn stride(&self, screen: &Screen) -> usize {
        if IS_WEB { screen.width as usize } else { self.device.width as usize }
    }
}

/// Repeats each of the first `width` pixels `zoom` times, as far as `row` reaches.
fn widen(row: &mut [u32], width: usize, zoom: usize) {
    let mut end = row.len();
    for x in (0..width).rev() {
        let pixel = row[x];
        while end > x * zoom {
            end -= 1;
            row[end] = pixel;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::device;

    fn presented<const N: usize>(device: Device, mut pixels: [u32; N]) -> [u32; N] {
        Display::new(&mut pixels, device).present(&Screen::new(&device));
        pixels
    }

    #[test]
    fn colours_become_the_nearest_that_the_screen_has() {
        for (color_bits, expected) in [
            (24, [0xff_7a1a, 0x1b_2a4e]),
            (16, [0xff_7919, 0x19_284a]),
            (12, [0xff_7722, 0x22_2255]),
            (2, [0xaa_aaaa, 0x00_0000]),
            (1, [0xff_ffff, 0x00_0000]),
        ] {
            let device = Device { color_bits, ..device(2, 1) };
            assert_eq!(presented(device, [0xff_7a1a, 0x1b_2a4e]), expected, "{color_bits} bits");
        }
    }

    #[test]
    fn enlarging_fills_a_screen_that_is_no_multiple_of_the_zoom() {
        let device = Device { zoom: 2, ..device(3, 3) };
        assert_eq!(presented(device, [1, 2, 0, 3, 4, 0, 0, 0, 0]), [1, 1, 2, 1, 1, 2, 3, 3, 4]);
    }
}
