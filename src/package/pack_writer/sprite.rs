//! Gathers an asset's frames as one sprite: trimmed, laid over each other by their anchors, and
//! within its limit of colours.

use super::Entry;
use crate::assets::{Area, Converter};
use crate::diagnostic::Result;
use crate::pack::Bounds;

pub struct Sprite {
    pub bounds: Bounds,
    pub frames: Vec<TrimmedFrame>,
}

#[derive(Default)]
pub struct TrimmedFrame {
    pub angle: u32,
    /// Within the sprite's bounds.
    pub area: Area,
    pub pixels: Vec<[u8; 4]>,
}

impl Sprite {
    pub fn new(entry: &Entry, converter: &Converter) -> Result<Self> {
        let (mut frames, mut anchor) = (Vec::new(), entry.anchor);
        for (angle, keyed) in &entry.sources {
            let Some(keyed) = keyed else {
                frames.push(([0; 2], TrimmedFrame { angle: *angle, ..TrimmedFrame::default() }));
                continue;
            };
            let result = converter.fetch(&keyed.job)?;
            anchor = result.anchor.unwrap_or(anchor);
            frames.extend(result.frames.iter().enumerate().map(|(index, frame)| {
                let pixels = result.pixels(index, frame.visible).as_chunks().0.to_vec();
                (frame.size, TrimmedFrame { angle: *angle, area: frame.visible, pixels })
            }));
        }

        let [width, height] =
            [0, 1].map(|axis| frames.iter().map(|(size, _)| size[axis]).fold(0, u32::max));
        let anchor_in = |size: [u32; 2]| [0, 1].map(|axis| anchor[axis].of(size[axis]));
        let anchor = anchor_in([width, height]);
        let frames = frames.into_iter().map(|(size, mut frame)| {
            let [x, y] = anchor_in(size);
            frame.area.x += anchor[0] - x;
            frame.area.y += anchor[1] - y;
            frame
        });
        let mut sprite =
            Self { bounds: Bounds { width, height, anchor }, frames: frames.collect() };
        sprite.remove_mirrored_views();
        sprite.limit_colors(entry);
        Ok(sprite)
    }

    /// The engine mirrors a view that is missing, so one that was drawn as a mirror image can go.
    fn remove_mirrored_views(&mut self) {
        let view = |angle| self.frames.iter().filter(move |frame| frame.angle == angle);
        let is_mirror = |angle: &u32| {
            let (drawn, other) = (view(*angle), view(360 - angle));
            drawn.clone().count() == other.clone().count()
                && drawn.zip(other).all(|(a, b)| self.mirror(a, b))
        };
        let mut angles: Vec<u32> =
            self.frames.iter().map(|frame| frame.angle).filter(|it| *it > 180).collect();
        angles.dedup();
        angles.retain(is_mirror);
        self.frames.retain(|frame| !angles.contains(&frame.angle));
    }

    /// Whether two frames are mirror images about the anchor. In a box of odd width that is half a
    /// pixel off its middle, which nobody can see.
    fn mirror(&self, a: &TrimmedFrame, b: &TrimmedFrame) -> bool {
        let is_opposite = (a.area.x + b.area.x + a.area.w).abs_diff(2 * self.bounds.anchor[0]) <= 1;
        let reversed = a.pixels.chunks(a.area.w.max(1) as usize).flat_map(|row| row.iter().rev());
        Area { x: 0, ..a.area } == Area { x: 0, ..b.area }
            && (is_opposite || a.pixels.is_empty())
            && reversed.eq(&b.pixels)
    }

    fn limit_colors(&mut self, entry: &Entry) {
        // Dithering needs rows of one width, so the frames are stacked with clear pixels beside them.
        let width = self.frames.iter().map(|frame| frame.area.w).fold(1, u32::max) as usize;
        let stride =
            |frame: &TrimmedFrame| if entry.look.dither { width } else { frame.area.w as usize };
        let mut stacked = Vec::new();
        for frame in &self.frames {
            for row in frame.pixels.chunks(frame.area.w.max(1) as usize) {
                stacked.extend(
                    row.iter().copied().chain(std::iter::repeat([0; 4])).take(stride(frame)),
                );
            }
        }
        let Some(indexed) = entry.look.palette(&stacked, width as u32) else { return };
        let mut reduced = indexed.pixels();
        for frame in &mut self.frames {
            let (stride, own_width) = (stride(frame), frame.area.w as usize);
            let rows = reduced.by_ref().take(stride * frame.area.h as usize).enumerate();
            frame.pixels =
                rows.filter(|(at, _)| at % stride < own_width).map(|(_, pixel)| pixel).collect();
        }
    }
}
