//! Proves by rays alone that an agent fits along a route, so that a test blames the baker only for
//! levels that are sound.

use crate::shapes::{Frame, Shapes};
use foeman_space::{AgentDef, Collision, Level, Ray, RayFilter};
use glam::{Vec3, Vec3Swizzles};

const STRIDE: f32 = 0.1;

/// Walks the middle and both edges of each leg.
pub fn assert_agent_fits(shapes: &Shapes, agent: &AgentDef, legs: &[[Vec3; 2]]) {
    let level = Level::new(Some(shapes.placed(&Frame::default())), Vec::new()).unwrap();
    for &[from, to] in legs {
        let across = (to - from).cross(Vec3::Y).normalize_or_zero() * (agent.radius + 0.1);
        for side in [-across, Vec3::ZERO, across] {
            let turns = [from + side, to + side, to].into_iter();
            let end = turns.fold(from, |at, next| walk(&level, agent, at, next));
            assert!(end.distance(to) < 0.01, "bad level: {end} is not {to}");
        }
    }
}

pub fn legs(route: &[Vec3]) -> Vec<[Vec3; 2]> {
    route.array_windows().copied().collect()
}

/// Follows the ground towards `to`, and gives the place where the feet end.
fn walk(level: &Level, agent: &AgentDef, from: Vec3, to: Vec3) -> Vec3 {
    let hit = |from, to| level.first_hit(&Ray::new(from, to), &RayFilter::ALL);
    let step = Vec3::Y * agent.climb.max(STRIDE * agent.slope.to_radians().tan());
    let strides = (from.xz().distance(to.xz()) / STRIDE).ceil();
    (1..=strides as usize).fold(from, |at, stride| {
        let ahead = from.lerp(to, stride as f32 / strides).with_y(at.y);
        // Abutting boxes leave cracks as wide as a rounding error.
        let probe = |shift| hit(ahead + shift + step, ahead + shift - step);
        let share = probe(Vec3::ZERO)
            .into_iter()
            .chain(probe(Vec3::splat(1e-4)));
        let Some(share) = share.reduce(f32::min) else {
            panic!("bad level: no floor at {ahead}");
        };
        let next = ahead + step * (1.0 - 2.0 * share);
        let is_clear = hit(at + step, ahead + step).is_none()
            && hit(next + step, next + Vec3::Y * (agent.height + 0.09)).is_none();
        assert!(is_clear, "bad level: no room at {next}");
        next
    })
}
