//! A source's first frame as a device would show it, for the editor and for a scene's cards.

use image::RgbaImage;

use super::{Area, Converter, Job, Purpose, Requirements};
use crate::diagnostic::Result;
use crate::load::{Fraction, Quality, Source, SourceId};

pub struct Still {
    pub pixels: RgbaImage,
    /// In the source art.
    pub logical_size: [u32; 2],
    pub anchor: [Fraction; 2],
    /// How many the source has, with a sheet's cells.
    pub frames: usize,
}

impl Requirements {
    /// With nothing reduced, at so many times the size of the source art.
    pub fn as_drawn(zoom: f64) -> Self {
        Self {
            class: 0,
            art_scale: Some(Fraction::new(zoom)),
            quality: Quality::default(),
            stub: false,
            shrink: false,
            is_embedded: false,
            purpose: Purpose::Frames,
        }
    }
}

impl Converter<'_> {
    pub fn still(&self, source: (SourceId, &Source), requirements: Requirements) -> Result<Still> {
        let requirements = Requirements { purpose: Purpose::Frames, ..requirements };
        let (result, (_, source)) =
            (self.fetch(&Job::for_source(self.project, source, requirements))?, source);
        let [w, h] = result.frames[0].size;
        let mut pixels = result.pixels(0, Area { x: 0, y: 0, w, h });
        if let Some(indexed) = requirements.look(source).palette(pixels.as_chunks().0, w) {
            pixels
                .pixels_mut()
                .zip(indexed.pixels())
                .for_each(|(pixel, reduced)| pixel.0 = reduced);
        }
        let (logical_size, frames) = (result.frames[0].logical_size, result.frames.len());
        Ok(Still {
            pixels,
            logical_size,
            anchor: result.anchor.unwrap_or(source.rule.anchor),
            frames,
        })
    }
}
