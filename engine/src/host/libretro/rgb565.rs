//! The picture for a frontend that takes only 16 bits a pixel.

use core::slice;

/// Converts `0x??RRGGBB` pixels in place, into the first half of their own memory.
///
/// Dropping the low bits is exact for a profile with `color_bits = 16`, whose colours are rounded
/// already.
pub fn narrow(pixels: &mut [u32]) -> &[u16] {
    let (count, wide) = (pixels.len(), pixels.as_mut_ptr());
    let narrow = wide.cast::<u16>();
    for index in 0..count {
        // SAFETY: both places lie in `pixels`. The write only reaches words that have been read.
        unsafe { narrow.add(index).write(rgb565(wide.add(index).read())) };
    }
    // SAFETY: these were just written, and the slice keeps `pixels` borrowed.
    unsafe { slice::from_raw_parts(narrow, count) }
}

fn rgb565(pixel: u32) -> u16 {
    (pixel >> 8 & 0xf800 | pixel >> 5 & 0x07e0 | pixel >> 3 & 0x001f) as u16
}
