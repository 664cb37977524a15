//! Finds the samples that a triangle covers. Two that share an edge never share or miss a sample.

use std::ops::Range;

use glam::{Vec2, Vec3};

/// Corners are rounded to one part in so many of a sample.
const UNIT: i64 = 256;

pub struct Triangle {
    corners: [[i64; 2]; 3],
    /// Twice its area, and negative if it is anticlockwise on the screen.
    area: i64,
    columns: Range<i64>,
    rows: Range<i64>,
    /// Of the picture.
    width: usize,
}

impl Triangle {
    /// `None` if it plainly covers no sample of a picture of this `size`, as most of a fine mesh do.
    pub fn new([a, b, c]: [Vec2; 3], size: [usize; 2]) -> Option<Self> {
        let fixed = |it: Vec2| [(it.x * UNIT as f32) as i64, (it.y * UNIT as f32) as i64];
        let corners @ [a, b, c] = [fixed(a), fixed(b), fixed(c)];
        // From the first sample whose centre is not before the least corner, to the same for the most.
        let span = |axis: usize| {
            let first = |at: i64| (at + UNIT / 2 - 1).div_euclid(UNIT).clamp(0, size[axis] as i64);
            let span =
                first(a[axis].min(b[axis]).min(c[axis]))..first(a[axis].max(b[axis]).max(c[axis]));
            (!span.is_empty()).then_some(span)
        };
        let (columns, rows) = (span(0)?, span(1)?);
        let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        (area != 0).then_some(Self { corners, area, columns, rows, width: size[0] })
    }

    pub fn is_anticlockwise(&self) -> bool {
        self.area < 0
    }

    /// Twice its area, in samples.
    pub fn doubled_area(&self) -> f32 {
        self.area.abs() as f32 / (UNIT * UNIT) as f32
    }

    /// Calls `visit` with the index of each sample, row by row, and its corners' weights there.
    pub fn fill(&self, mut visit: impl FnMut(usize, Vec3)) {
        let (Self { columns, rows, width, .. }, share) = (self, 1.0 / self.area.abs() as f32);
        // A corner's weight grows from the opposite edge: by so much a column and a row, from its value at the first sample.
        let edges = [(1, 2), (2, 0), (0, 1)].map(|(from, to)| {
            let (from, to) = (self.corners[from], self.corners[to]);
            let [across, down] =
                [from[1] - to[1], to[0] - from[0]].map(|it| it * self.area.signum());
            (
                across * UNIT,
                down * UNIT,
                across * (UNIT / 2 - from[0]) + down * (UNIT / 2 - from[1]),
            )
        });
        for row in rows.clone() {
            let (mut start, mut end) = (columns.start, columns.end);
            for (across, down, first) in edges {
                // A sample that is on an edge belongs to the triangle to its right, or below it.
                let at_start = first + down * row - i64::from((across, down) < (0, 0));
                match across {
                    1.. => start = start.max(-at_start.div_euclid(across)),
                    ..0 => end = end.min(at_start.div_euclid(-across) + 1),
                    0 if at_start < 0 => end = start,
                    0 => {}
                }
            }
            for column in start..end {
                let weights = edges
                    .map(|(across, down, first)| (first + down * row + across * column) as f32);
                visit(row as usize * width + column as usize, Vec3::from(weights) * share);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fan_covers_each_sample_of_its_square_once() {
        let rim =
            [[0.5, 0.5], [4.5, 0.5], [8.5, 0.5], [8.5, 8.5], [3.2, 8.5], [0.5, 8.5], [0.5, 0.5]]
                .map(Vec2::from);
        for hub in [[4.5, 4.5], [2.0, 6.5], [7.3, 1.1]] {
            let mut counts = [0; 100];
            for (at, &[a, b]) in rim.array_windows().enumerate() {
                let corners = if at % 2 == 0 { [hub.into(), a, b] } else { [hub.into(), b, a] };
                Triangle::new(corners, [10, 10]).unwrap().fill(|index, _| counts[index] += 1);
            }
            assert_eq!(counts, std::array::from_fn(|it| i32::from(it % 10 < 8 && it / 10 < 8)));
        }
    }
}
