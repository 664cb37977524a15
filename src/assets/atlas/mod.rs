//! Packs images into pages, each a PNG with its description in TexturePacker's "JSON hash".
//!
//! Pages are laid out from the frames' sizes alone, and then drawn one at a time.

mod json;
mod layout;
mod space;

use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use image::RgbaImage;
use rayon::prelude::*;

pub use layout::{pack_one_page, pack_tightly};

use super::read::Tag;
use super::recompress::{self, Keep};
use super::reduce::Effort;
use super::{Area, Converter, FrameInfo, Job, Look, Purpose, Requirements, Scale};
use crate::diagnostic::{Diagnostic, Error, Problems, Result};
use crate::load::{self, Asset, Fraction, Medium, Project, Source, SourceId};
use crate::store::Digest;
use layout::Page;

/// What a set of pages holds.
#[derive(Hash)]
pub struct Atlas {
    settings: load::Atlas,
    strips: Vec<Strip>,
}

/// One view of an asset: frames that are played together, and so belong on one page.
#[derive(Hash)]
struct Strip {
    name: String,
    /// The view that is this one's mirror image, if that was not drawn.
    mirror: Option<String>,
    anchor: [Fraction; 2],
    look: Look,
    scale: Scale,
    /// Whether its pages are compressed again.
    shrink: bool,
    members: Vec<Member>,
}

/// One source of a strip.
struct Member {
    stem: String,
    job: Job,
    /// Where the source was drawn again for this class, its usual file gives the logical size.
    replaced: Option<Job>,
    /// Of the results of both.
    key: Digest,
}

/// A job names its file by an absolute path, which must stay out of keys.
impl Hash for Member {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.stem, self.key).hash(hasher);
    }
}

/// A frame of a strip.
struct Sprite<'a> {
    name: String,
    job: &'a Job,
    /// Among the frames of that job.
    index: usize,
    frame: FrameInfo,
    /// The part of the frame that goes on the page.
    area: Area,
    /// Equal for sprites that can share their pixels.
    identity: Digest,
}

impl Sprite<'_> {
    fn longest_side(&self) -> u32 {
        self.area.w.max(self.area.h)
    }
}

/// A strip whose frames are known.
struct Sprites<'a> {
    strip: &'a Strip,
    sprites: Vec<Sprite<'a>>,
    tags: Vec<Tag>,
    anchor: [Fraction; 2],
}

/// Whether `source` goes into an atlas. An image of values never does.
pub fn holds(source: &Source) -> bool {
    source.medium() == Medium::Image && !source.rule.kind.holds_values() && !source.rule.loose
}

/// That of one of the `count` frames of a source with this `stem`.
pub fn frame_name(stem: &str, index: usize, count: usize) -> String {
    if count == 1 { format!("{stem}.png") } else { format!("{stem}_f{index}.png") }
}

/// The assets that go into atlases.
pub fn assets(project: &Project, problems: &Problems) -> Vec<Asset> {
    load::group_assets(&project.catalog, holds, problems)
}

