//! Stands a model in its box: as large as fits at any turn, so that all views share a scale and an anchor.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat3, Vec2, Vec3};

use super::Model;
use crate::load::ModelRule;

/// A model in world units, whose foot is at the origin. That is the middle of its underside.
pub struct Staged {
    pub model: Model,
    pub rule: ModelRule,
    /// Where the foot is in the box, in parts of its width and height.
    pub anchor: Vec2,
    /// Its width, its height and its depth.
    pub extent: Vec3,
    /// The least box that holds it at any turn. One side is the rule's, less any outline.
    pub needed: Vec2,
}

impl Staged {
    pub fn new(mut model: Model, rule: ModelRule) -> Result<Self, String> {
        let upright = Mat3::from_rotation_x(if rule.is_z_up() { -FRAC_PI_2 } else { 0.0 });
        let rotation = turn(rule.turn() as f32) * upright;
        let mut is_used = vec![false; model.positions.len()];
        model.triangles.iter().flatten().for_each(|it| is_used[it.position as usize] = true);
        model.positions.iter_mut().for_each(|it| *it = rotation * *it);
        let used =
            || model.positions.iter().zip(&is_used).filter_map(|(it, used)| used.then_some(*it));

        let (least, most) =
            used().fold((Vec3::MAX, Vec3::MIN), |(least, most), it| (least.min(it), most.max(it)));
        let foot = least.midpoint(most).with_y(least.y);
        let (sine, cosine) = libm::sincosf((rule.pitch() as f32).to_radians());
        // As it turns, a vertex goes round a circle, which the camera sees as an ellipse.
        let reach = used().map(|it| it - foot).fold(Vec3::ZERO, |reach, it| {
            let (radius, height) = (Vec2::new(it.x, it.z).length(), it.y * cosine);
            reach.max(Vec3::new(radius, height + radius * sine, radius * sine - height))
        });
        let [aside, above, below] = reach.to_array();

        let size = Vec2::from(rule.size().map(|it| it as f32));
        let margin =
            rule.outline().map_or(0.0, |(_, width)| width as f32).min(size.min_element() / 4.0);
        let needed = Vec2::new(2.0 * aside, above + below);
        let scale = ((size - 2.0 * margin) / needed).min_element();
        if !(scale.is_normal() && used().all(Vec3::is_finite)) {
            return Err("its vertices are all in one place, or too far apart".into());
        }
        model.positions.iter_mut().for_each(|it| *it = (*it - foot) * scale);
        model.normals.iter_mut().for_each(|it| *it = (rotation * *it).normalize_or_zero());
        let anchor = Vec2::new(0.5, 1.0 - (margin + below * scale) / size.y);
        Ok(Self { model, rule, anchor, extent: (most - least) * scale, needed: needed * scale })
    }
}

/// Clockwise, as it is seen from above.
pub fn turn(degrees: f32) -> Mat3 {
    Mat3::from_rotation_y(-degrees.to_radians())
}
