//! Draws a line around all that a model covers.

use glam::Vec4;

/// Gives the `color` to each clear sample that is within `radius` of one that is not.
pub fn draw(samples: &mut [Vec4], width: usize, radius: f32, color: Vec4) {
    let (height, reach) = (samples.len() / width, radius as usize);
    // How far the line reaches along a row, by how many rows away from it the model is.
    let chords = Vec::from_iter(
        (0..=reach).map(|rows| (radius * radius - (rows * rows) as f32).sqrt() as usize),
    );
    let mut is_near = vec![false; samples.len()];
    let is_clear =
        |at: Option<usize>| at.and_then(|it| samples.get(it)).is_some_and(|it| it.w == 0.0);
    for at in (0..samples.len()).filter(|&it| samples[it].w > 0.0) {
        if [at.checked_sub(1), Some(at + 1), at.checked_sub(width), Some(at + width)]
            .into_iter()
            .any(is_clear)
        {
            let (x, y) = (at % width, at / width);
            for row in y.saturating_sub(reach)..height.min(y + reach + 1) {
                let chord = chords[row.abs_diff(y)];
                is_near[row * width..][x.saturating_sub(chord)..width.min(x + chord + 1)]
                    .fill(true);
            }
        }
    }
    for (sample, _) in
        samples.iter_mut().zip(is_near).filter(|(it, is_near)| *is_near && it.w == 0.0)
    {
        *sample = color;
    }
}
