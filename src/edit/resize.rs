//! Gives a model its size in cells, by writing the box for that into the settings beside it.

use serde::Deserialize;
use serde_json::json;

use super::art::Art;
use super::http::Reply;
use super::{among_assets, refusal, rewrite};
use crate::diagnostic::{Error, Result};
use crate::load::{MAX_MODEL_SIDE, SETTINGS_SUFFIX, SourceText};
use crate::store::write_file;

#[derive(Deserialize)]
pub struct Resize {
    asset: String,
    /// What the longer side of its ground is to be, in world units.
    span: f32,
}

pub fn resize(Resize { asset, span }: &Resize, art: &Art) -> Result<Reply> {
    let (project, asset) = (art.project(), art.asset(asset)?);
    let model = art.converter.model(asset.first())?;
    let margin = model.rule.outline().map_or(0.0, |(_, width)| 2.0 * width as f32);
    // The longer side is to set the scale, since rounding changes it least.
    let longer = model.needed.max_element();
    let wanted = (longer * span / model.extent.x.max(model.extent.z)).round();
    let size = (model.needed / longer * wanted).ceil() + margin;
    if !(size.max_element() <= MAX_MODEL_SIDE as f32 && *span >= 1.0) {
        return Err(refusal(format!(
            "its sprite must be from 1 to {MAX_MODEL_SIDE} pixels a side; give it another size"
        )));
    }
    // Each frame of an animation is a file.
    for id in asset.views.values().next().into_iter().flatten() {
        let path = among_assets(
            &project.layout,
            format!("{}{SETTINGS_SUFFIX}", project.catalog.sources[*id].file_stem()),
        )?;
        let old = path
            .exists()
            .then(|| SourceText::read(&path, &project.layout.root))
            .transpose()
            .map_err(Error::input)?;
        let text = rewrite::key(
            &old.map(|it| it.0.text).unwrap_or_default(),
            "size",
            &format!("{}x{}", size.x.max(1.0), size.y.max(1.0)),
        )?;
        write_file(&path, text.as_bytes(), false)?;
    }
    Ok(Reply::json(&json!({})))
}
