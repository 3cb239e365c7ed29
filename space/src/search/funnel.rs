//! Pulling a path taut within a corridor of polygons.

use super::single::PathWriter;
use crate::navmesh::{Access, NavMesh, Place};
use glam::DVec2;

/// The cost of the shortest path through `doors`, the edges by which each polygon is entered. A
/// writer gets the corners.
pub fn pull(
    access: &Access,
    from: Place,
    doors: &[u32],
    to: Place,
    mut writer: Option<&mut PathWriter>,
) -> f64 {
    let mesh = access.mesh;
    let (mut apex, goal) = (mesh.interior(from), mesh.interior(to));
    let (mut polygon, mut cost, mut doors) = (from.polygon, 0.0, doors);
    loop {
        let corner = next_corner(mesh, apex, doors, goal);
        let (passed, end) = corner.map_or((doors.len(), goal), |(door, edge)| {
            (door + 1, mesh.edge(edge).start)
        });
        let (leg, mut done) = (end - apex, 0.0);
        for &door in &doors[..passed] {
            let (left, right) = mesh.ends(door);
            let share = (left - apex).perp_dot(right - left) / leg.perp_dot(right - left);
            let share = share.max(done).min(1.0);
            cost += leg.length() * (share - done) * f64::from(access.polygon_cost(polygon));
            (done, polygon) = (share, mesh.edge(door).polygon);
        }
        cost += leg.length() * (1.0 - done) * f64::from(access.polygon_cost(polygon));
        let Some((_, edge)) = corner else { return cost };
        if let Some(writer) = &mut writer {
            writer.walk(mesh.vertex(edge));
        }
        (apex, doors) = (end, &doors[passed..]);
    }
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
