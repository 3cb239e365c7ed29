//! Pulling a path taut within a corridor of polygons.

use crate::navmesh::NavMesh;
use glam::DVec2;

/// The length of the shortest way through `doors`, the edges by which each polygon is entered.
/// `bend` hears of the edge that starts at each of its corners.
pub fn pull(
    mesh: &NavMesh,
    mut apex: DVec2,
    mut doors: &[u32],
    goal: DVec2,
    mut bend: impl FnMut(u32),
) -> f64 {
    let mut length = 0.0;
    while let Some((door, edge)) = next_corner(mesh, apex, doors, goal) {
        bend(edge);
        length += apex.distance(mesh.edge(edge).start);
        (apex, doors) = (mesh.edge(edge).start, &doors[door + 1..]);
    }
    length + apex.distance(goal)
}

/// The door at which the path from `apex` first bends, and the edge that starts at that corner.
fn next_corner(mesh: &NavMesh, apex: DVec2, doors: &[u32], goal: DVec2) -> Option<(usize, u32)> {
    let offsets = |door: u32| {
        let (left, right) = mesh.ends(door);
        (left - apex, right - apex)
    };
    let is_clear = |&door: &u32| offsets(door).0 != DVec2::ZERO && offsets(door).1 != DVec2::ZERO;
    let first = doors.iter().position(is_clear)?;
    let (mut left, mut right) = offsets(doors[first]);
    let (mut left_door, mut right_door) = (first, first);
    for at in first + 1..=doors.len() {
        let (new_left, new_right) = doors
            .get(at)
            .map_or((goal - apex, goal - apex), |&door| offsets(door));
        if right.perp_dot(new_right) >= 0.0 {
            if new_right.perp_dot(left) < 0.0 {
                return Some((left_door, doors[left_door]));
            }
            (right, right_door) = (new_right, at.min(doors.len() - 1));
        }
        if new_left.perp_dot(left) >= 0.0 {
            if right.perp_dot(new_left) < 0.0 {
                return Some((right_door, mesh.next(doors[right_door])));
            }
            (left, left_door) = (new_left, at.min(doors.len() - 1));
        }
    }
    None
}
