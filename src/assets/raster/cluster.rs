//! Chooses a palette by cutting colour space in two, again and again, where that helps most.
//!
//! Every colour ends up in a cluster as a result of the cuts, so no pixel has to search the
//! palette afterwards. That search is what other quantisers spend most of their time on.

use std::array;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::{CLEAR, Color};

/// At most `limit` colours, and for each of `colors` the place of the one that stands for it.
///
/// Clear, opaque and partly clear colours never share a cluster, unless the limit leaves no room
/// for the last: then each of those joins the nearer of the other two.
pub fn palette(colors: &[Color], counts: &[u32], limit: usize) -> (Vec<Color>, Vec<u8>) {
    let has = |alpha: Range<u16>| colors.iter().any(|it| alpha.contains(&u16::from(it[3])));
    let is_cramped = limit < 3 && has(0..1) && has(255..256);
    let mut points = Vec::with_capacity(colors.len());
    let mut partly_clear = Vec::new();
    let mut places = vec![0; colors.len()];
    let mut palette = Vec::new();
    for (id, (&[red, green, blue, alpha], &count)) in (0..).zip(colors.iter().zip(counts)) {
        let alpha = if is_cramped { u8::MAX * (alpha >> 7) } else { alpha };
        let at = [red, green, blue, alpha];
        match alpha {
            0 if palette.is_empty() => palette.push(CLEAR),
            0 => {}
            u8::MAX => points.push(Point { at, count, id }),
            _ => partly_clear.push(Point { at: premultiplied(at), count, id }),
        }
    }
    let opaque = points.len();
    points.append(&mut partly_clear);

    let kinds = [0..opaque, opaque..points.len()].into_iter().filter(|kind| !kind.is_empty());
    let mut clusters: Vec<_> = kinds.map(|kind| Cluster::new(&points, kind)).collect();
    let mut worst = BinaryHeap::from_iter(clusters.iter().map(Cluster::priority).zip(0..));
    while palette.len() + clusters.len() < limit
        && let Some((1.., index)) = worst.pop()
    {
        let upper = Cluster::cut(&mut clusters[index], &mut points);
        worst.extend([(clusters[index].priority(), index), (upper.priority(), clusters.len())]);
        clusters.push(upper);
    }

    for cluster in clusters {
        for point in &points[cluster.members] {
            places[point.id as usize] = palette.len() as u8;
        }
        palette.push(cluster.sums.mean());
    }
    (palette, places)
}

/// The nearest of those `candidates` that are clear, opaque or neither, as `wanted` is.
pub fn closest(wanted: Color, candidates: &[Color]) -> Color {
    let (at, kind) = (premultiplied(wanted), |color: &Color| (color[3] > 0, color[3] == u8::MAX));
    let distance = |color: &Color| {
        let differences = at.into_iter().zip(premultiplied(*color)).map(|(a, b)| a.abs_diff(b));
        differences.map(|it| u32::from(it).pow(2)).sum::<u32>()
    };
    let alike = candidates.iter().copied().filter(|color| kind(color) == kind(&wanted));
    alike.min_by_key(distance).unwrap_or(wanted)
}

/// A difference between these is one that shows, whatever is behind them.
fn premultiplied([red, green, blue, alpha]: Color) -> Color {
    let times_alpha = |value| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8;
    [times_alpha(red), times_alpha(green), times_alpha(blue), alpha]
}

#[derive(Clone, Copy)]
struct Point {
    at: Color,
    count: u32,
    id: u32,
}

struct Cluster {
    members: Range<usize>,
    sums: Sums,
}

impl Cluster {
    fn new(points: &[Point], members: Range<usize>) -> Self {
        Self { sums: Sums::of(&points[members.clone()]), members }
    }

    /// Zero only if it cannot be cut.
    fn priority(&self) -> u64 {
        self.sums.errors().iter().sum()
    }

    /// Cuts through the mean, across the channel that varies most. Returns the upper part.
    fn cut(&mut self, points: &mut [Point]) -> Self {
        let errors = self.sums.errors();
        let channel = (0..4).max_by_key(|&it| errors[it]).unwrap_or_default();
        let mean = (self.sums.values[channel] / self.sums.count) as u8;

        // A swap for every point, needed or not, is cheaper than a branch that cannot be predicted.
        let members = &mut points[self.members.clone()];
        let mut lower = 0;
        for index in 0..members.len() {
            let is_lower = members[index].at[channel] <= mean;
            members.swap(lower, index);
            lower += usize::from(is_lower);
        }

        let (below, above) = members.split_at(lower);
        let sums = if below.len() < above.len() {
            self.sums.without(&Sums::of(below))
        } else {
            Sums::of(above)
        };
        let upper = Self { members: self.members.start + lower..self.members.end, sums };
        *self = Self {
            members: self.members.start..upper.members.start,
            sums: self.sums.without(&upper.sums),
        };
        upper
    }
}

/// Sums over pixels, by channel.
#[derive(Default)]
struct Sums {
    count: u64,
    values: [u64; 4],
    squares: [u64; 4],
}

impl Sums {
    fn of(points: &[Point]) -> Self {
        let mut sums = Self::default();
        for point in points {
            let (at, count) = (point.at.map(u64::from), u64::from(point.count));
            sums.count += count;
            for (channel, value) in at.into_iter().enumerate() {
                sums.values[channel] += count * value;
                sums.squares[channel] += count * value * value;
            }
        }
        sums
    }

    fn without(&self, part: &Self) -> Self {
        Self {
            count: self.count - part.count,
            values: array::from_fn(|it| self.values[it] - part.values[it]),
            squares: array::from_fn(|it| self.squares[it] - part.squares[it]),
        }
    }

    /// The squared distances from the mean, rounded up.
    fn errors(&self) -> [u64; 4] {
        let square = |sum: u64| match sum.checked_pow(2) {
            Some(square) => square / self.count,
            None => (u128::from(sum).pow(2) / u128::from(self.count)) as u64,
        };
        array::from_fn(|it| self.squares[it] - square(self.values[it]))
    }

    /// With straight alpha.
    fn mean(&self) -> Color {
        let [red, green, blue, alpha] = self.values;
        let straight = |sum: u64| ((sum * 255 + alpha / 2) / alpha) as u8;
        [
            straight(red),
            straight(green),
            straight(blue),
            ((alpha + self.count / 2) / self.count) as u8,
        ]
    }
}
