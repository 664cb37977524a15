//! The project's sprites and models, as the page draws them. They come from the build's own converter.

use serde::Deserialize;
use serde_json::{Value, json};

use super::device::Choice;
use super::http::Reply;
use super::refusal;
use crate::assets::{Converter, Requirements, quick_png, scene};
use crate::diagnostic::{Error, Result};
use crate::load::{
    Asset, AssetKind, Fraction, Frames, Inputs, Piece, Pose, Project, Source, SourceId, Subject,
    Subjects,
};
use crate::store::Digest;

/// Vector art and models are drawn so much larger than the source art, to stay sharp when zoomed.
const ZOOM: f64 = 2.0;

pub struct Art<'a> {
    pub inputs: &'a Inputs,
    pub converter: &'a Converter<'a>,
    subjects: Subjects<'a>,
}

#[derive(Deserialize)]
pub struct Query {
    asset: String,
    frame: Option<u32>,
    #[serde(default)]
    turn: u16,
    percent: Option<u16>,
    device: Option<Choice>,
}

/// What objects may name, and a stamp that changes with any of their files and rules.
pub fn list(project: &Project) -> (Vec<Value>, String) {
    let (sources, assets) = (&project.catalog.sources, Subjects::new(&project.catalog, &[]).assets);
    let is_level = |path| {
        project.levels.iter().any(|it| project.layout.assets.join(&sources[it.source].path) == path)
    };
    let files = project.catalog.files.iter().filter(|&it| !is_level(it.clone()));
    let dates = files.map(|it| (it, it.metadata().ok().map(|it| (it.len(), it.modified().ok()))));
    let rules = assets.iter().map(|it| &sources[it.first()].rule);
    let stamp = Digest::of((Vec::from_iter(dates), Vec::from_iter(rules)));
    let list = assets
        .iter()
        .map(|it| json!({ "name": it.name, "isModel": sources[it.first()].model().is_some() }));
    (list.collect(), stamp.to_string())
}

impl<'a> Art<'a> {
    pub fn new(inputs: &'a Inputs, converter: &'a Converter) -> Self {
        Self { inputs, converter, subjects: Subjects::new(&inputs.project.catalog, &[]) }
    }

    pub fn project(&self) -> &'a Project {
        &self.inputs.project
    }

    pub fn asset(&self, name: &str) -> Result<&Asset> {
        self.subjects
            .asset(name)
            .ok_or_else(|| refusal(format!("there is no sprite or model `{name}`")))
    }

    /// What the page needs to place an asset: the ground that it covers, and its height, in world units.
    pub fn facts(&self, query: &Query) -> Result<Reply> {
        let asset = self.asset(&query.asset)?;
        let (id, files) = (asset.first(), asset.views.values().next().map_or(1, Vec::len));
        let source = &self.project().catalog.sources[id];
        if source.model().is_some() {
            let [width, height, depth] = self.converter.model(id)?.extent.to_array();
            let facts = json!({ "isModel": true, "stands": true, "ground": [width, depth], "height": height, "frames": files });
            return Ok(Reply::json(&facts));
        }
        let still = self.converter.still((id, source), Requirements::as_drawn(ZOOM))?;
        let ([width, depth], stands) = (still.logical_size, source.rule.stands());
        Ok(Reply::json(&json!({
            "isTile": !stands && still.pixels.pixels().all(|it| it[3] == u8::MAX),
            "stands": stands,
            "ground": [width, if stands { 0 } else { depth }],
            "height": 0,
            "frames": files.max(still.frames),
        })))
    }

    /// It is empty if the device leaves the asset out.
    pub fn sprite(&self, query: &Query) -> Result<Reply> {
        let (id, source, is_mirrored) = self.source(query)?;
        let requirements = match &query.device {
            Some(device) => device.requirements(self.inputs, id)?,
            None => Some(Requirements::as_drawn(ZOOM)),
        };
        let Some(requirements) = requirements else { return Ok(Reply::new("image/png", [])) };
        let still = self.converter.still((id, &source), requirements)?;
        let (anchor, is_sharp) =
            (still.anchor.map(Fraction::value), source.rule.kind == AssetKind::Pixel);
        let facts = json!({ "size": still.logical_size, "anchor": anchor, "isMirrored": is_mirrored, "isSharp": is_sharp });
        Ok(Reply { facts, ..Reply::new("image/png", quick_png(&still.pixels)) })
    }

    pub fn shape(&self, query: &Query) -> Result<Reply> {
        let (id, source, is_mirrored) = self.source(query)?;
        Ok(Reply::new(
            "model/gltf-binary",
            scene::of_source((id, &source), is_mirrored, self.converter)?,
        ))
    }

    /// That of its first frame, the id of one with the same file, and whether it is shown mirrored.
    fn source(&self, query: &Query) -> Result<(SourceId, Source, bool)> {
        let pose = Pose {
            piece: query.frame.map_or(Piece::Whole, Piece::Frame),
            percent: [query.percent.unwrap_or(100).into(); 2],
            turn: u32::from(query.turn) % 360,
            ..Pose::AS_DRAWN
        };
        let found =
            self.subjects.find(&Subject::Asset(query.asset.clone()), pose).map_err(Error::input)?;
        let sources = &self.project().catalog.sources;
        let source = match found.frames {
            Frames::AsTheyAre(ids) => sources[ids[0]].clone(),
            Frames::Posed(mut posed) => posed.swap_remove(0),
        };
        let id = self.asset(&query.asset)?.sources().find(|&it| sources[it].path == source.path);
        Ok((id.expect("a pose is made from one of its asset's files"), source, found.is_mirrored))
    }
}
