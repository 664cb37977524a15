//! What each drop does to a package, so that a reader of the report needs no project file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::diagnostic::Problems;
use crate::load::{Drop, DropId, Project, Quality, SourceId, group_assets};
use crate::plan::overridden;

/// `docs/reference.md` describes the fields.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Effect {
    #[serde(skip_serializing_if = "Option::is_none")]
    unless: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    features: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    takes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    overrides: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assets: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stub: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    quality: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cargo: bool,
}

/// The effect of each drop, by its name.
pub fn of(project: &Project) -> BTreeMap<String, Effect> {
    // The engine's pack has the frames and views of an asset as one part, under the asset's name.
    let mut animations = group_assets(&project.catalog, |_| true, &Problems::default());
    animations.retain(|asset| asset.sources().count() > 1);
    let part_names = |sources: &BTreeSet<SourceId>| {
        let files = sources.iter().map(|&id| &project.catalog.sources[id].path);
        let whole = animations.iter().filter(|it| it.sources().all(|id| sources.contains(&id)));
        let mut seen = BTreeSet::new();
        files.chain(whole.map(|asset| &asset.name)).filter(|it| seen.insert(*it)).cloned().collect()
    };
    let name = |id: DropId| project.drops[id].name.clone();
    let effect = |id: DropId, drop: &Drop| Effect {
        unless: drop.unless.map(|capability| capability.name().to_owned()),
        features: drop.features.iter().map(|(name, _)| name.clone()).collect(),
        takes: drop.takes.iter().map(|&id| name(id)).collect(),
        overrides: overridden(project).filter(|it| it.1 == id).map(|it| name(it.0)).collect(),
        assets: part_names(&drop.assets),
        stub: part_names(&drop.stub),
        quality: drop.quality != Quality::default(),
        cargo: !drop.cargo.is_empty(),
    };
    project.drops.iter().enumerate().map(|(id, drop)| (name(id), effect(id, drop))).collect()
}
