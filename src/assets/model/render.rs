//! Renders one view of a model, with no perspective, and lit from the upper left as drawn art is.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::{Rgba, RgbaImage};

use super::material::{code, light};
use super::raster::Triangle;
use super::stage::{Staged, turn};
use super::{Blending, Corner, Material, Model, outline};

/// Along each side of a pixel, unless that would make more than [`MAX_SAMPLES`] in all.
const SAMPLES_A_SIDE: u64 = 4;
const MAX_SAMPLES: u64 = 1 << 23;
/// Towards the sun. The editor's shader has the same lighting.
const SUN: Vec3 = Vec3::new(-0.447, 0.745, 0.497);
/// A face that is turned to the sun or to the sky has about its own colour.
const SUNLIGHT: f32 = 0.62;
const AMBIENT: f32 = 0.42;
const SKYLIGHT: f32 = 0.13;
/// From this alpha on, a sample hides what is behind it.
const NEARLY_OPAQUE: f32 = 0.99;

pub struct Shot {
    pub size: [u32; 2],
    /// The pixels for a world unit of the model.
    pub zoom: f32,
    /// The same for its outline, which a level's scale leaves as thick as the others.
    pub outline_zoom: f32,
    pub turn: u32,
    pub is_smooth: bool,
}

/// The samples of a picture, and a model as the camera sees it.
struct Canvas<'a> {
    size: [usize; 2],
    /// With alpha multiplied in.
    colors: Vec<Vec4>,
    /// What is greater is nearer.
    depths: Vec<f32>,
    model: &'a Model,
    /// Across and down in samples, and towards the camera.
    positions: Vec<Vec3>,
    /// In the model's own space, as is the next.
    sun: Vec3,
    to_camera: Vec3,
}

impl Staged {
    pub fn render(&self, shot: &Shot) -> Result<RgbaImage, String> {
        let [width, height] = shot.size;
        let room = (MAX_SAMPLES / (u64::from(width) * u64::from(height))).isqrt();
        if room == 0 {
            return Err(format!(
                "a view of {width}x{height} is past the limit of {MAX_SAMPLES} pixels"
            ));
        }
        let side = if shot.is_smooth { room.min(SAMPLES_A_SIDE) as usize } else { 1 };
        let size = shot.size.map(|it| it as usize * side);

        let turned = turn(shot.turn as f32);
        let view = Mat3::from_rotation_x((self.rule.pitch() as f32).to_radians()) * turned;
        let foot = (self.anchor * Vec2::from(size.map(|it| it as f32))).extend(0.0);
        let zoom = Vec3::new(1.0, -1.0, 1.0) * shot.zoom * side as f32;
        let mut canvas = Canvas {
            size,
            colors: vec![Vec4::ZERO; size[0] * size[1]],
            depths: vec![f32::MIN; size[0] * size[1]],
            model: &self.model,
            positions: self.model.positions.iter().map(|it| foot + view * *it * zoom).collect(),
            sun: turned.transpose() * SUN,
            to_camera: view.row(2),
        };
        canvas.draw_all();
        if let Some((color, width)) = self.rule.outline() {
            let color = Vec3::from(color.map(|it| light(f32::from(it) / 255.0))).extend(1.0);
            let radius = (width as f32 * shot.outline_zoom * side as f32).max(1.0);
            outline::draw(&mut canvas.colors, size[0], radius, color);
        }
        Ok(RgbaImage::from_fn(width, height, |x, y| {
            canvas.pixel([x, y].map(|it| it as usize * side), side)
        }))
    }
}

impl Canvas<'_> {
    /// First all that is opaque, and then what shows through, from the back.
    fn draw_all(&mut self) {
        let (model, mut translucent) = (self.model, Vec::new());
        for (run, material) in &model.runs {
            let material = &model.materials[*material];
            for corners in &model.triangles[run.clone()] {
                if self.draw(corners, material, false) {
                    let depth: f32 =
                        corners.iter().map(|it| self.positions[it.position as usize].z).sum();
                    translucent.push((depth, corners, material));
                }
            }
        }
        translucent.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, corners, material) in translucent {
            self.draw(corners, material, true);
        }
    }

    /// Draws either its samples that are opaque, or the others. Tells whether it passed over any.
    fn draw(&mut self, corners: &[Corner; 3], material: &Material, blends: bool) -> bool {
        let Self { model, colors, depths, sun, .. } = self;
        let on_screen = corners.map(|it| self.positions[it.position as usize]);
        let Some(triangle) = Triangle::new(on_screen.map(Vec3::xy), self.size) else {
            return false;
        };
        if !(material.is_two_sided || triangle.is_anticlockwise()) {
            return false;
        }
        // Either side of a face is lit as the one that the camera sees.
        let [a, b, c] = corners.map(|it| model.positions[it.position as usize]);
        let flat = (b - a).cross(c - a);
        let flat = flat.normalize_or_zero() * flat.dot(self.to_camera).signum();
        let normals = corners.map(|it| {
            Some(model.normals[it.normal as usize]).filter(|it| *it != Vec3::ZERO).unwrap_or(flat)
        });
        let side = normals.iter().sum::<Vec3>().dot(flat).signum();

        let tints = corners.map(|it| model.color(it) * material.color);
        let texture = material.texture.as_ref().map(|texture| {
            let uvs @ [a, b, c] =
                corners.map(|it| texture.placement.transform_point2(model.uvs[it.uv as usize]));
            (texture.sampler((b - a).perp_dot(c - a).abs() / triangle.doubled_area()), uvs)
        });
        let (corner_depths, mut has_passed_over) = (Vec3::from(on_screen.map(|it| it.z)), false);
        triangle.fill(|at, weights| {
            let depth = corner_depths.dot(weights);
            if depth <= depths[at] {
                return;
            }
            let color = mix(tints, weights)
                * texture.as_ref().map_or(Vec4::ONE, |(at, uvs)| at(mix(*uvs, weights)));
            let alpha = match material.blending {
                Blending::Blend if color.w < NEARLY_OPAQUE => color.w,
                Blending::Cutout(least) if color.w < least => 0.0,
                _ => 1.0,
            };
            if alpha <= 0.0 || blends != (alpha < 1.0) {
                has_passed_over |= alpha > 0.0;
                return;
            }
            let normal = mix(normals, weights).normalize_or_zero() * side;
            let brightness = AMBIENT + SKYLIGHT * normal.y + SUNLIGHT * normal.dot(*sun).max(0.0);
            let lit =
                color.truncate() * if material.is_lit { brightness } else { 1.0 } + material.glow;
            colors[at] = colors[at].lerp(lit.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0), alpha);
            if !blends {
                depths[at] = depth;
            }
        });
        has_passed_over
    }

    /// The mean of a square of samples.
    fn pixel(&self, [x, y]: [usize; 2], side: usize) -> Rgba<u8> {
        let sum: Vec4 =
            (y..y + side).flat_map(|row| &self.colors[row * self.size[0] + x..][..side]).sum();
        match (sum.w / (side * side) as f32 * 255.0).round() as u8 {
            0 => Rgba([0; 4]),
            alpha => Rgba([code(sum.x / sum.w), code(sum.y / sum.w), code(sum.z / sum.w), alpha]),
        }
    }
}

fn mix<V: std::ops::Mul<f32, Output = V> + std::ops::Add<Output = V>>(
    [a, b, c]: [V; 3],
    weights: Vec3,
) -> V {
    a * weights.x + b * weights.y + c * weights.z
}
