//! Assets as files, beside the artifact or given to its compile.

use super::contents::Content;
use super::packager::Packager;
use super::wanted::Wanted;
use crate::assets::atlas::{self, Atlas};
use crate::assets::{Job, LevelJson, Purpose, Requirements, Scale};
use crate::load::{Medium, Project, SourceId};
use crate::plan::AssetSettings;

/// Tells a game whose art is scaled by how much.
const SCALE_FILE: &str = "dropfit.json";

pub fn requirements(project: &Project, wanted: &Wanted, source: SourceId) -> Option<Requirements> {
    wanted.of(source, if is_packed(project, source) { Purpose::Frames } else { Purpose::Original })
}

pub fn is_packed(project: &Project, source: SourceId) -> bool {
    project.uses_atlas && atlas::holds(&project.catalog.sources[source])
}

/// The assets below `folder`, and the file that states their scale.
pub fn describe(packager: &Packager, assets: &AssetSettings, folder: &str) -> Vec<Content> {
    let (project, class, folder) = (packager.project, assets.class, folder.to_owned());
    let (sources, wanted) = (&project.catalog.sources, Wanted::new(project, assets));
    let kept =
        (0..sources.len()).filter(|&id| wanted.has(id) && sources[id].medium() != Medium::Level);
    let (mut contents, scale) = (Vec::new(), Scale::of(project, class, assets.art_scale));
    if (project.art_side.is_some() || assets.art_scale.is_some()) && kept.clone().next().is_some() {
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
    let files = kept.filter(|&id| !is_packed(project, id));
    let files = files.filter_map(|id| Some(packager.keyed(id, wanted.of(id, Purpose::Original)?)));
    contents.push(Content::Assets { folder: folder.clone(), files: files.collect() });
    for (number, level) in project.levels.iter().enumerate() {
        if wanted.has(level.source) {
            let json = LevelJson::new(project, number, scale, packager.converter, |id| {
                Some(Job::new(project, id, requirements(project, &wanted, id)?))
            });
            contents.push(Content::Level { folder: folder.clone(), json });
        }
    }
    let requirements = |source| wanted.of(source, Purpose::Frames);
    let atlas =
        Atlas::new(project, &packager.assets.for_atlas, class, packager.converter, requirements);
    contents.push(Content::Atlas { folder, atlas });
    contents
}
