//! Reads Wavefront's OBJ. Points, lines and curves are passed over.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::material::light;
use super::words::{Words, line, numbers};
use super::{Corner, MAX_TRIANGLES, Material, Model, mtl, polygon, too_many_triangles};
use crate::assets::read::Folder;
use crate::load::links;

struct Reader<'a> {
    model: Model,
    libraries: Vec<&'a str>,
    /// Each one's place among the model's, by its name where the file first has it.
    materials: HashMap<&'a str, usize>,
    material: &'a str,
    /// Triangles that share a smoothing group, with its name. The last has no end yet.
    groups: Vec<(Range<usize>, &'a str)>,
    face: Vec<Corner>,
}

pub fn read(file: &[u8], folder: &dyn Folder) -> Result<Model, String> {
    let text = links::text(file);
    let mut model = Model::empty();
    // Indices count from 1.
    model.positions.push(Vec3::ZERO);
    let (libraries, materials, groups, face) = Default::default();
    let mut reader = Reader { model, libraries, materials, material: &text[..0], groups, face };
    for (keyword, rest) in links::statements(&text) {
        reader
            .statement(keyword, rest)
            .map_err(|fault| format!("line {} {fault}", line(&text, keyword)))?;
        if reader.model.triangles.len() > MAX_TRIANGLES {
            return Err(too_many_triangles());
        }
    }
    reader.finish(&text, folder)
}

impl<'a> Reader<'a> {
    fn statement(&mut self, keyword: &str, rest: &'a str) -> Result<(), String> {
        let model = &mut self.model;
        match keyword {
            "v" | "V" => {
                let ([x, y, z, red, green, blue], count) = numbers(rest, 3)?;
                if count == 6 {
                    let color = Vec3::new(red, green, blue);
                    let color = if color.max_element() > 1.0 { color / 255.0 } else { color };
                    model.colors.resize(model.positions.len(), Vec4::ONE);
                    model.colors.push(color.map(light).extend(1.0));
                }
                model.positions.push(Vec3::new(x, y, z));
            }
            // Exporters write `nan` for the normal of a face that has no area.
            "vn" | "VN" => {
                model.normals.push(numbers(rest, 3).map_or(Vec3::ZERO, |(it, _)| it.into()))
            }
            "vt" | "VT" => {
                let ([u, v], _) = numbers(rest, 1)?;
                model.uvs.push(Vec2::new(u, 1.0 - v));
            }
            "f" | "F" => {
                self.face.clear();
                let mut words = Words(rest.as_bytes());
                while words.has_next() {
                    let wrong = |it| {
                        format!("has the corner `{it}`, which names what no earlier line defines")
                    };
                    self.face.push(words.word(|it| it.corner(model)).map_err(wrong)?);
                }
                polygon::triangulate(&self.face, &model.positions, &mut model.triangles);
            }
            "s" | "S" => self.end_group(rest),
            _ if keyword.eq_ignore_ascii_case("usemtl") => self.end_run(rest),
            _ if keyword.eq_ignore_ascii_case("mtllib") => {
                self.libraries.extend(links::libraries(rest))
            }
            _ => {}
        }
        Ok(())
    }

    fn end_group(&mut self, next: &'a str) {
        let end = self.model.triangles.len();
        self.groups.last_mut().into_iter().for_each(|(group, _)| group.end = end);
        self.groups.push((end..end, next));
    }

    fn end_run(&mut self, next: &'a str) {
        let (name, count) = (std::mem::replace(&mut self.material, next), self.materials.len());
        if self.model.runs.last().map_or(0, |(it, _)| it.end) < self.model.triangles.len() {
            self.model.end_run(*self.materials.entry(name).or_insert(count));
        }
    }

    fn finish(mut self, text: &str, folder: &dyn Folder) -> Result<Model, String> {
        self.end_run("");
        self.end_group("");
        self.smooth();
        let mut libraries = mtl::Libraries::new(folder);
        for link in &self.libraries {
            libraries
                .add(link)
                .map_err(|fault| format!("line {} names {fault}", line(text, link)))?;
        }
        let mut names = Vec::from_iter(self.materials);
        names.sort_by_key(|(_, place)| *place);
        for (name, _) in names {
            let means_none =
                ["", "none", "(null)", "default"].iter().any(|it| it.eq_ignore_ascii_case(name));
            self.model.materials.push(match libraries.material(name)? {
                Some(material) => material,
                None if !means_none && !self.libraries.is_empty() => {
                    let (line, files) = (line(text, name), self.libraries.join(" and "));
                    return Err(format!(
                        "line {line} names the material `{name}`, which is not in {files}"
                    ));
                }
                None if self.model.colors.is_empty() => Material::default(),
                None => Material { color: Vec4::ONE, ..Material::default() },
            });
        }
        Ok(self.model)
    }

    /// A corner with no normal gets the mean of the faces of its smoothing group that meet there.
    fn smooth(&mut self) {
        let Model { positions, normals, triangles, .. } = &mut self.model;
        let mut shared = foldhash::HashMap::default();
        for (run, group) in self.groups.iter().filter(|(_, it)| !["0", "off"].contains(it)) {
            for corners in &mut triangles[run.clone()] {
                let [a, b, c] = corners.map(|it| positions[it.position as usize]);
                for corner in corners.iter_mut().filter(|it| it.normal == 0) {
                    corner.normal = *shared.entry((corner.position, group)).or_insert_with(|| {
                        normals.push(Vec3::ZERO);
                        normals.len() as u32 - 1
                    });
                    normals[corner.normal as usize] += (b - a).cross(c - a);
                }
            }
        }
    }
}
