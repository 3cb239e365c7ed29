//! Faces into triangles.

use glam::{DVec3, Vec3};

/// Cuts ears off a concave face until what is left is convex, and fans that from its first corner.
pub fn add(face: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    if let &[a, b, c] = face {
        return triangles.push([a, b, c]);
    }
    let at =
        |corner: u32| vertices[corner as usize].as_dvec3() - vertices[face[0] as usize].as_dvec3();
    let normal: DVec3 = face
        .windows(2)
        .map(|pair| at(pair[0]).cross(at(pair[1])))
        .sum();
    let turn = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(b)).dot(normal);
    let slight = 1e-6 * normal.length_squared();
    let mut left = face.to_vec();
    let mut tip = 0;
    while left.len() > 3 {
        let count = left.len();
        let ear = |tip: usize| [count - 1, 0, 1].map(|step| left[(tip + step) % count]);
        if (0..count).all(|tip| turn(ear(tip)) >= -slight) {
            break;
        }
        let is_empty = |corners @ [a, b, c]: [u32; 3]| {
            let mut others = left
                .iter()
                .filter(|&&other| corners.iter().all(|&corner| at(corner) != at(other)));
            !others.any(|&other| {
                [[a, b, other], [b, c, other], [c, a, other]]
                    .into_iter()
                    .all(|side| turn(side) >= 0.0)
            })
        };
        let Some(found) =
            (tip..tip + count).find(|&tip| turn(ear(tip)) > 0.0 && is_empty(ear(tip)))
        else {
            break;
        };
        triangles.push(ear(found));
        tip = found % count;
        left.remove(tip);
    }
    triangles.extend(left[1..].windows(2).map(|pair| [left[0], pair[0], pair[1]]));
}
