//! Finds what each object shows: a sprite that the assets have, or one that is posed for it.

use std::collections::{BTreeMap, HashMap};

use super::{Draft, Level, MAX_OBJECTS, MOST_FAULTS, Placed};
use crate::diagnostic::{Diagnostic, Place, Problems};
use crate::load::asset::{Asset, group_assets};
use crate::load::catalog::Catalog;
use crate::load::name::Name;
use crate::load::pose::{Piece, Pose};
use crate::load::source::{Medium, Source, SourceId};
use crate::text::grouped;
use crate::views::nearest_view;

/// Of all levels together. An engine's pack has room for 65,535 assets.
const MAX_POSES: usize = 20_000;

/// What an object names.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Asset(String),
    /// By its path among the assets, as Tiled names an image.
    File(String),
}

/// One view of a sprite.
#[derive(Clone, Hash)]
pub struct Picture {
    /// The name by which code knows what it is made from.
    pub asset: String,
    /// Its frames.
    pub sources: Vec<SourceId>,
    /// The direction for which the engine picks this view, if it is one of several.
    pub facing: u32,
    pub is_mirrored: bool,
}

/// What a subject in a pose comes to.
pub struct Found<'a> {
    /// As [`Picture::asset`].
    pub asset: &'a str,
    pub frames: Frames,
    facing: u32,
    pub is_mirrored: bool,
}

pub enum Frames {
    AsTheyAre(Vec<SourceId>),
    Posed(Vec<Source>),
}

/// The images that objects may name.
pub struct Subjects<'a> {
    catalog: &'a Catalog,
    pub assets: Vec<Asset>,
    /// A place among those, by the name or by a file's path, in lower case.
    by_name: HashMap<String, usize>,
    by_path: HashMap<&'a str, &'a Source>,
}

impl<'a> Subjects<'a> {
    /// A map may also name the `parts`, which are no assets of their own.
    pub fn new(catalog: &'a Catalog, parts: &'a [Source]) -> Self {
        let is_wanted = |it: &Source| it.medium() == Medium::Image && !it.is_for_level();
        // Frames with a gap are an error only where they are packed.
        let assets = group_assets(catalog, is_wanted, &Problems::default());
        let paths = |asset: &Asset| {
            Vec::from_iter(asset.sources().map(|id| catalog.sources[id].path.to_lowercase()))
        };
        let by_path = (0..)
            .zip(&assets)
            .flat_map(|(at, it)| paths(it).into_iter().map(move |path| (path, at)));
        let by_name = by_path
            .chain((0..).zip(&assets).map(|(at, it)| (it.name.to_lowercase(), at)))
            .collect();
        let files = catalog.sources.iter().chain(parts).filter(|it| is_wanted(it));
        Self { catalog, assets, by_name, by_path: files.map(|it| (&*it.path, it)).collect() }
    }

    pub fn asset(&self, name: &str) -> Option<&Asset> {
        let name = name.replace('\\', "/").to_lowercase();
        Some(&self.assets[*self.by_name.get(name.trim_start_matches("./"))?])
    }

    pub fn find(&self, subject: &Subject, pose: Pose) -> Result<Found<'_>, Diagnostic> {
        let (Subject::Asset(name) | Subject::File(name)) = subject;
        let asset = self.asset(name);
        match subject {
            Subject::Asset(_) => self.view(asset.ok_or_else(|| self.unknown(name))?, pose),
            Subject::File(_) => {
                match asset.filter(|it| it.sources().count() == 1 && pose == Pose::AS_DRAWN) {
                    Some(asset) => self.view(asset, pose),
                    None => {
                        let source = self.by_path.get(&**name).ok_or_else(|| self.unknown(name))?;
                        Ok(Found::posed(Name::of(source).asset, vec![alone(source, pose)]))
                    }
                }
            }
        }
    }

    fn view<'s>(&'s self, asset: &'s Asset, pose: Pose) -> Result<Found<'s>, Diagnostic> {
        let (name, sources) = (&*asset.name, &self.catalog.sources);
        let (first, facing) = (&sources[asset.first()], pose.turn);
        let (ids, pose) = match asset.views.get(&None) {
            Some(ids) => (ids, pose),
            None if first.model().is_some() => match asset.views.get(&Some(pose.turn)) {
                Some(ids) if (Pose { turn: 0, ..pose }) == Pose::AS_DRAWN => (ids, Pose::AS_DRAWN),
                _ => (&asset.views[&Some(0)], pose),
            },
            // What was drawn from several sides is never turned.
            None => {
                let angles = || asset.views.keys().flatten().copied();
                let (angle, is_mirrored) = nearest_view(angles, facing as u16);
                (&asset.views[&Some(angle)], Pose { turn: 0, is_mirrored, ..pose })
            }
        };
        if (Pose { is_mirrored: false, ..pose }) == Pose::AS_DRAWN {
            let (frames, is_mirrored) = (Frames::AsTheyAre(ids.clone()), pose.is_mirrored);
            return Ok(Found { asset: name, frames, facing, is_mirrored });
        }
        let frames = match (pose.piece, &ids[..]) {
            (_, &[id]) => vec![alone(&sources[id], pose)],
            (Piece::Frame(number), _) => {
                let id = ids.get(number as usize).ok_or_else(|| {
                    let error = Diagnostic::error(format!("`{name}` has no frame {number}"));
                    error.help(format!("its frames count from 0 to {}", ids.len() - 1))
                })?;
                vec![alone(&sources[*id], Pose { piece: Piece::Whole, ..pose })]
            }
            _ => {
                let view = Name::of(&sources[ids[0]])
                    .angle
                    .map_or_else(String::new, |it| format!("_d{it}"));
                let stem = |number| format!("{name}{view}-{pose}_f{number}");
                (0..)
                    .zip(ids)
                    .map(|(number, &id)| sources[id].in_pose(stem(number), pose, true))
                    .collect()
            }
        };
        Ok(Found::posed(name, frames))
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let is_named =
            |it: &&Source| [&*it.path, it.stem()].iter().any(|it| it.eq_ignore_ascii_case(name));
        let Some(source) = self.catalog.sources.iter().find(is_named) else {
            let error = Diagnostic::error(format!("there is no sprite or model `{name}`"));
            return error.suggest(name, self.assets.iter().map(|it| &it.name));
        };
        Diagnostic::error(format!("{} is not made into a sprite", source.path)).help(
            match source.input.format() {
                format if format.is_model() => {
                    "give it an [[asset]] rule with model = { size = \"96x96\" }"
                }
                _ => "name an image that dropfit reads, and that no rule gives kind = \"copy\"",
            },
        )
    }
}

