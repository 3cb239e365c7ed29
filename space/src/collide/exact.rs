//! The one test that says whether a triangle blocks a ray. The vector kernels only skip it where
//! they can prove its answer, so every kernel agrees with it and with each other.

use glam::{DVec3, Vec3};

/// The ends in an order that does not depend on which was given first.
pub fn ordered(from: Vec3, to: Vec3) -> (DVec3, DVec3) {
    let (first, last) = if from.to_array() <= to.to_array() {
        (from, to)
    } else {
        (to, from)
    };
    (first.as_dvec3(), last.as_dvec3())
}

/// Whether the ends lie on opposite sides of the triangle, and the line between them meets it.
/// Edges count, so nothing slips between two triangles; an end on the surface does not.
#[inline(never)]
pub fn crosses(triangle: [Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let (first, last) = ordered(from, to);
    pierces(triangle.map(|corner| corner.as_dvec3()), first, last)
}

pub fn pierces([a, b, c]: [DVec3; 3], first: DVec3, last: DVec3) -> bool {
    let normal = (b - a).cross(c - a);
    if normal.dot(first - a) * normal.dot(last - a) >= 0.0 {
        return false;
    }
    let (along, a, b, c) = (last - first, a - first, b - first, c - first);
    let sides = [
        along.dot(a.cross(b)),
        along.dot(b.cross(c)),
        along.dot(c.cross(a)),
    ];
    sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
}