impl Atlas {
    /// `requirements` says what quality is wanted of each source in `class`, or `None` if it is left out.
    pub fn new(
        project: &Project,
        assets: &[Asset],
        class: usize,
        converter: &Converter,
        requirements: impl Fn(SourceId) -> Option<Requirements>,
    ) -> Self {
        let sources = &project.catalog.sources;
        let views =
            assets.iter().flat_map(|asset| asset.views.iter().map(move |view| (asset, view)));
        let strips = views.filter_map(|(asset, (angle, ids))| {
            let requirements = ids.iter().filter_map(|&id| {
                Some((id, Requirements { class, purpose: Purpose::Frames, ..requirements(id)? }))
            });
            let (first, first_wish) = requirements.clone().next()?;
            let view = |angle| format!("{}_d{angle}", asset.name);
            let mirror =
                angle.map(|it| (360 - it) % 360).filter(|it| !asset.views.contains_key(&Some(*it)));
            let members = Vec::from_iter(requirements.map(|(id, requirements)| {
                let (job, replaced) =
                    (Job::new(project, id, requirements), Job::replaced(project, id, requirements));
                let key = Digest::of((
                    converter.key(&job),
                    replaced.as_ref().map(|it| converter.key(it)),
                ));
                Member { stem: sources[id].stem().to_owned(), job, replaced, key }
            }));
            Some(Strip {
                name: angle.map_or_else(|| asset.name.clone(), view),
                mirror: mirror.map(view),
                anchor: sources[first].rule.anchor,
                look: first_wish.look(&sources[first]),
                scale: members[0].job.scale(),
                shrink: first_wish.shrink,
                members,
            })
        });
        Self { settings: project.atlas, strips: strips.collect() }
    }

    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        let members = self.strips.iter().flat_map(|strip| &strip.members);
        members.flat_map(|member| member.replaced.iter().chain([&member.job]))
    }

    /// Hands each page's two files to `take`, with their names.
    pub fn write(
        &self,
        converter: &Converter,
        take: impl Fn(String, Vec<u8>) -> Result<()> + Sync,
    ) -> Result<()> {
        let strips = self.measure(converter)?;
        let sprites = strips.iter().flat_map(|strip| &strip.sprites);
        Error::all(sprites.filter_map(|it| too_large(it, self.settings)))?;

        // A page has one palette and states one scale, so it holds only images that share both.
        let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for sprites @ Sprites { strip, .. } in &strips {
            alike.entry((strip.look, strip.scale == Scale::ONE)).or_default().push(sprites);
        }
        let pages = Vec::from_iter(alike.values().flat_map(|it| layout::pages(it, self.settings)));

        pages.par_iter().enumerate().try_for_each(|(number, page)| {
            let Strip { look, scale, shrink, .. } = *page.strips[0].0.strip;
            let places: BTreeMap<_, _> = page.places.iter().collect();
            let key = Digest::of_our_work((look, page.size, places, self.settings.extrude, shrink));
            let png = converter.cache.get_or(key, || {
                let png = self.draw(page, look, Effort::new(shrink), converter)?;
                Ok(if shrink { recompress::png(png, Keep::Colors) } else { png })
            })?;
            take(json::file_name(number, "png"), png)?;
            take(json::file_name(number, "json"), json::describe(page, number, pages.len(), scale))
        })
    }

    fn measure(&self, converter: &Converter) -> Result<Vec<Sprites<'_>>> {
        let known = Mutex::new(HashMap::new());
        converter.each(self.jobs().map(|job| (job, ())), |job, (), result| {
            let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
            known.insert(job.clone(), (result.frames.clone(), result.tags.clone(), result.anchor));
            Ok(())
        })?;
        let known = known.into_inner().unwrap_or_else(PoisonError::into_inner);

        let strips = self.strips.iter().map(|strip| {
            let mut measured =
                Sprites { strip, sprites: Vec::new(), tags: Vec::new(), anchor: strip.anchor };
            for Member { stem, job, replaced, .. } in &strip.members {
                let (mut frames, tags, anchor) = known[job].clone();
                measured.anchor = anchor.unwrap_or(strip.anchor);
                if let Some(usual) = replaced {
                    let logical_size = known[usual].0[0].logical_size;
                    frames.iter_mut().for_each(|frame| frame.logical_size = logical_size);
                }
                if strip.members.len() == 1 {
                    measured.tags = tags;
                }
                let count = frames.len();
                measured.sprites.extend(frames.into_iter().enumerate().map(|(index, frame)| {
                    self.sprite(frame_name(stem, index, count), job, index, frame)
                }));
            }
            measured
        });
        Ok(strips.collect())
    }

    fn sprite<'a>(&self, name: String, job: &'a Job, index: usize, frame: FrameInfo) -> Sprite<'a> {
        let [w, h] = frame.size;
        let (area, identity) = match frame.visible {
            visible if !self.settings.trim => {
                (Area { x: 0, y: 0, w, h }, Digest::of((frame.digest, visible, w, h)))
            }
            // Loaders divide by a frame's size, so a wholly clear one keeps a pixel.
            Area { w: 0, .. } => (Area { x: 0, y: 0, w: 1, h: 1 }, frame.digest),
            visible => (visible, frame.digest),
        };
        Sprite { name, job, index, frame, area, identity }
    }

    fn draw(
        &self,
        page: &Page,
        look: Look,
        effort: Effort,
        converter: &Converter,
    ) -> Result<Vec<u8>> {
        let mut image = RgbaImage::new(page.size[0], page.size[1]);
        let mut places = page.places.clone();
        let sprites: Vec<_> = page.strips.iter().flat_map(|(_, sprites)| *sprites).collect();
        for sprites in sprites.chunk_by(|a, b| a.job == b.job) {
            let result = converter.fetch(sprites[0].job)?;
            for sprite in sprites {
                if let Some(place) = places.remove(&sprite.identity) {
                    extrude(
                        &mut image,
                        &result.pixels(sprite.index, sprite.area),
                        place,
                        self.settings.extrude,
                    );
                }
            }
        }
        Look { dither: false, ..look }.reduce(&mut image);
        Ok(look.png(&image, effort))
    }
}

/// Copies `sprite` to its place on the `page`, and repeats its edge `border` times around it.
fn extrude(page: &mut RgbaImage, sprite: &RgbaImage, [left, top]: [u32; 2], border: u32) {
    let (width, height) = sprite.dimensions();
    for y in top - border..top + height + border {
        for x in left - border..left + width + border {
            let from =
                (x.saturating_sub(left).min(width - 1), y.saturating_sub(top).min(height - 1));
            page[(x, y)] = sprite[from];
        }
    }
}

fn too_large(sprite: &Sprite, settings: load::Atlas) -> Option<Error> {
    let (side, border) = (sprite.longest_side(), settings.extrude);
    if side + 2 * border <= settings.max_size {
        return None;
    }
    let message = format!(
        "{} does not fit on an atlas page: {side} + 2 × {border} of extrusion = {} pixels, and `max_size` is {}",
        sprite.name,
        side + 2 * border,
        settings.max_size,
    );
    let help = "raise `max_size` or lower `extrude` in [atlas], or give it an [[asset]] rule with atlas = false";
    Some(Error::input(Diagnostic::error(message).help(help)))
}