/// One file in a pose, as an asset of its own.
fn alone(source: &Source, pose: Pose) -> Source {
    source.in_pose(format!("{}-{pose}", source.file_stem()), pose, true)
}

impl<'a> Found<'a> {
    fn posed(asset: &'a str, frames: Vec<Source>) -> Self {
        Self { asset, frames: Frames::Posed(frames), facing: 0, is_mirrored: false }
    }
}

/// Gives the levels their pictures, and each posed source an id after the catalog's own.
pub(super) struct Pictures<'a> {
    subjects: Subjects<'a>,
    posed: Vec<Source>,
    /// By path and stem.
    ids: HashMap<(String, String), SourceId>,
}

impl<'a> Pictures<'a> {
    pub fn new(catalog: &'a Catalog, parts: &'a [Source]) -> Self {
        Self { subjects: Subjects::new(catalog, parts), posed: Vec::new(), ids: HashMap::new() }
    }

    pub fn into_posed(self) -> Vec<Source> {
        self.posed
    }

    pub fn resolve(&mut self, source: SourceId, draft: Draft, problems: &Problems) -> Level {
        let (mut pictures, mut objects, mut essentials) = (Vec::new(), Vec::new(), BTreeMap::new());
        let (mut known, faults_before) = (HashMap::new(), problems.count());
        for object in draft.objects {
            let (pose, place) = (object.pose, object.place);
            let picture = object.subject.and_then(|subject| {
                *known.entry((subject, pose)).or_insert_with_key(|(subject, _)| {
                    pictures.push(
                        problems.check(self.picture(subject, pose).map_err(|it| it.at(&place)))?,
                    );
                    Some(pictures.len() - 1)
                })
            });
            if problems.count() - faults_before >= MOST_FAULTS || self.posed.len() > MAX_POSES {
                break;
            }
            if let Some(picture) = picture.filter(|_| object.is_essential) {
                essentials.entry(picture).or_insert(place);
            }
            let (at, layer, parameters) = (object.at, object.layer, object.parameters);
            objects.push(Placed {
                picture,
                at,
                turn: pose.turn,
                percent: pose.percent[0],
                layer,
                parameters,
            });
        }
        let Draft { size, cell, parameters, .. } = draft;
        Level {
            source,
            size,
            cell,
            parameters,
            pictures,
            objects,
            essentials: Vec::from_iter(essentials),
        }
    }

    fn picture(&mut self, subject: &Subject, pose: Pose) -> Result<Picture, Diagnostic> {
        let Found { asset, frames, facing, is_mirrored } = self.subjects.find(subject, pose)?;
        let id = |source: Source| {
            *self.ids.entry((source.path.clone(), source.stem().to_owned())).or_insert_with(|| {
                self.posed.push(source);
                self.subjects.catalog.sources.len() + self.posed.len() - 1
            })
        };
        let sources = match frames {
            Frames::AsTheyAre(ids) => ids,
            Frames::Posed(sources) => sources.into_iter().map(id).collect(),
        };
        if self.posed.len() > MAX_POSES {
            let message = format!(
                "the levels need more than {} turned or scaled sprites",
                grouped(MAX_POSES as u64)
            );
            return Err(Diagnostic::error(message).help("raise `turn_step` and `scale_step`"));
        }
        Ok(Picture { asset: asset.to_owned(), sources, facing, is_mirrored })
    }
}

pub(super) fn too_many_objects(place: &Place) -> Diagnostic {
    let message = format!("this level has more than {} objects", grouped(MAX_OBJECTS as u64));
    place.error(message).help("divide it into several levels")
}
