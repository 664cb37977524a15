//! Assets as files, beside the artifact or given to its compile.

use super::contents::Content;
use super::packager::Packager;
use super::wanted::wanted;
use crate::assets::atlas::{self, Atlas};
use crate::assets::{Job, LevelJson, Purpose, Scale};
use crate::load::{Project, SourceId};
use crate::plan::AssetSettings;

/// Tells a game whose art is scaled by how much.
const SCALE_FILE: &str = "dropfit.json";

pub fn job(project: &Project, assets: &AssetSettings, source: SourceId) -> Option<Job> {
    let purpose = if is_packed(project, source) { Purpose::Frames } else { Purpose::Original };
    Some(Job::new(project, source, wanted(project, assets, source, purpose)?))
}

pub fn is_packed(project: &Project, source: SourceId) -> bool {
    project.uses_atlas && atlas::holds(&project.catalog.sources[source])
}

/// The assets below `folder`, and the file that states their scale.
pub fn describe(packager: &Packager, assets: &AssetSettings, folder: &str) -> Vec<Content> {
    let (project, class, folder) = (packager.project, assets.class, folder.to_owned());
    let jobs = packager.jobs(assets);
    let (mut contents, scale) = (Vec::new(), Scale::of(project, class, assets.art_scale));
    if (project.art_side.is_some() || assets.art_scale.is_some()) && !jobs.is_empty() {
        let class = &project.classes[class];
        let json = serde_json::json!({
            "class": class.name,
            "class_side": class.side,
            "art_side": project.art_side,
            "scale": scale.factor(),
            "bitmap_scale": scale.for_bitmaps().factor(),
        });
        contents.push(Content::Text { path: SCALE_FILE.to_owned(), text: format!("{json}\n") });
    }
    for job in jobs.into_iter().filter(|job| !is_packed(project, job.source)) {
        let source = project.catalog.sources[job.source].path.clone();
        contents.push(Content::Asset {
            folder: folder.clone(),
            source,
            keyed: packager.keyed(job),
        });
    }
    for (number, level) in project.levels.iter().enumerate() {
        if wanted(project, assets, level.source, Purpose::Original).is_some() {
            let json = LevelJson::new(project, number, scale, packager.converter, |id| {
                job(project, assets, id)
            });
            contents.push(Content::Level { folder: folder.clone(), json });
        }
    }
    let requirements = |source| wanted(project, assets, source, Purpose::Frames);
    let atlas =
        Atlas::new(project, &packager.assets.for_atlas, class, packager.converter, requirements);
    contents.push(Content::Atlas { folder, atlas });
    contents
}
