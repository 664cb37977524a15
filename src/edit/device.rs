//! What a device gets of the level: first by its plan, and then as a build measures it.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::http::Reply;
use super::refusal;
use crate::assets::{Requirements, Scale};
use crate::build::Builder;
use crate::console::Console;
use crate::diagnostic::Result;
use crate::load::{self, Inputs, Level, Profile, Project, SourceId, Subjects};
use crate::package::{self, PartKind, Parts};
use crate::plan::{Plan, Settings, Variant};

#[derive(Deserialize)]
pub struct Query {
    device: String,
    /// From the assets' folder.
    level: String,
}

/// A device, with the class and the drops that the page was told of.
#[derive(Deserialize)]
pub struct Choice {
    id: String,
    class: String,
    drops: Vec<String>,
}

impl Choice {
    /// `None` if the source is left out.
    pub fn requirements(&self, inputs: &Inputs, source: SourceId) -> Result<Option<Requirements>> {
        let project = &inputs.project;
        let class = project.classes.iter().position(|it| it.name == self.class).unwrap_or(0);
        let drops =
            (0..project.drops.len()).filter(|&it| self.drops.contains(&project.drops[it].name));
        let settings = Settings::of(
            project,
            profile(inputs, &self.id)?,
            &Variant::without(project, class, drops),
        );
        Ok(package::requirements(project, &settings.assets, source))
    }
}

fn profile<'a>(inputs: &'a Inputs, id: &str) -> Result<&'a Profile> {
    inputs
        .profiles
        .iter()
        .find(|it| it.id == id)
        .ok_or_else(|| refusal(format!("there is no device `{id}`")))
}

pub fn plan(inputs: &Inputs, query: &Query) -> Result<Reply> {
    let profile = profile(inputs, &query.device)?;
    Ok(Reply::json(&describe(
        &inputs.project,
        profile,
        &Plan::new(&inputs.project, profile).variant,
    )))
}

/// Fits the device to the files as they are saved. It writes no package.
pub fn build(root: &Path, query: &Query, console: &Console) -> Result<Reply> {
    let inputs = load::inputs(root, Vec::new())?;
    let (project, profile) = (&inputs.project, profile(&inputs, &query.device)?);
    let level =
        project.levels.iter().find(|it| project.catalog.sources[it.source].path == query.level);
    Builder::with(&inputs, &[profile], console, crate::threads::cores(), |builder| {
        let built = builder.build(&[profile])?.remove(0);
        let (variant, measure) = built.measured()?;
        let parts = builder.measurer.parts(profile, variant)?;
        let mut json = describe(project, profile, variant);
        json["bytes"] = json!({
            "package": measure.size(profile.budget_on),
            "level": parts.bytes(PartKind::Asset, &query.level),
            "art": level.map(|it| art_bytes(project, it, &parts)),
            "fits": built.shipped().is_some(),
        });
        Ok(Reply::json(&json))
    })
}

fn describe(project: &Project, profile: &Profile, variant: &Variant) -> Value {
    let assets = Settings::of(project, profile, variant).assets;
    let is_left_out = |id| package::requirements(project, &assets, id).is_none();
    let left_out = Subjects::new(&project.catalog, &[])
        .assets
        .into_iter()
        .filter(|it| it.sources().all(is_left_out));
    json!({
        "id": profile.id,
        "class": project.classes[variant.class].name,
        "drops": Vec::from_iter(variant.drops.keys().map(|&it| &project.drops[it].name)),
        "leftOut": Vec::from_iter(left_out.map(|it| it.name)),
        "scale": Scale::of(project, variant.class, profile.art_scale).factor(),
        "screen": [profile.screen.width, profile.screen.height],
        "budget": profile.budget,
    })
}

/// A part is named by its file, or in a pack by its asset if that has several.
fn art_bytes(project: &Project, level: &Level, parts: &Parts) -> u64 {
    let ids = BTreeSet::from_iter(level.pictures.iter().flat_map(|it| &it.sources));
    let assets = load::group_assets(&project.catalog, |_| true, &Default::default());
    let used = assets.iter().filter(|it| it.sources().any(|id| ids.contains(&id)));
    let names =
        used.map(|it| &it.name).chain(ids.iter().map(|&&id| &project.catalog.sources[id].path));
    BTreeSet::from_iter(names).into_iter().map(|name| parts.bytes(PartKind::Asset, name)).sum()
}
