//! Reads the decoded sprites in an [arena](super::arena).

use core::iter;
use core::ops::Range;

use super::Arena;
use super::views::nearest_view;
use crate::{Point, Rect, Sprite};

/// A decoded sprite.
pub(super) struct Picture<'a> {
    pub group: u16,
    pub id: u16,
    pub size: Point,
    pub anchor: Point,
    /// Empty if its pixels are colours themselves.
    colors: &'a [u32],
    frames: &'a [u32],
}

/// Neighbouring pixels of one row that are all opaque or all translucent.
pub(crate) struct Run<'a> {
    /// The first pixel, from the top left corner of the sprite's box.
    pub start: Point,
    pub length: usize,
    colors: &'a [u32],
    words: &'a [u32],
}

impl Run<'_> {
    /// The pixel at `index`, as `0xAARRGGBB`.
    pub fn pixel(&self, index: usize) -> u32 {
        match self.colors {
            [] => self.words[index],
            colors => colors[usize::from((self.words[index / 4] >> (index % 4 * 8)) as u8)],
        }
    }

    /// All its pixels, if they are opaque colours that can be copied as they are.
    pub fn solid(&self) -> Option<&[u32]> {
        (self.colors.is_empty() && self.words.first()? >> 24 == 255).then_some(self.words)
    }
}

impl<'a> Picture<'a> {
    /// Those in an arena's `words`.
    pub fn all(words: &'a [u32]) -> impl Iterator<Item = Self> {
        blocks(words).map_while(|block| {
            let (&[name, size, anchor], mut frames) = block.split_first_chunk()?;
            let colors = take_block(&mut frames)?;
            let (group, id) = (name as u16, (name >> 16) as u16);
            Some(Self { group, id, size: split(size), anchor: split(anchor), colors, frames })
        })
    }

    /// The angle of the view that is nearest to `facing`, and whether it has to be mirrored.
    pub fn view(&self, facing: u16) -> (u32, bool) {
        nearest_view(|| blocks(self.frames).filter_map(|frame| frame.first().copied()), facing)
    }

    /// The runs of a view's frame, whose number wraps around. `None` if there are no frames.
    pub fn runs(&self, angle: u32, frame: i32) -> Option<impl Iterator<Item = Run<'a>> + use<'a>> {
        let frames = || blocks(self.frames).filter_map(|frame| frame.strip_prefix(&[angle]));
        let frame = frame.checked_rem_euclid(frames().count() as i32)?;
        let (mut rest, colors) = (frames().nth(frame as usize)?, self.colors);
        Some(iter::from_fn(move || {
            let (start, length) =
                (split(*rest.split_off_first()?), *rest.split_off_first()? as usize);
            let words =
                rest.split_off(..if colors.is_empty() { length } else { length.div_ceil(4) })?;
            Some(Run { start, length, colors, words })
        }))
    }
}

impl Arena<'_> {
    pub(super) fn has(&self, group: u16) -> bool {
        Picture::all(self.words()).any(|it| it.group == group)
    }

    pub(super) fn bounds(&self, sprite: Sprite) -> Option<Rect> {
        let picture @ Picture { size, anchor, .. } = self.picture(sprite)?;
        let mirrored = sprite.mirrored != picture.view(sprite.facing).1;
        let left = if mirrored { size.x - anchor.x } else { anchor.x };
        Some(Rect::new(-left, -anchor.y, size.x, size.y))
    }

    /// The columns that the frame of `sprite` covers when it is drawn at the origin.
    pub(crate) fn columns(&self, sprite: Sprite) -> Option<Range<i32>> {
        let (anchor, mirrored, runs) = self.runs(sprite)?;
        let spans = runs.map(|run| (run.start.x, run.start.x + run.length as i32));
        let (left, right) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let (left, right) = (left - anchor.x, right - anchor.x);
        Some(if mirrored { -right..-left } else { left..right })
    }

    /// The anchor of `sprite`, whether to mirror it, and the runs of its frame, if it is loaded.
    pub(crate) fn runs(
        &self,
        sprite: Sprite,
    ) -> Option<(Point, bool, impl Iterator<Item = Run<'_>>)> {
        let picture = self.picture(sprite)?;
        let (angle, mirrored) = picture.view(sprite.facing);
        Some((picture.anchor, sprite.mirrored != mirrored, picture.runs(angle, sprite.frame)?))
    }

    pub(super) fn picture(&self, sprite: Sprite) -> Option<Picture<'_>> {
        Picture::all(self.words()).find(|picture| picture.id == sprite.id)
    }
}

fn take_block<'a>(words: &mut &'a [u32]) -> Option<&'a [u32]> {
    let (&length, rest) = words.split_first()?;
    let (block, rest) = rest.split_at_checked(length as usize)?;
    *words = rest;
    Some(block)
}

fn blocks(mut words: &[u32]) -> impl Iterator<Item = &[u32]> {
    iter::from_fn(move || take_block(&mut words))
}

fn split(word: u32) -> Point {
    Point::new((word & 0xffff) as i32, (word >> 16) as i32)
}
