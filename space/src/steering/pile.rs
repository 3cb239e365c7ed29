//! Getting out of a pile, as of a wave that has spawned on one point. Those inside one are hemmed in on
//! every side, and would have to wait until it had been peeled away. So each runs off on a line of its
//! own, through the others, until it has room.

use super::mover::Mover;
use super::neighbours::Neighbour;
use crate::Scratch;
use foeman_core::Gait;
use foeman_core::math::turned;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A body is deep in another when they overlap by this share of their reach.
const DEEP: f32 = 0.1;
/// Being deep in so many makes a pile, and being deep in fewer than the second number ends it.
const PILE: (usize, usize) = (5, 2);

/// The velocity with which the body leaves its pile, if it is in one. `last` is the last answer.
#[inline]
pub(super) fn way_out(
    last: Option<Vec2>,
    mover: &Mover<'_>,
    near: &[Neighbour],
    scratch: &mut Scratch,
) -> Option<Vec2> {
    let enough = if last.is_some() { PILE.1 } else { PILE.0 };
    near.get(enough - 1)
        .filter(|other| other.gap < -DEEP * other.reach)?;
    let velocity = last.unwrap_or_else(|| own_line(mover));
    let wall = mover.wall(velocity * mover.scene.dt, scratch);
    Some(wall.map_or(velocity, |(_, normal)| {
        velocity - normal * (2.0 * velocity.dot(normal))
    }))
}

/// Any run of indices fills a disc of velocities evenly, so a pile thins out evenly too.
#[cold]
fn own_line(mover: &Mover<'_>) -> Vec2 {
    let share =
        |step: u32| (mover.agent.index() as u32).wrapping_mul(step) as f32 / u32::MAX as f32;
    let (angle, area) = (share(0xC13F_A9A9), share(0x91E1_0DA5));
    turned(Vec3::X, angle * 360.0).xz() * area.sqrt() * mover.profile.speed(Gait::Run)
}
