//! Sprites gathered in any order and drawn from back to front.

use crate::{Canvas, Point, Sprite};

#[derive(Clone, Copy, Debug)]
struct Entry {
    depth: i32,
    sprite: Sprite,
    at: Point,
}

/// Up to 48 sprites, sorted by depth.
pub type DrawList = DrawListOf<48>;

/// Up to `N` sprites, sorted by depth.
#[derive(Debug)]
pub struct DrawListOf<const N: usize> {
    entries: [Entry; N],
    len: usize,
}

impl<const N: usize> Default for DrawListOf<N> {
    fn default() -> Self {
        let unused = Entry { depth: 0, sprite: Sprite::new(0), at: Point::default() };
        Self { entries: [unused; N], len: 0 }
    }
}

impl<const N: usize> DrawListOf<N> {
    /// Adds `sprite` in front of all whose depth is the same or less. For things that stand on
    /// the ground, `at.y` is the depth.
    ///
    /// # Panics
    ///
    /// With debug assertions, as in tests, if the list is full. A package leaves the sprite out.
    pub fn add(&mut self, depth: i32, sprite: Sprite, at: Point) {
        debug_assert!(self.len < N, "the list holds {N} sprites; use a larger `DrawListOf`");
        let Some(entries) = self.entries.get_mut(..=self.len) else { return };
        let mut index = self.len;
        while index > 0 && entries[index - 1].depth > depth {
            entries[index] = entries[index - 1];
            index -= 1;
        }
        entries[index] = Entry { depth, sprite, at };
        self.len += 1;
    }

    /// Draws the sprites, the furthest first.
    pub fn draw(&self, canvas: &mut Canvas) {
        for entry in &self.entries[..self.len] {
            canvas.sprite(entry.sprite, entry.at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_depths_keep_their_order() {
        let mut list = DrawList::default();
        for (id, depth) in (0..).zip([5, -1, 5, 2]) {
            list.add(depth, Sprite::new(id), Point::default());
        }
        let sprites = list.entries[..list.len].iter().map(|entry| entry.sprite);
        assert!(sprites.eq([1, 3, 0, 2].map(Sprite::new)));
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic = "the list holds 48 sprites"]
    fn a_sprite_too_many_is_not_lost_in_silence() {
        let mut list = DrawList::default();
        (0..49).for_each(|depth| list.add(depth, Sprite::new(0), Point::default()));
    }
}
