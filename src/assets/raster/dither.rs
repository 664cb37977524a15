//! Floyd–Steinberg dithering.

use super::Color;

/// Replaces each of `pixels`, in rows of `width`, with what `nearest` gives for it once its
/// neighbours' errors are added. A clear pixel passes no error on, and alpha is never dithered.
pub fn diffuse(pixels: &mut [Color], width: usize, mut nearest: impl FnMut(Color) -> Color) {
    // In sixteenths, with a spare place at each end.
    let mut below = vec![[0_i32; 3]; width + 2];
    let mut here = below.clone();
    for row in pixels.chunks_mut(width) {
        std::mem::swap(&mut here, &mut below);
        below.fill([0; 3]);
        for (x, pixel) in row.iter_mut().enumerate() {
            let mut wanted = *pixel;
            for (value, error) in wanted.iter_mut().zip(here[x + 1]) {
                *value = (i32::from(*value) + error / 16).clamp(0, 255) as u8;
            }
            *pixel = nearest(wanted);
            for channel in (0..3).filter(|_| pixel[3] > 0) {
                let error = i32::from(wanted[channel]) - i32::from(pixel[channel]);
                here[x + 2][channel] += 7 * error;
                below[x][channel] += 3 * error;
                below[x + 1][channel] += 5 * error;
                below[x + 2][channel] += error;
            }
        }
    }
}
