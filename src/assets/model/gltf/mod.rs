//! Reads glTF 2.0: the meshes of its scene, as they stand before any animation.

mod accessor;
mod materials;

use std::collections::HashMap;

use glam::{Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Node, Root};

use super::{Corner, MAX_TRIANGLES, Model, too_many_triangles};
use crate::assets::read::Folder;
use crate::load::links;
use accessor::{Buffers, fault};
use materials::Materials;

/// A file that needs one of these has its meshes or its textures in a form that we cannot read.
const COMPRESSIONS: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
];

pub fn read(file: &[u8], folder: &dyn Folder) -> Result<Model, String> {
    const TOO_OLD: &str = "it is glTF 1.0; export it again as 2.0";
    if file.starts_with(b"glTF\x01") {
        return Err(TOO_OLD.into());
    }
    let (json, binary) = links::gltf_chunks(file).ok_or_else(|| fault("it is cut short"))?;
    let root = Root::from_str(&json).map_err(|cause| {
        // The first version has tables where this one has lists.
        let is_old = json.parse::<serde_json::Value>().is_ok_and(|it| it["meshes"].is_object());
        if is_old { TOO_OLD.into() } else { fault(cause) }
    })?;
    if let Some(name) =
        root.extensions_required.iter().find(|it| COMPRESSIONS.contains(&it.as_str()))
    {
        return Err(format!("it needs {name}; export it again with no compression"));
    }
    let placements = placements(&root)?;
    let mut instances = Vec::new();
    for (node, placement) in root.nodes.iter().zip(&placements) {
        let (Some(mesh), Some(placement)) = (node.mesh, placement) else { continue };
        let mesh = root.get(mesh).ok_or_else(|| fault(format!("it has no mesh {mesh}")))?;
        instances.extend(
            mesh.primitives
                .iter()
                .map(|it| (it, node, *placement))
                .take(MAX_TRIANGLES + 1 - instances.len()),
        );
    }
    check_size(&root, instances.iter().map(|(it, ..)| *it))?;

    let buffers = Buffers::new(&root, binary, folder)?;
    let (mut model, mut materials) = (Model::empty(), Materials::new(&root, &buffers, folder));
    let mut known = HashMap::new();
    for (primitive, node, placement) in instances {
        let (place, uv_set) = match known.get(&primitive.material) {
            Some(&found) => found,
            None => {
                let (material, uv_set) = materials.read(primitive.material)?;
                model.materials.push(material);
                *known.entry(primitive.material).or_insert((model.materials.len() - 1, uv_set))
            }
        };
        let joints = node.skin.map(|it| joints(it, &root, &buffers, &placements)).transpose()?;
        model.add(primitive, placement, joints.as_deref(), uv_set, &buffers)?;
        model.end_run(place);
    }
    Ok(model)
}

/// Where each node stands, if it is in the scene.
fn placements(root: &Root) -> Result<Vec<Option<Mat4>>, String> {
    let scene = root.scene.map_or(root.scenes.first(), |it| root.get(it));
    let mut pending =
        Vec::from_iter(scene.iter().flat_map(|it| &it.nodes).map(|&it| (it, Mat4::IDENTITY)));
    let mut placements = vec![None; root.nodes.len()];
    while let Some((index, outer)) = pending.pop() {
        let node = root.get(index).ok_or_else(|| fault(format!("it has no node {index}")))?;
        let placement = outer * local(node);
        if placements[index.value()].replace(placement).is_some() {
            return Err(fault(format!("node {index} is in its scene twice")));
        }
        pending.extend(node.children.iter().flatten().map(|&it| (it, placement)));
    }
    Ok(placements)
}

fn local(node: &Node) -> Mat4 {
    let rotation = node.rotation.map_or(Quat::IDENTITY, |it| Quat::from_array(it.0));
    let (scale, shift) = (node.scale.unwrap_or([1.0; 3]), node.translation.unwrap_or_default());
    let composed = || Mat4::from_scale_rotation_translation(scale.into(), rotation, shift.into());
    node.matrix.as_ref().map_or_else(composed, Mat4::from_cols_array)
}

/// By what the file states, before any buffer is read.
fn check_size<'a>(
    root: &Root,
    primitives: impl Iterator<Item = &'a Primitive>,
) -> Result<(), String> {
    let count = |index| root.get::<gltf_json::Accessor>(index).map_or(0, |it| it.count.0);
    let corners = primitives.map(|primitive| {
        let vertices = primitive.attributes.values().map(|&it| count(it)).max().unwrap_or(0);
        let corners = primitive.indices.map_or(vertices, count);
        let is_list = primitive.mode == Valid(Mode::Triangles);
        corners.saturating_mul(if is_list { 1 } else { 3 }).max(vertices).max(3)
    });
    let is_small = corners.fold(0, u64::saturating_add) <= 3 * MAX_TRIANGLES as u64;
    if is_small { Ok(()) } else { Err(too_many_triangles()) }
}

