//! A level in three dimensions, as one glTF scene. Models are themselves, and sprites are cards.

mod glb;

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use glam::{Affine2, Quat, Vec3, Vec4};
use serde_json::{Value, json};

use super::model::{Blending, Image, Material, Model, Texture, Wrap};
use super::{Converter, Requirements, Still};
use crate::diagnostic::Result;
use crate::load::{AssetKind, Level, Project, Source, SourceId};
use glb::Glb;
pub use glb::file as glb_file;

/// Each layer's flat cards lie so many world units above the last one's, so that they do not flicker.
const LAYER_LIFT: f64 = 0.05;

/// A GLB in which a cell is a metre wide, `x` runs to the right of the map, and `z` down it.
pub fn of_level(project: &Project, level: &Level, converter: &Converter) -> Result<Vec<u8>> {
    let (sources, mut glb) = (&project.catalog.sources, Glb::default());
    let (mut meshes, mut by_name) = (Vec::new(), HashMap::new());
    for picture in &level.pictures {
        let (id, source) = (picture.sources[0], &sources[picture.sources[0]]);
        // All the poses of a model are one mesh.
        let name = (source.model().map_or(source.stem(), |_| &source.path), picture.is_mirrored);
        meshes.push(match by_name.entry(name) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => *place.insert(
                glb.mesh(&picture.asset, &shape((id, source), picture.is_mirrored, converter)?),
            ),
        });
    }

    let nodes = level.objects.iter().map(|object| {
        let picture = object.picture.map(|at| &level.pictures[at]);
        let is_card = picture.is_some_and(|it| sources[it.sources[0]].model().is_none());
        let [x, y, z] = object.at.map(f64::from);
        let lift = if is_card { f64::from(object.layer) * LAYER_LIFT } else { 0.0 };
        let mut extras = object.parameters.clone();
        extras.entry("layer").or_insert(object.layer.into());
        let name = object.parameters.get("name").and_then(Value::as_str).or(picture.map(|it| &*it.asset));
        let mut node = json!({ "name": name.unwrap_or("object"), "translation": [x, z + lift, y], "extras": extras });
        if let Some(mesh) = object.picture.and_then(|at| meshes[at]) {
            node["mesh"] = mesh.into();
        }
        // A card's picture is turned and scaled already.
        if !is_card && (object.turn, object.percent) != (0, 100) {
            node["rotation"] = json!(Quat::from_rotation_y(-(object.turn as f32).to_radians()).to_array());
            node["scale"] = json!(vec![f64::from(object.percent) / 100.0; 3]);
        }
        node
    });
    let scale = [1.0 / f64::from(level.cell[0]); 3];
    let root =
        json!({ "name": sources[level.source].stem(), "scale": scale, "extras": level.parameters });
    Ok(glb.finish(root, nodes.collect()))
}

/// A GLB that holds just the shape of one source.
pub fn of_source(
    source: (SourceId, &Source),
    is_mirrored: bool,
    converter: &Converter,
) -> Result<Vec<u8>> {
    let mut glb = Glb::default();
    let mesh = glb.mesh(source.1.stem(), &shape(source, is_mirrored, converter)?);
    Ok(glb.finish(json!({ "mesh": mesh }), Vec::new()))
}

/// In world units, about its anchor. A sprite stands if that is near its foot, and otherwise lies flat.
fn shape(
    (id, source): (SourceId, &Source),
    is_mirrored: bool,
    converter: &Converter,
) -> Result<Model> {
    if source.model().is_some() {
        return Ok(converter.model(id)?.model);
    }
    let still = converter.still((id, source), Requirements::as_drawn(1.0))?;
    let Still { logical_size: [width, height], anchor: [x, y], .. } = still;
    let corner = |[across, down]: [f64; 2]| {
        let right =
            ((across - x.value()) * f64::from(width) * if is_mirrored { -1.0 } else { 1.0 }) as f32;
        let down = ((down - y.value()) * f64::from(height)) as f32;
        if source.rule.stands() {
            Vec3::new(right, -down, 0.0)
        } else {
            Vec3::new(right, 0.0, down)
        }
    };
    let (image, is_sharp) =
        (Arc::new(Image::new(still.pixels)), source.rule.kind == AssetKind::Pixel);
    let blending = if image.is_opaque() { Blending::Opaque } else { Blending::Cutout(0.5) };
    let texture =
        Some(Texture { image, placement: Affine2::IDENTITY, wrap: [Wrap::Clamp; 2], is_sharp });
    let material =
        Material { color: Vec4::ONE, is_lit: false, blending, texture, ..Material::default() };
    Ok(Model::card([[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]].map(corner), material))
}
