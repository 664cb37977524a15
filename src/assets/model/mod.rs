//! Models: read from OBJ or glTF, stood in the box that their rule gives, and rendered.
//!
//! Only arithmetic that IEEE 754 fixes is used, and `libm` for the rest, so every machine gives the
//! same pixels. Every error is a clause for "cannot use FILE: …".

mod gltf;
mod material;
mod mtl;
mod obj;
mod outline;
mod polygon;
mod raster;
mod render;
mod stage;
#[cfg(test)]
mod tests;
mod words;

use std::collections::HashMap;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

pub use material::{Blending, Image, Material, Texture, Wrap};
pub use render::Shot;
pub use stage::Staged;

use super::read::Folder;
use crate::load::{Format, links};
use crate::text::grouped;

const MAX_TRIANGLES: usize = 2_000_000;

/// `y` is up, and the viewer is towards `z`.
pub struct Model {
    positions: Vec<Vec3>,
    /// One for each position, or none.
    colors: Vec<Vec4>,
    /// The first is zero, which stands for that of the triangle.
    normals: Vec<Vec3>,
    /// From the top left corner of a texture. The first is for corners that have none.
    uvs: Vec<Vec2>,
    /// Anticlockwise from their fronts.
    triangles: Vec<[Corner; 3]>,
    /// Which triangles have which of the materials.
    runs: Vec<(Range<usize>, usize)>,
    pub materials: Vec<Material>,
}

/// Places in a model's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Corner {
    position: u32,
    normal: u32,
    uv: u32,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
}

/// The triangles of one material, as a graphics card takes them.
pub struct Surface<'a> {
    pub material: &'a Material,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Model {
    pub fn read(file: &[u8], format: Format, folder: &dyn Folder) -> Result<Self, String> {
        let model = if format == Format::Obj {
            obj::read(file, folder)?
        } else {
            gltf::read(file, folder)?
        };
        if model.triangles.is_empty() {
            return Err("it has no faces".into());
        }
        Ok(model)
    }

    /// A flat picture with these corners: its top left, bottom left, bottom right and top right.
    pub fn card(corners: [Vec3; 4], material: Material) -> Self {
        let corner = |at| Corner { position: at, normal: 0, uv: at };
        Self {
            positions: corners.into(),
            uvs: vec![Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X],
            triangles: vec![[0, 1, 2].map(corner), [0, 2, 3].map(corner)],
            runs: vec![(0..2, 0)],
            materials: vec![material],
            ..Self::empty()
        }
    }

    fn empty() -> Self {
        let (positions, colors, triangles, runs, materials) = Default::default();
        Self {
            positions,
            colors,
            normals: vec![Vec3::ZERO],
            uvs: vec![Vec2::ZERO],
            triangles,
            runs,
            materials,
        }
    }

    /// Gives a `material` to the triangles that have none yet.
    fn end_run(&mut self, material: usize) {
        let start = self.runs.last().map_or(0, |(it, _)| it.end);
        if start < self.triangles.len() {
            self.runs.push((start..self.triangles.len(), material));
        }
    }

    fn color(&self, corner: Corner) -> Vec4 {
        self.colors.get(corner.position as usize).copied().unwrap_or(Vec4::ONE)
    }

    pub fn surfaces(&self) -> Vec<Surface<'_>> {
        let empty = |material| {
            (Surface { material, vertices: Vec::new(), indices: Vec::new() }, HashMap::new())
        };
        let mut surfaces = Vec::from_iter(self.materials.iter().map(empty));
        for (run, material) in &self.runs {
            let (Surface { material, vertices, indices }, numbers) = &mut surfaces[*material];
            for corners in &self.triangles[run.clone()] {
                let [a, b, c] = corners.map(|it| self.positions[it.position as usize]);
                let Some(flat) = (b - a).cross(c - a).try_normalize() else { continue };
                indices.extend(corners.map(|corner| {
                    let normal = self.normals[corner.normal as usize].normalize_or(flat);
                    *numbers.entry((corner, normal.to_array().map(f32::to_bits))).or_insert_with(
                        || {
                            let (position, uv) = (
                                self.positions[corner.position as usize],
                                self.uvs[corner.uv as usize],
                            );
                            let uv = material
                                .texture
                                .as_ref()
                                .map_or(uv, |it| it.placement.transform_point2(uv));
                            vertices.push(Vertex {
                                position,
                                normal,
                                uv,
                                color: self.color(corner),
                            });
                            vertices.len() as u32 - 1
                        },
                    )
                }));
            }
        }
        surfaces.into_iter().map(|(it, _)| it).filter(|it| !it.indices.is_empty()).collect()
    }
}

/// Where the file that a model names was found, and its bytes.
fn linked(
    link: &str,
    folder: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<(String, Vec<u8>), String> {
    let found = links::candidates(link).find_map(|path| Some((folder(&path)?, path)));
    found
        .map(|(bytes, path)| (path, bytes))
        .ok_or_else(|| format!("`{link}`, which is not in the assets' folder"))
}

fn too_many_triangles() -> String {
    format!("it is past the limit of {} triangles", grouped(MAX_TRIANGLES as u64))
}
