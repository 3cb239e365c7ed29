//! Sending bodies to places without crossings.

use glam::Vec3;
use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

/// For each body the index of its place, such that the straight walks are shortest in sum, and so no
/// two cross. There must be at least as many places as bodies.
pub fn match_places(bodies: &[Vec3], places: &[Vec3]) -> Vec<usize> {
    let millimetres =
        |(body, place): (usize, usize)| (bodies[body].distance(places[place]) * 1000.0) as i64;
    kuhn_munkres_min(&Matrix::from_fn(bodies.len(), places.len(), millimetres)).1
}
