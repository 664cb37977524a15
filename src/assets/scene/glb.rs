//! Writes meshes and nodes as a binary glTF file.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf_json::accessor::{FLOAT, UNSIGNED_INT};
use gltf_json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use gltf_json::texture::{
    CLAMP_TO_EDGE, LINEAR, LINEAR_MIPMAP_LINEAR, MIRRORED_REPEAT, NEAREST, REPEAT,
};
use serde_json::{Value, json};

use crate::assets::model::{Blending, Image, Material, Model, Surface, Texture, Wrap};
use crate::load::links::GLB_MAGIC;

const UNLIT: &str = "KHR_materials_unlit";

#[derive(Default)]
pub struct Glb {
    /// The lists at the top of the JSON, of which none may be empty.
    lists: BTreeMap<&'static str, Vec<Value>>,
    binary: Vec<u8>,
    images: Vec<Arc<Image>>,
}

/// The file with these two chunks.
pub fn file(json: &Value, binary: &[u8]) -> Vec<u8> {
    let mut json = json.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks =
        [(b"JSON", &json[..]), (b"BIN\0", binary)].into_iter().filter(|(_, it)| !it.is_empty());
    let chunks =
        Vec::from_iter(chunks.map(|(kind, it)| [&word(it.len()), kind, it].concat())).concat();
    [GLB_MAGIC, &word(2), &word(12 + chunks.len()), &chunks].concat()
}

impl Glb {
    /// Gives its number, unless none of its faces has an area.
    pub fn mesh(&mut self, name: &str, model: &Model) -> Option<usize> {
        let primitives = Vec::from_iter(model.surfaces().iter().map(|it| self.primitive(it)));
        (!primitives.is_empty())
            .then(|| self.add("meshes", json!({ "name": name, "primitives": primitives })))
    }

    pub fn finish(mut self, mut root: Value, children: Vec<Value>) -> Vec<u8> {
        if !children.is_empty() {
            root["children"] = (0..children.len()).collect();
        }
        self.lists.insert("nodes", children);
        let root = self.add("nodes", root);
        self.add("scenes", json!({ "nodes": [root] }));
        if !self.binary.is_empty() {
            self.add("buffers", json!({ "byteLength": self.binary.len() }));
        }
        let mut json = json!(self.lists);
        (json["asset"], json["scene"]) =
            (json!({ "version": "2.0", "generator": "dropfit" }), 0.into());
        file(&json, &self.binary)
    }

    fn add(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (0.into(), self.binary.len().into(), bytes.len().into());
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    fn attribute<const N: usize>(
        &mut self,
        values: impl Iterator<Item = [f32; N]>,
        mut accessor: Value,
    ) -> Value {
        let bytes = Vec::from_iter(values.flatten().flat_map(f32::to_le_bytes));
        accessor["bufferView"] = self.view(&bytes, json!({ "target": ARRAY_BUFFER })).into();
        (accessor["componentType"], accessor["type"]) = (FLOAT.into(), format!("VEC{N}").into());
        accessor["count"] = (bytes.len() / size_of::<[f32; N]>()).into();
        self.add("accessors", accessor).into()
    }

    fn primitive(&mut self, Surface { material, vertices, indices }: &Surface) -> Value {
        let positions = || vertices.iter().map(|it| it.position);
        let (least, most) =
            (positions().fold(Vec3::MAX, Vec3::min), positions().fold(Vec3::MIN, Vec3::max));
        let mut attributes = json!({
            "POSITION": self.attribute(positions().map(Into::<[f32; 3]>::into), json!({ "min": least.to_array(), "max": most.to_array() })),
            "NORMAL": self.attribute(vertices.iter().map(|it| it.normal.to_array()), json!({})),
        });
        if material.texture.is_some() {
            attributes["TEXCOORD_0"] =
                self.attribute(vertices.iter().map(|it| it.uv.to_array()), json!({}));
        }
        if vertices.iter().any(|it| it.color != Vec4::ONE) {
            let colors = vertices.iter().map(|it| it.color.clamp(Vec4::ZERO, Vec4::ONE).to_array());
            attributes["COLOR_0"] = self.attribute(colors, json!({}));
        }
        let bytes = Vec::from_iter(indices.iter().flat_map(|it| it.to_le_bytes()));
        let view = self.view(&bytes, json!({ "target": ELEMENT_ARRAY_BUFFER }));
        let indices = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len() });
        json!({ "attributes": attributes, "indices": self.add("accessors", indices), "material": self.material(material) })
    }

    fn material(&mut self, material: &Material) -> usize {
        let mut base = json!({ "baseColorFactor": material.color.to_array(), "metallicFactor": 0 });
        if let Some(texture) = &material.texture {
            base["baseColorTexture"] = json!({ "index": self.texture(texture) });
        }
        let mut json = json!({
            "pbrMetallicRoughness": base,
            "emissiveFactor": material.glow.to_array(),
            "doubleSided": material.is_two_sided,
        });
        match material.blending {
            Blending::Opaque => {}
            Blending::Cutout(least) => {
                (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), least.into())
            }
            Blending::Blend => json["alphaMode"] = "BLEND".into(),
        }
        if !material.is_lit {
            json["extensions"] = json!({ UNLIT: {} });
            self.lists.insert("extensionsUsed", vec![UNLIT.into()]);
        }
        self.add("materials", json)
    }

    fn texture(&mut self, Texture { image, wrap, is_sharp, .. }: &Texture) -> usize {
        let source =
            self.images.iter().position(|it| Arc::ptr_eq(it, image)).unwrap_or_else(|| {
                self.images.push(image.clone());
                let file = image.file();
                let kind = if file.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
                let view = self.view(&file, json!({}));
                self.add("images", json!({ "bufferView": view, "mimeType": kind }))
            });
        let [across, down] = wrap.map(|it| match it {
            Wrap::Repeat => REPEAT,
            Wrap::Mirror => MIRRORED_REPEAT,
            Wrap::Clamp => CLAMP_TO_EDGE,
        });
        let filter = if *is_sharp { NEAREST } else { LINEAR };
        let sampler = json!({ "wrapS": across, "wrapT": down, "magFilter": filter, "minFilter": LINEAR_MIPMAP_LINEAR });
        let sampler = self.add("samplers", sampler);
        self.add("textures", json!({ "source": source, "sampler": sampler }))
    }
}
