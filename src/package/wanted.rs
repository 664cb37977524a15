//! What a variant wants of each source, once its drops and its profile are counted.

use crate::assets::{Purpose, Requirements};
use crate::load::{Drop, Project, Quality, SourceId};
use crate::plan::AssetSettings;

pub struct Wanted<'a> {
    pub settings: &'a AssetSettings<'a>,
    /// By source.
    changes: Vec<Change>,
    /// The drops that lower a quality, the last first.
    lowering: Vec<&'a Drop>,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    None,
    Stub,
    LeftOut,
}

impl<'a> Wanted<'a> {
    pub fn new(project: &'a Project, settings: &'a AssetSettings) -> Self {
        let drops = || settings.drops.iter().map(|&id| &project.drops[id]);
        let mut changes = vec![Change::None; project.catalog.sources.len()];
        for &source in drops().flat_map(|it| &it.stub) {
            changes[source] = Change::Stub;
        }
        for &source in drops().flat_map(|it| &it.assets).chain(settings.exclude) {
            changes[source] = Change::LeftOut;
        }
        let lowering = drops().rev().filter(|it| it.quality != Quality::default()).collect();
        Self { settings, changes, lowering }
    }

    pub fn has(&self, source: SourceId) -> bool {
        self.changes[source] != Change::LeftOut
    }

    /// `None` if the source is left out.
    pub fn of(&self, source: SourceId, purpose: Purpose) -> Option<Requirements> {
        let AssetSettings { class, art_scale, shrink, is_embedded, quality, .. } = *self.settings;
        self.has(source).then(|| {
            // A drop further down the ladder overrides an earlier one, and any drop the profile.
            let qualities =
                self.lowering.iter().filter(|it| it.lowers(source)).map(|it| it.quality);
            let quality = qualities.fold(Quality::default(), Quality::lowest).lowest(quality);
            let stub = self.changes[source] == Change::Stub;
            Requirements { class, art_scale, quality, stub, shrink, is_embedded, purpose }
        })
    }
}
