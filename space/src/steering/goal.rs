//! When other bodies leave no room at a goal.

use super::SteeringScene;
use super::journey::Wish;
use super::neighbours::Neighbour;
use foeman_core::{Actor, ActorId};
use glam::Vec3Swizzles;

/// A goal is full when bodies cover this share of the ground between it and the agent. A crowd that
/// has come from one side covers a little more.
const FULL: f32 = 0.3;
/// Farther than this from its goal, an agent is in a jam and not in the goal's crowd.
const MAX_CROWD_RADIUS: f32 = 15.0;

impl Wish {
    /// Whether `other` is the goal, or stands so that the goal cannot be reached.
    pub(super) fn is_taken_by(&self, me: &Actor, other: &Neighbour) -> bool {
        let from_goal = (me.position() - self.stop).xz() + other.offset;
        let covers = from_goal.length() + self.stop_within < other.reach;
        let stays = other.is_standing() || self.followed == Some(other.id);
        self.ends_move && covers && stays && self.is_direct(me)
    }

    /// Whether a crowd fills the ground between the agent and its goal.
    pub(super) fn is_crowded_out(
        &self,
        (agent, me): (ActorId, &Actor),
        scene: &SteeringScene<'_>,
    ) -> bool {
        let distance = me.position().distance(self.stop);
        if !self.ends_move || distance > MAX_CROWD_RADIUS || !self.is_direct(me) {
            return false;
        }
        // Whole square centimetres, since a sum of floats would depend on the order.
        let mut covered = 0_u64;
        scene.actors.within(self.stop, distance, |id, other| {
            let is_level = (other.position().y - self.stop.y).abs() < me.height();
            if id != agent && other.is_alive() && is_level {
                covered = covered.saturating_add((other.radius() * other.radius() * 1e4) as u64);
            }
        });
        covered as f32 * 1e-4 >= FULL * (distance * distance - self.stop_within * self.stop_within)
    }

    fn is_direct(&self, me: &Actor) -> bool {
        self.left + self.stop_within <= (self.stop - me.position()).xz().length() + 0.5
    }
}
