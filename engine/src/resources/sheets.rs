//! Stands in for the arena where the handset draws: a group's sprites are PNGs that it decodes.

use core::marker::PhantomData;
use core::ops::Range;

use super::copies;
use super::views::nearest_view;
use crate::host::midp::assets;
use crate::host::midp::java::{self, Slot, data, image, jvm, stream, system};
use crate::host::midp::table::{Asset, GROUP_FILE, Sheet, kind, slot};
use crate::pack::Records;
use crate::{Color, Point, Rect, Sprite};

#[derive(Debug)]
pub struct Arena<'a> {
    pixels: u32,
    peak: u32,
    words: PhantomData<&'a [u32]>,
}

impl<'a> Arena<'a> {
    pub fn new(_: &'a mut [u32]) -> Self {
        Self { pixels: 0, peak: 0, words: PhantomData }
    }

    /// In words.
    pub fn peak(&self) -> usize {
        (self.peak * assets::header().pixel_bytes) as usize / size_of::<u32>()
    }

    pub fn has(&self, group: u16) -> bool {
        of_group(group.into()).any(|(_, sheet)| sheet.is_loaded)
    }

    pub fn add(&mut self, group: u32, _: Records, _: u32) {
        if of_group(group).next().is_none() {
            return;
        }
        // Loading takes the copies' room. Some handsets keep an image's pixels outside the heap,
        // and free them only when it is collected.
        copies::free_all();
        system::collect();
        let file = java::open(GROUP_FILE, Some(group));
        data::new(file, file);
        for (index, sheet) in of_group(group) {
            let place = Slot(slot::FIRST_SHEET + index);
            jvm::new_bytes(sheet.bytes, place);
            data::read_fully(file, place);
            if !sheet.takes_dye {
                image::decode(place, 0, sheet.bytes, place);
                self.pixels += sheet.pixels;
            }
            assets::set_sheet(index, Sheet { is_loaded: true, ..sheet });
        }
        stream::close(file);
        java::end_task();
        self.peak = self.peak.max(self.pixels);
    }

    pub fn remove(&mut self, group: u16) {
        for (index, sheet) in of_group(group.into()).filter(|(_, sheet)| sheet.is_loaded) {
            jvm::clear(Slot(slot::FIRST_SHEET + index));
            self.pixels -= if sheet.takes_dye { 0 } else { sheet.pixels };
            assets::set_sheet(index, Sheet { is_loaded: false, ..sheet });
        }
    }

    pub fn columns(&self, sprite: Sprite) -> Option<Range<i32>> {
        Placed::of(sprite).map(|Placed { area, .. }| area.x..area.x + area.width)
    }

    pub fn bounds(&self, sprite: Sprite) -> Option<Rect> {
        let asset @ Asset { size: [width, height], anchor: [x, y], .. } = loaded(sprite)?;
        let left = if sprite.mirrored != view(&asset, sprite).is_mirrored { width - x } else { x };
        Some(Rect::new(-(left as i32), -(y as i32), width as i32, height as i32))
    }
}

fn of_group(group: u32) -> impl Iterator<Item = (u32, Sheet)> {
    let all = (0..assets::header().sheets).map(|index| (index, assets::sheet(index)));
    all.filter(move |(_, sheet)| sheet.group == group)
}

#[inline(always)]
fn loaded(sprite: Sprite) -> Option<Asset> {
    let asset = assets::asset(sprite.id);
    (matches!(asset.kind, kind::SPRITE | kind::VIEWS) && assets::sheet(asset.sheet).is_loaded)
        .then_some(asset)
}

/// Some of an asset's frames.
struct View {
    first: u32,
    frames: u32,
    is_mirrored: bool,
}

#[inline(always)]
fn view(asset: &Asset, sprite: Sprite) -> View {
    match asset.kind {
        kind::SPRITE => View { first: 0, frames: asset.frames, is_mirrored: false },
        _ => turned_view(sprite),
    }
}

#[inline(never)]
fn turned_view(sprite: Sprite) -> View {
    let asset = assets::asset(sprite.id);
    let angles = || (0..asset.frames).map(|number| assets::frame(&asset, number).angle);
    let (angle, is_mirrored) = nearest_view(angles, sprite.facing);
    let first = angles().take_while(|it| *it != angle).count() as u32;
    View { first, frames: angles().filter(|it| *it == angle).count() as u32, is_mirrored }
}

/// The frame that a sprite shows.
#[derive(Clone, Copy)]
pub struct Placed {
    /// Where it lies when the sprite is drawn at the origin.
    pub area: Rect,
    /// Its corner in the image.
    pub source: Point,
    pub is_mirrored: bool,
    sheet: u32,
}

impl Placed {
    /// `None` if the sprite is not loaded.
    #[inline(always)]
    pub fn of(sprite: Sprite) -> Option<Self> {
        let asset = loaded(sprite)?;
        let view = view(&asset, sprite);
        let frame = assets::frame(
            &asset,
            view.first + sprite.frame.checked_rem_euclid(view.frames as i32)? as u32,
        );
        let point = |[x, y]: [u32; 2]| Point::new(x as i32, y as i32);
        let (corner, size, anchor) = (point(frame.corner), point(frame.size), point(asset.anchor));
        let is_mirrored = sprite.mirrored != view.is_mirrored;
        let left = if is_mirrored { anchor.x - corner.x - size.x } else { corner.x - anchor.x };
        let area = Rect::new(left, corner.y - anchor.y, size.x, size.y);
        Some(Self { area, source: point(frame.source), is_mirrored, sheet: asset.sheet })
    }

    #[inline(always)]
    pub fn image(&self, dye: Color) -> Slot {
        match assets::sheet(self.sheet).takes_dye {
            true => copies::get(self.sheet, dye),
            false => Slot(slot::FIRST_SHEET + self.sheet),
        }
    }
}
