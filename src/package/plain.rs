//! The `cargo` platform: the crate's own artifact, with its assets where the game expects them.

use std::path::Path;

use super::{Content, Edition, Packager};
use crate::assets::atlas::{self, Atlas};
use crate::assets::{Job, Purpose, Scale};
use crate::compile::Artifact;
use crate::load::{Layout, SourceId};
use crate::text;

/// Tells a game whose art is scaled by how much.
const SCALE_FILE: &str = "dropfit.json";

pub fn job(edition: Edition, source: SourceId) -> Option<Job> {
    let purpose = if is_packed(edition, source) { Purpose::Frames } else { Purpose::Original };
    Some(Job::new(edition.project, source, edition.wish(source, purpose)?))
}

fn is_packed(Edition { project, .. }: Edition, source: SourceId) -> bool {
    project.uses_atlas && atlas::holds(&project.catalog.sources[source])
}

pub fn contents(packager: &Packager, edition: Edition, artifact: Artifact) -> Vec<Content> {
    let (project, class) = (edition.project, edition.variant.class);
    let folder = assets_folder(&project.layout);
    let jobs = packager.jobs(edition.profile, edition.variant);
    let mut contents = vec![Content::Artifact { path: artifact.name.clone(), artifact }];

    if let Some(art_side) = project.art_side.filter(|_| !jobs.is_empty()) {
        let class = &project.classes[class];
        let scale = Scale::new(class.side, Some(art_side));
        let json = serde_json::json!({
            "class": class.name,
            "class_side": class.side,
            "art_side": art_side,
            "scale": scale.factor(),
            "bitmap_scale": scale.for_bitmaps().factor(),
        });
        contents.push(Content::Text { path: SCALE_FILE.to_owned(), text: format!("{json}\n") });
    }
    for job in jobs.into_iter().filter(|job| !is_packed(edition, job.source)) {
        let source = project.catalog.sources[job.source].path.clone();
        contents.push(Content::Asset {
            folder: folder.clone(),
            source,
            keyed: packager.keyed(job),
        });
    }
    let wish = |source| edition.wish(source, Purpose::Frames);
    let atlas = Atlas::new(project, &packager.assets.for_atlas, class, packager.converter, wish);
    contents.push(Content::Atlas { folder, atlas });
    contents
}

/// The path by which a game that is run from its crate's or its project's folder finds its assets.
fn assets_folder(layout: &Layout) -> String {
    let bases = [&layout.krate, &layout.root].map(|it| Some(it.as_path()));
    let mut bases = bases.into_iter().chain([layout.assets.parent()]).flatten();
    let base = bases.find(|base| layout.assets.starts_with(base) && layout.assets != *base);
    text::relative(&layout.assets, base.unwrap_or(Path::new("/")))
}
