//! The free space on a page, as the largest rectangles that fit in it (Jylänki's MaxRects).
//!
//! Taking a place compares only the rectangles around it with each other. Comparing all of them,
//! as the usual form does, takes minutes for a few thousand sprites.

#[derive(Clone)]
pub struct Space {
    /// They overlap, but none lies within another.
    free: Vec<Rectangle>,
}

#[derive(Clone, Copy)]
struct Rectangle {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl Space {
    pub fn new([right, bottom]: [u32; 2]) -> Self {
        Self { free: vec![Rectangle { left: 0, top: 0, right, bottom }] }
    }

    /// Takes the place that leaves the thinnest gap, and gives its top left corner.
    pub fn take(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let fits = self.free.iter().filter_map(|it| {
            let beside = (it.right - it.left).checked_sub(width)?;
            let below = (it.bottom - it.top).checked_sub(height)?;
            Some((beside.min(below), beside.max(below), it.top, it.left))
        });
        let (.., top, left) = fits.min()?;
        let taken = Rectangle { left, top, right: left + width, bottom: top + height };

        let near = self.free.extract_if(.., |it| it.touches(taken));
        let (cut, mut kept): (Vec<_>, Vec<_>) = near.partition(|it| it.overlaps(taken));
        let mut pieces = Vec::from_iter(cut.into_iter().flat_map(|it| it.around(taken)));
        while let Some(piece) = pieces.pop() {
            if !kept.iter().chain(&pieces).any(|other| other.contains(piece)) {
                kept.push(piece);
            }
        }
        self.free.append(&mut kept);
        Some([left, top])
    }
}

impl Rectangle {
    fn touches(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    /// What is left of it on each side of `hole`.
    fn around(self, hole: Self) -> impl Iterator<Item = Self> {
        let sides = [
            Self { right: hole.left, ..self },
            Self { bottom: hole.top, ..self },
            Self { left: hole.right, ..self },
            Self { top: hole.bottom, ..self },
        ];
        sides.into_iter().filter(|it| it.left < it.right && it.top < it.bottom)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_pixel_is_given_out_exactly_once(sizes in vec([1..12_u32, 1..12_u32], 0..40)) {
            let (mut space, mut taken) = (Space::new([32, 24]), HashSet::new());
            for [width, height] in sizes.into_iter().chain([[1, 1]; 32 * 24]) {
                let Some([left, top]) = space.take([width, height]) else { continue };
                prop_assert!(left + width <= 32 && top + height <= 24);
                for at in 0..width * height {
                    prop_assert!(taken.insert((left + at % width, top + at / width)));
                }
                for (index, outer) in space.free.iter().enumerate() {
                    let mut others = space.free.iter().enumerate().filter(|it| it.0 != index);
                    prop_assert!(others.all(|(_, inner)| !outer.contains(*inner)));
                }
            }
            prop_assert_eq!(taken.len(), 32 * 24);
        }
    }
}
