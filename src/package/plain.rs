//! The `cargo` platform: the crate's own artifact, with its assets where the game expects them.

use std::path::Path;

use super::{Content, Edition, Packager};
use crate::assets::{Depth, Job, Look, Recipe, Scale};
use crate::compile::Artifact;
use crate::load::{Format, Layout, SourceId};
use crate::text;

/// Tells a game whose art is scaled by how much.
const SCALE_FILE: &str = "dropfit.json";

/// A file keeps its format, since the game's code names it.
pub fn job(edition: Edition, source: SourceId) -> Option<Job> {
    const UNCHANGED: Look = Look { scale: Scale::ONE, depth: Depth::FULL, colors: None };
    let look = edition.look(source)?;
    let file = &edition.project.catalog.sources[source];
    let is_converted = file.is_image() && file.format == Format::Png && look != UNCHANGED;
    Some(Job { source, recipe: if is_converted { Recipe::Png(look) } else { Recipe::Copy } })
}

pub fn files(packager: &Packager, edition: Edition, artifact: Artifact) -> Vec<(String, Content)> {
    let project = edition.project;
    let folder = assets_folder(&project.layout);
    let mut files = vec![(artifact.name.clone(), Content::Artifact(artifact))];
    for job in packager.jobs(edition.profile, edition.variant) {
        let path = format!("{folder}/{}", project.catalog.sources[job.source].path);
        files.push((path, Content::Asset(packager.keyed(job))));
    }

    if project.art_side.is_some() && files.len() > 1 {
        let Scale { class_side, art_side } = edition.scale();
        let json = serde_json::json!({
            "class": project.classes[edition.variant.class].name,
            "class_side": class_side,
            "art_side": art_side,
            "scale": f64::from(class_side) / f64::from(art_side),
        });
        files.push((SCALE_FILE.to_owned(), Content::Text(format!("{json}\n"))));
    }
    files
}

/// The path by which a game that is run from its crate's or its project's folder finds its assets.
fn assets_folder(layout: &Layout) -> String {
    let bases = [&layout.krate, &layout.root].map(|it| Some(it.as_path()));
    let mut bases = bases.into_iter().chain([layout.assets.parent()]).flatten();
    let base = bases.find(|base| layout.assets.starts_with(base) && layout.assets != *base);
    text::relative(&layout.assets, base.unwrap_or(Path::new("/")))
}
