//! Levels: objects with their places, from our TOML or from Tiled, and the pictures that they show.

mod file;
mod pictures;
mod tiled;

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

pub use file::LevelFile;
pub use pictures::{Frames, Picture, Subject, Subjects};

use super::catalog::Catalog;
use super::model;
use super::pose::Pose;
use super::source::{Input, Medium, Source, SourceId};
use crate::diagnostic::{Diagnostic, Place, Problems};
use pictures::Pictures;

pub const MAX_FILE_MEGABYTES: u64 = 32;
pub const MAX_OBJECTS: usize = 250_000;
/// The furthest that an object may be from the level's corner, in world units.
pub const MAX_DISTANCE: i32 = 8_000_000;
pub const MAX_CELL: u32 = 4096;
/// After so many, the rest of a file is not looked at.
const MOST_FAULTS: usize = 20;

/// Each is a flag, a number or text.
pub type Parameters = Map<String, Value>;

pub struct Level {
    pub source: SourceId,
    /// In cells.
    pub size: [u32; 2],
    /// In world units.
    pub cell: [u32; 2],
    pub parameters: Parameters,
    pub pictures: Vec<Picture>,
    /// In the order in which they are drawn.
    pub objects: Vec<Placed>,
    /// Each picture that an `essential` object shows, with the first such object.
    pub essentials: Vec<(usize, Place)>,
}

/// An object, with its turn and its scale snapped to the level's steps.
#[derive(Hash)]
pub struct Placed {
    /// Its place among the level's pictures.
    pub picture: Option<usize>,
    /// To the right, down the map, and up from the ground.
    pub at: [i32; 3],
    pub turn: u32,
    pub percent: u32,
    pub layer: i16,
    pub parameters: Parameters,
}

/// A level as either kind of file gives it.
struct Draft {
    size: [u32; 2],
    cell: [u32; 2],
    parameters: Parameters,
    objects: Vec<DraftObject>,
}

struct DraftObject {
    subject: Option<Subject>,
    pose: Pose,
    at: [i32; 3],
    layer: i16,
    is_essential: bool,
    parameters: Parameters,
    place: Place,
}

/// The steps to which turns and scales snap.
#[derive(Clone, Copy)]
struct Steps {
    degrees: u32,
    percent: u32,
}

impl Steps {
    /// The largest scale, in percent.
    const MAX_PERCENT: u32 = 3200;

    fn turn(self, degrees: f64) -> u32 {
        let steps = (degrees.rem_euclid(360.0) / f64::from(self.degrees)).round();
        (steps as u32 * self.degrees).min(360) % 360
    }

    /// The steps count from the full size, so that it is always among them.
    fn percent(self, scale: f64) -> u32 {
        let step = f64::from(self.percent);
        let snapped = 100.0 + ((scale * 100.0 - 100.0) / step + 0.5).floor() * step;
        let least = (99 % self.percent) + 1;
        (snapped as u32).clamp(least, Self::MAX_PERCENT)
    }
}

impl Hash for Level {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { source: _, size, cell, parameters, pictures, objects, essentials: _ } = self;
        (size, cell, parameters, pictures, objects).hash(hasher);
    }
}

impl Level {
    /// The warning for a level whose art is in two `scenes`, which are never loaded together.
    pub(super) fn split_art(
        &self,
        catalog: &Catalog,
        scenes: &BTreeSet<String>,
    ) -> Option<Diagnostic> {
        let folders = self.pictures.iter().filter_map(|it| Some(it.asset.split_once('/')?.0));
        let folders = BTreeSet::from_iter(folders.filter(|it| scenes.contains(*it)));
        let ([first, second, ..], path) =
            (&Vec::from_iter(folders)[..], &catalog.sources[self.source].path)
        else {
            return None;
        };
        let warning = Diagnostic::warning(format!(
            "{path} shows art from the scenes `{first}` and `{second}`"
        ));
        Some(warning.help(
            "only one is loaded at a time; move what they share to a folder that is no scene",
        ))
    }

    /// The error for each essential object whose picture is left out, for the reason that `cause` gives.
    pub fn lost_essentials(
        &self,
        cause: impl Fn(SourceId) -> Option<(String, String)>,
    ) -> impl Iterator<Item = Diagnostic> {
        self.essentials.iter().filter_map(move |(picture, place)| {
            let Picture { asset, sources, .. } = &self.pictures[*picture];
            let (cause, remedy) =
                sources.iter().map(|&id| cause(id)).collect::<Option<Vec<_>>>()?.pop()?;
            let error =
                place.error(format!("this object is essential, but {cause} leaves out `{asset}`"));
            Some(error.help(format!("{remedy}, or take `essential` from the object")))
        })
    }
}

/// Whether `kind = "level"` applies to a file. The others that its glob matches may be tilesets.
pub(super) fn has_level_format(source: &Source) -> bool {
    [".toml", ".tmx", ".tmj", ".json"].iter().any(|it| it.eq_ignore_ascii_case(source.extension()))
}

/// Reads the levels. Their poses join the sources, and the parts of maps and of models leave them.
pub(super) fn read_all(catalog: &mut Catalog, root: &Path, problems: &Problems) -> Vec<Level> {
    let mut parts = model::parts(catalog);
    let levels = catalog.sources.iter().filter(|it| it.medium() == Medium::Level);
    let drafts = levels
        .filter_map(|it| Some((it.path.clone(), read(it, catalog, root, &mut parts, problems)?)));
    let drafts = Vec::from_iter(drafts);

    let is_part = |it: &mut Source| {
        !it.rule.is_standalone && matches!(&it.input, Input::File(path) if parts.contains(path))
    };
    let parts = Vec::from_iter(catalog.sources.extract_if(.., is_part));
    catalog.sources =
        std::mem::take(&mut catalog.sources).into_iter().flat_map(model::views).collect();
    if drafts.is_empty() {
        return Vec::new();
    }

    let mut pictures = Pictures::new(catalog, &parts);
    let levels = drafts.into_iter().filter_map(|(path, draft)| {
        let source = catalog.sources.iter().position(|it| it.path == path)?;
        Some(pictures.resolve(source, draft, problems))
    });
    let (levels, posed) = (Vec::from_iter(levels), pictures.into_posed());
    catalog.sources.extend(posed);
    levels
}

/// `None` too for a file that proves to be a part of a map.
fn read(
    source: &Source,
    catalog: &Catalog,
    root: &Path,
    parts: &mut BTreeSet<PathBuf>,
    problems: &Problems,
) -> Option<Draft> {
    let Input::File(path) = &source.input else { return None };
    if source.extension().eq_ignore_ascii_case(".toml") {
        let text = problems.check(LevelFile::text(path, root))?;
        return LevelFile::read(text, problems).map(LevelFile::into_draft);
    }
    problems.check(tiled::read(path, catalog, root, parts))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_and_scales_snap_to_the_nearest_step() {
        let steps = Steps { degrees: 45, percent: 40 };
        assert_eq!([22.0, 23.0, -90.0, 350.0, 765.0].map(|it| steps.turn(it)), [0, 45, 270, 0, 45]);
        assert_eq!(
            [1.0, 1.19, 1.2, 0.5, 0.01].map(|it| steps.percent(it)),
            [100, 100, 140, 60, 20]
        );
    }
}
