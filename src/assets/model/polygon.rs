//! Cuts a face of any shape into triangles.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::Vec3;

use super::Corner;

pub fn triangulate(face: &[Corner], positions: &[Vec3], triangles: &mut Vec<[Corner; 3]>) {
    let at = |corner: &Corner| positions[corner.position as usize];
    match *face {
        [] | [_] | [_, _] => {}
        [a, b, c] => triangles.push([a, b, c]),
        // The two halves face the same way only if the cut runs inside.
        [a, b, c, d] => {
            let (cut, [to_b, to_d]) = (at(&c) - at(&a), [b, d].map(|it| at(&it) - at(&a)));
            let is_inside = to_b.cross(cut).dot(cut.cross(to_d)) >= 0.0;
            triangles.extend(if is_inside {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, b, d], [b, c, d]]
            });
        }
        _ => {
            // The library takes a face that is very small for one with no area.
            let offsets = || face.iter().map(|it| at(it) - at(&face[0]));
            let extent =
                offsets().map(|it| it.abs().max_element()).fold(f32::MIN_POSITIVE, f32::max);
            let points =
                Vec::from_iter(offsets().map(|it| (it / extent).to_array().map(f64::from)));
            let (mut flat, mut order) = (Vec::new(), Vec::<usize>::new());
            if project3d_to_2d(&points, points.len(), &mut flat) {
                Earcut::new().earcut(flat, &[], &mut order);
            }
            triangles.extend(order.as_chunks().0.iter().map(|it| it.map(|at| face[at])));
        }
    }
}