/// What each joint of a skin does to the vertices that follow it.
fn joints(
    skin: Index<gltf_json::Skin>,
    root: &Root,
    buffers: &Buffers,
    placements: &[Option<Mat4>],
) -> Result<Vec<Mat4>, String> {
    let skin = root.get(skin).ok_or_else(|| fault(format!("it has no skin {skin}")))?;
    let inverses = skin
        .inverse_bind_matrices
        .map(|it| buffers.read(it, |it| Mat4::from_cols_array(&it)))
        .transpose()?;
    let inverses = inverses.into_iter().flatten().map(Some).chain(std::iter::repeat(None));
    let placed = skin.joints.iter().zip(inverses).map(|(joint, inverse)| {
        let placement = placements.get(joint.value()).copied().flatten();
        placement.map_or(Mat4::IDENTITY, |it| it * inverse.unwrap_or(Mat4::IDENTITY))
    });
    Ok(placed.collect())
}

impl Model {
    fn add(
        &mut self,
        primitive: &Primitive,
        placement: Mat4,
        joints: Option<&[Mat4]>,
        uv_set: u32,
        buffers: &Buffers,
    ) -> Result<(), String> {
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let Some(positions) = attribute(Semantic::Positions) else { return Ok(()) };
        let mut positions = buffers.read(positions, Vec3::from)?;
        let count = positions.len();
        let list = |semantic| {
            let list = attribute(semantic)
                .map(|it| buffers.read(it, Vec4::from))
                .transpose()?
                .unwrap_or_default();
            if list.is_empty() || list.len() == count {
                Ok(list)
            } else {
                Err(fault("a mesh's lists differ in length"))
            }
        };
        let mut normals = Vec::from_iter(list(Semantic::Normals)?.iter().map(|it| it.truncate()));
        let (uvs, colors) = (list(Semantic::TexCoords(uv_set))?, list(Semantic::Colors(0))?);
        let (bones, weights) = (list(Semantic::Joints(0))?, list(Semantic::Weights(0))?);

        // A node's own placement does not apply to a mesh that its joints move.
        let joints = joints.filter(|_| !bones.is_empty() && !weights.is_empty());
        let for_normals = |placement| Mat3::from_mat4(placement).inverse().transpose();
        let rigid = (placement, for_normals(placement));
        for (at, position) in positions.iter_mut().enumerate() {
            let (placement, for_normals) = joints.map_or(rigid, |joints| {
                let pull = |it| {
                    joints
                        .get(bones[at][it] as usize)
                        .map_or(Mat4::ZERO, |joint| *joint * weights[at][it])
                };
                let placement = (0..4).map(pull).sum();
                (placement, for_normals(placement))
            });
            *position = placement.transform_point3(*position);
            normals.get_mut(at).into_iter().for_each(|it| *it = for_normals * *it);
        }

        let indices = primitive.indices.map(|it| buffers.read(it, |[it]| it as u32)).transpose()?;
        let indices = indices.unwrap_or_else(|| (0..count as u32).collect());
        if indices.iter().any(|&it| it as usize >= count) {
            return Err(fault("a face names a vertex that its mesh lacks"));
        }
        let firsts = [self.positions.len(), self.normals.len(), self.uvs.len()].map(|it| it as u32);
        let corner = |index: u32| Corner {
            position: firsts[0] + index,
            normal: if normals.is_empty() { 0 } else { firsts[1] + index },
            uv: if uvs.is_empty() { 0 } else { firsts[2] + index },
        };
        let is_mirrored = joints.is_none() && placement.determinant() < 0.0;
        let wound =
            |[a, b, c]: [u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner);
        let windows = indices.array_windows::<3>().copied();
        match primitive.mode {
            Valid(Mode::Triangles) => {
                self.triangles.extend(indices.as_chunks().0.iter().copied().map(wound))
            }
            Valid(Mode::TriangleFan) => {
                self.triangles.extend(windows.map(|[_, b, c]| wound([indices[0], b, c])))
            }
            Valid(Mode::TriangleStrip) => self.triangles.extend(
                windows
                    .enumerate()
                    .map(|(at, [a, b, c])| wound(if at % 2 == 0 { [a, b, c] } else { [a, c, b] })),
            ),
            _ => return Ok(()),
        }
        if !colors.is_empty() {
            self.colors.resize(self.positions.len(), Vec4::ONE);
            self.colors.extend(colors);
        }
        self.positions.extend(positions);
        self.normals.extend(normals);
        self.uvs.extend(uvs.iter().map(|it| Vec2::new(it.x, it.y)));
        Ok(())
    }
}
