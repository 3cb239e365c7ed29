//! Where the workbench puts contexts.

use foeman::base::Vec3;
use foeman::record::format::{Floor, Plan, metres};
use foeman::space::{Collision, Level, NavFilter, Navigation, Projection, Ray, RayFilter};

/// How far from the querier a context starts out, in metres.
const APART: f32 = 8.0;
const EYE_HEIGHT: f32 = 1.6;

/// The ground under or over a point whose height the page has estimated.
pub fn on_ground(level: Option<&Level>, point: Vec3) -> Option<Vec3> {
    let reaches = [
        Projection::new(0.05, 1.0, 1.0),
        Projection::new(0.05, 8.0, 8.0),
    ];
    let found = reaches
        .iter()
        .find_map(|reach| level?.project(point, reach, &NavFilter::default()));
    found.map(|ground| ground.position)
}

/// The middle of the largest polygon, which is open ground.
pub fn for_querier(level: Option<&Level>, plan: &Plan) -> Vec3 {
    let area = |floor: &&Floor| {
        let corners: Vec<Vec3> = floor.corners.iter().copied().map(metres).collect();
        let fan = corners
            .windows(2)
            .map(|side| (side[0] - corners[0]).cross(side[1] - corners[0]).y);
        (fan.sum::<f32>().abs() * 100.0) as u64
    };
    let Some(Floor { corners, .. }) = plan.floors.iter().max_by_key(area) else {
        return Vec3::ZERO;
    };
    let middle = corners.iter().copied().map(metres).sum::<Vec3>() / corners.len() as f32;
    on_ground(level, middle).unwrap_or(middle)
}

/// Ground near the querier and if possible in its sight, in another direction for each `number`.
pub fn for_context(level: Option<&Level>, querier: Vec3, number: usize) -> Vec3 {
    let around = |turn: usize| {
        let angle = 2.4 * number as f32 + 0.4 * turn as f32;
        let distance = if turn < 16 { APART } else { APART / 3.0 };
        querier + Vec3::new(angle.cos(), 0.0, angle.sin()) * distance
    };
    let eyes = Vec3::Y * EYE_HEIGHT;
    let is_in_sight = |point: &Vec3| {
        level.is_none_or(|level| {
            !level.blocked(&Ray::new(querier + eyes, *point + eyes), &RayFilter::ALL)
        })
    };
    let mut places = (0..32).filter_map(|turn| on_ground(level, around(turn)));
    places
        .clone()
        .find(is_in_sight)
        .or(places.next())
        .unwrap_or(around(0))
}
