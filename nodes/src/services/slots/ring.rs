//! Places round a centre.

use super::{Ground, SlotShape};
use foeman_core::Vec3;
use foeman_core::math::{flat_distance, signed_angle, turned};
use foeman_space::NavPoint;
use std::f32::consts::TAU;

/// How many ways out from the centre are tried for room.
const DIRECTIONS: usize = 72;
/// A place may be drawn in by a wall to this share of its ring's radius.
const SQUEEZE: f32 = 0.75;

fn capacity(radius: f32, spacing: f32) -> usize {
    ((TAU * radius / spacing) as usize).max(1)
}

/// The turn of an even ring that lies nearest to where the bodies stand, so that they close up by the least.
pub fn nearest_heading(shape: SlotShape, centre: Vec3, bodies: &[Vec3]) -> Vec3 {
    let count = bodies
        .len()
        .min(capacity(shape.radius, shape.spacing))
        .max(1) as f32;
    let folded = |body: &Vec3| turned(Vec3::X, count * signed_angle(Vec3::X, *body - centre));
    turned(
        Vec3::X,
        signed_angle(Vec3::X, bodies.iter().map(folded).sum()) / count,
    )
}

/// Exactly `count` places, each a straight walk from the centre.
pub fn places(
    shape: SlotShape,
    (centre, heading): (NavPoint, Vec3),
    count: usize,
    ground: &mut Ground<'_>,
) -> Vec<Vec3> {
    let mut place_at = |turn: f32, radius: f32| {
        let place = ground
            .walk(centre, turned(heading, 360.0 * turn) * radius)
            .position;
        (
            place,
            flat_distance(place, centre.position) >= SQUEEZE * radius,
        )
    };
    let mut places = Vec::<Vec3>::with_capacity(count);
    for ring in 0..count {
        let radius = shape.radius + ring as f32 * shape.spacing;
        let wanted = (count - places.len()).min(capacity(radius, shape.spacing));
        let mut tried: Vec<_> = (0..wanted)
            .map(|at| place_at(at as f32 / wanted as f32, radius))
            .collect();
        let is_apart = |place: Vec3, others: &[Vec3]| {
            others
                .iter()
                .all(|it| it.distance(place) >= 0.95 * shape.spacing)
        };
        if tried
            .iter()
            .all(|&(place, has_room)| has_room && is_apart(place, &places))
        {
            places.extend(tried.iter().map(|(place, _)| *place));
        } else {
            // Walls take a part of this ring, so as many as fit are packed into the rest, and then thinned.
            tried.clear();
            tried.extend((0..DIRECTIONS).map(|at| place_at(at as f32 / DIRECTIONS as f32, radius)));
            let inner = places.len();
            for (place, has_room) in tried {
                places.extend((has_room && is_apart(place, &places)).then_some(place));
            }
            let packed = places.split_off(inner);
            let taken = wanted.min(packed.len());
            places.extend((0..taken).map(|at| packed[at * packed.len() / taken]));
        }
        if places.len() == count {
            return places;
        }
    }
    // The room is too small, so the rest stand along its walls.
    let left = count - places.len();
    places.extend((0..left).map(|at| place_at((at as f32 + 0.5) / left as f32, shape.radius).0));
    places
}
