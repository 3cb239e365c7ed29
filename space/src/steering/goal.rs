//! When other bodies leave no room at a goal.

use super::avoid::Mover;
use super::journey::PreferredMotion;
use super::neighbours::{Neighbour, TOUCHING};
use foeman_core::Actor;
use glam::Vec3Swizzles;

/// A goal is full when bodies cover this share of the ground between it and the agent. A crowd that
/// has come from one side covers a little more.
const FULL: f32 = 0.3;
/// Farther than this from its goal, an agent is in a jam and not in the goal's crowd.
const MAX_CROWD_RADIUS: f32 = 15.0;
/// It settles for the edge of a crowd after this many seconds of getting no nearer.
const SETTLE_AFTER: f32 = 0.6;

/// Whether there is room to get nearer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalSpace {
    Free,
    /// Pushing in would only push someone else out, but a gap may yet open.
    Full,
    /// It is as near as it will get.
    Settled,
}

impl PreferredMotion {
    pub(super) fn goal_space(
        &self,
        mover: &Mover<'_>,
        close: &[Neighbour],
        is_held_up: bool,
    ) -> GoalSpace {
        let has_goal =
            |other: &Neighbour| other.gap <= TOUCHING && self.is_goal_blocked_by(mover.me, other);
        let bars_way =
            |other: &Neighbour| other.is_standing() && other.offset.dot(self.direction) > 0.0;
        let has_waited = self.stalled >= SETTLE_AFTER;
        let is_full =
            (is_held_up || has_waited) && close.iter().any(bars_way) && self.is_crowded_out(mover);
        if (is_full && has_waited) || close.iter().any(has_goal) {
            GoalSpace::Settled
        } else if is_full {
            GoalSpace::Full
        } else {
            GoalSpace::Free
        }
    }

    /// Whether `other` is the goal, or stands so that the goal cannot be reached.
    pub(super) fn is_goal_blocked_by(&self, me: &Actor, other: &Neighbour) -> bool {
        let from_goal = (me.position() - self.stop).xz() + other.offset;
        let covers = from_goal.length() + self.stop_within < other.reach;
        let stays = other.is_standing() || self.followed == Some(other.id);
        self.ends_move && covers && stays && self.is_direct(me)
    }

    /// Whether a crowd fills the ground between the agent and its goal.
    fn is_crowded_out(&self, mover: &Mover<'_>) -> bool {
        let (agent, me, scene) = (mover.agent, mover.me, mover.scene);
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
        self.remaining + self.stop_within <= (self.stop - me.position()).xz().length() + 0.5
    }
}
