//! Models among the assets: their settings, their views, and the files that are parts of them.

pub mod links;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::catalog::Catalog;
use super::document::{Node, SourceText, Table};
use super::pose::Pose;
use super::source::{Format, Input, Source};
use super::values::Screen;
use crate::diagnostic::{Diagnostic, Problems};

/// `tree.dropfit.toml` holds keys of `model` for `tree.obj`.
pub const SETTINGS_SUFFIX: &str = ".dropfit.toml";
pub const MAX_MODEL_SIDE: u32 = 2048;

/// The table `model` of an `[[asset]]` rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModelRule {
    size: Option<Screen>,
    views: Option<u32>,
    pitch: Option<u32>,
    turn: Option<i32>,
    is_z_up: Option<bool>,
    outline: Option<[u8; 3]>,
    outline_width: Option<u32>,
}

impl ModelRule {
    pub(super) fn read(mut table: Table) -> Self {
        let size = |node: &Node| match node.screen()? {
            size if size.width.max(size.height) <= MAX_MODEL_SIDE => Ok(size),
            _ => {
                Err(node.expected(&format!("at most {MAX_MODEL_SIDE} pixels a side"), "\"96x96\""))
            }
        };
        let views = |node: &Node| match node.integer(1..=360)? {
            views if 360 % views == 0 => Ok(views),
            _ => Err(node.expected("a number that divides 360", "8, 12 or 24")),
        };
        let rule = Self {
            size: table.read("size", size),
            views: table.read("views", views),
            pitch: table.read("pitch", |it| it.integer(0..=90)),
            turn: table.read("turn", |it| it.integer(-360..=360)),
            is_z_up: table.read("up", |it| it.choice(&[("y", false), ("z", true)])),
            outline: table.read("outline", Node::color),
            outline_width: table.read("outline_width", |it| it.integer(1..=16)),
        };
        table.finish();
        rule
    }

    /// With the keys of an `earlier` one that it does not set.
    pub(super) fn or(self, earlier: Option<Self>) -> Self {
        let earlier = earlier.unwrap_or_default();
        Self {
            size: self.size.or(earlier.size),
            views: self.views.or(earlier.views),
            pitch: self.pitch.or(earlier.pitch),
            turn: self.turn.or(earlier.turn),
            is_z_up: self.is_z_up.or(earlier.is_z_up),
            outline: self.outline.or(earlier.outline),
            outline_width: self.outline_width.or(earlier.outline_width),
        }
    }

    /// In the source art.
    pub fn size(self) -> [u32; 2] {
        self.size.map_or([96; 2], |it| [it.width, it.height])
    }

    /// The degrees by which the camera looks down.
    pub fn pitch(self) -> u32 {
        self.pitch.unwrap_or(30)
    }

    /// The degrees clockwise by which it is turned before any view.
    pub fn turn(self) -> i32 {
        self.turn.unwrap_or(0)
    }

    pub fn is_z_up(self) -> bool {
        self.is_z_up == Some(true)
    }

    /// Its colour, and its width in the source art.
    pub fn outline(self) -> Option<([u8; 3], u32)> {
        Some((self.outline?, self.outline_width.unwrap_or(2)))
    }

    fn turns(self) -> impl Iterator<Item = u32> {
        (0..360).step_by(360 / self.views.unwrap_or(8) as usize)
    }
}

/// Applies each file of settings to the model beside it, and takes it out of the sources.
pub(super) fn read_settings(catalog: &mut Catalog, root: &Path, problems: &Problems) {
    let model_of =
        |it: &Source| Some(it.path.to_lowercase().strip_suffix(SETTINGS_SUFFIX)?.to_owned());
    let files = Vec::from_iter(catalog.sources.extract_if(.., |it| model_of(it).is_some()));
    let mut models = HashMap::<_, Vec<_>>::new();
    for source in catalog.sources.iter_mut().filter(|it| it.input.format().is_model()) {
        models.entry(source.stem().to_lowercase()).or_default().push(&mut source.rule.model);
    }
    for file in files {
        let (Input::File(path), Some(rules)) =
            (&file.input, model_of(&file).and_then(|it| models.get_mut(&it)))
        else {
            let warning =
                Diagnostic::warning(format!("{} has no model of its name beside it", file.path));
            problems.push(warning.help("rename it with its model, or remove it"));
            continue;
        };
        if let Some(document) =
            problems.check(SourceText::read(path, root).and_then(SourceText::parse))
        {
            let mut table = Table::new(&document, problems);
            table.check_format();
            let own = ModelRule::read(table);
            rules.iter_mut().for_each(|rule| **rule = Some(own.or(**rule)));
        }
    }
}

/// The materials, textures and buffers that the models name.
pub(super) fn parts(catalog: &Catalog) -> BTreeSet<PathBuf> {
    let models = catalog.sources.iter().filter(|it| it.model().is_some());
    let inputs = Vec::from_iter(models.flat_map(|it| it.by_class.values().chain([&it.input])));
    let parts = inputs.par_iter().flat_map_iter(|input| match input {
        Input::File(path) => parts_of(path, catalog),
        Input::Placeholder { .. } => Vec::new(),
    });
    parts.collect()
}

/// What is missing or cannot be read is an error where the model is converted.
fn parts_of(model: &Path, catalog: &Catalog) -> Vec<PathBuf> {
    let linked = |origin: &Path| {
        let is_small = origin.metadata().is_ok_and(|it| it.len() <= links::MAX_FILE_BYTES);
        let bytes = is_small.then(|| std::fs::read(origin).ok()).flatten().unwrap_or_default();
        let find =
            |link: String| links::candidates(&link).find_map(|it| catalog.linked(origin, &it));
        Vec::from_iter(links::all(origin, &bytes).into_iter().filter_map(find).map(Path::to_owned))
    };
    let own = linked(model);
    let textures =
        own.iter().filter(|_| Format::of(model) == Format::Obj).flat_map(|it| linked(it));
    Vec::from_iter(textures).into_iter().chain(own).collect()
}

/// A model becomes a source for each of its views, and any other source stays as it is.
pub(super) fn views(source: Source) -> Vec<Source> {
    let Some(model) = source.model() else { return vec![source] };
    let view = |turn| {
        source.in_pose(format!("{}_d{turn}", source.stem()), Pose { turn, ..Pose::AS_DRAWN }, false)
    };
    model.turns().map(view).collect()
}
