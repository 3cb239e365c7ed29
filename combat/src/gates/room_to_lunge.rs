use crate::{Gate, Situation};
use foeman_core::Vec3;
use foeman_core::load::NonNegative;
use foeman_core::math::{MAX_COORDINATE, flat_direction, flat_distance, turned};
use foeman_space::{NavFilter, Projection, Ray, RayFilter};
use schemars::JsonSchema;
use serde::Deserialize;

/// The share of the agent's height at which a wall is felt for when there is no navmesh.
const WAIST: f32 = 0.5;

/// Passes while the agent could dash in a straight line: along the navmesh, or if there is none,
/// without meeting a wall.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct RoomToLunge {
    /// How far, in metres. By default as far as the target's edge.
    distance: Option<NonNegative>,
    /// Degrees to the right of the way to the target (or of the facing, with no target): 180 is a
    /// leap back.
    angle: f32,
}

impl Gate for RoomToLunge {
    fn passes(&self, situation: &Situation<'_>) -> Option<bool> {
        let (agent, target) = (situation.agent(), situation.target());
        let from = agent.position();
        let gap = target.map(|target| {
            flat_distance(from, target.position()) - agent.radius() - target.radius()
        });
        let length = self.distance.map(NonNegative::get).or(gap)?;
        let ahead = target.and_then(|target| flat_direction(from, target.position()));
        let ahead = ahead.or(flat_direction(Vec3::ZERO, agent.facing()))?;
        let to = from + turned(ahead, self.angle % 360.0) * length.clamp(0.0, MAX_COORDINATE);

        if let Some(navigation) = situation.navigation() {
            let filter = &NavFilter::DEFAULT;
            let start = navigation.project(from, &Projection::DEFAULT, filter)?;
            let hit =
                situation.with_scratch(|scratch| navigation.raycast(start, to, filter, scratch));
            return Some(hit.wall_normal.is_none());
        }
        let waist = Vec3::Y * (agent.height() * WAIST);
        let ray = Ray::new(from + waist, to + waist);
        let ray = ray.ignoring(Some(situation.agent_id()), situation.target_id());
        let walls = situation.collision();
        Some(walls.is_none_or(|walls| !walls.blocked(&ray, &RayFilter::ALL)))
    }
}
