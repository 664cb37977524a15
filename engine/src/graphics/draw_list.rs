//! Sprites gathered in any order and drawn from back to front.

use crate::{Canvas, Point, Sprite};

const CAPACITY: usize = 48;

#[derive(Clone, Copy, Debug)]
struct Entry {
    depth: i32,
    sprite: Sprite,
    at: Point,
}

/// Up to 48 sprites, sorted by depth. Any more are left out.
#[derive(Debug)]
pub struct DrawList {
    entries: [Entry; CAPACITY],
    len: usize,
}

impl Default for DrawList {
    fn default() -> Self {
        let unused = Entry { depth: 0, sprite: Sprite::new(0), at: Point::default() };
        Self { entries: [unused; CAPACITY], len: 0 }
    }
}

impl DrawList {
    /// Adds `sprite` in front of all whose depth is the same or less. For things that stand on
    /// the ground, `at.y` is the depth.
    pub fn add(&mut self, depth: i32, sprite: Sprite, at: Point) {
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
    fn a_full_list_takes_no_more() {
        let mut list = DrawList::default();
        (0..100).for_each(|depth| list.add(-depth, Sprite::new(0), Point::default()));
        assert_eq!(list.len, CAPACITY);
    }
}
