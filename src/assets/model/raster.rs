//! Finds the samples that a triangle covers. Two that share an edge never share or miss a sample.

use glam::{Vec2, Vec3};

/// Corners are rounded to one part in so many of a sample.
const UNIT: i64 = 256;

pub struct Triangle {
    corners: [[i64; 2]; 3],
    /// Twice its area, and negative if it is anticlockwise on the screen.
    area: i64,
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(corners: [Vec2; 3]) -> Option<Self> {
        let corners @ [a, b, c] =
            corners.map(|it| it.to_array().map(|it| (it * UNIT as f32) as i64));
        let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        (area != 0).then_some(Self { corners, area })
    }

    pub fn is_anticlockwise(&self) -> bool {
        self.area < 0
    }

    /// Twice its area, in samples.
    pub fn doubled_area(&self) -> f32 {
        self.area.abs() as f32 / (UNIT * UNIT) as f32
    }

    /// Calls `visit` with the index of each sample in rows of this `size`, and its corners' weights there.
    pub fn fill(&self, [width, height]: [usize; 2], mut visit: impl FnMut(usize, Vec3)) {
        // The first sample whose centre is not before a corner, for the least corner and the most.
        let span = |axis: usize, count: usize| {
            let firsts = self
                .corners
                .map(|it| (it[axis] + UNIT / 2 - 1).div_euclid(UNIT).clamp(0, count as i64));
            firsts[0].min(firsts[1]).min(firsts[2])..firsts[0].max(firsts[1]).max(firsts[2])
        };
        let (columns, share) = (span(0, width), 1.0 / self.area.abs() as f32);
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
        for row in span(1, height).filter(|_| !columns.is_empty()) {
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
                Triangle::new(corners).unwrap().fill([10, 10], |index, _| counts[index] += 1);
            }
            assert_eq!(counts, std::array::from_fn(|it| i32::from(it % 10 < 8 && it / 10 < 8)));
        }
    }
}
