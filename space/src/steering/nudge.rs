use foeman_core::ActorId;
use foeman_store::stored_struct;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// How many bodies deep a request is passed on.
const MAX_DEPTH: u8 = 16;
/// Corners this near to each other, in metres, are one doorway.
const SAME_CORNER: f32 = 1.5;

/// One agent's request that another make way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nudge {
    pub(super) target: ActorId,
    pub(super) sender: ActorId,
    pub(super) rank: Rank,
    /// Of the agent on whose behalf it is sent.
    pub(super) place: Option<Place>,
    /// Where the sender stands, and which way it wants to go.
    pub(super) from: Vec2,
    pub(super) heading: Vec2,
    pub(super) seconds_left: f32,
}

stored_struct!(Nudge as Nudge { target, sender, rank, place, from, heading, seconds_left });

impl Nudge {
    /// Who is in the way.
    #[inline]
    pub fn target(&self) -> ActorId {
        self.target
    }

    /// Who asks.
    #[inline]
    pub fn sender(&self) -> ActorId {
        self.sender
    }

    /// What is left of it after `dt`.
    pub(super) fn aged(mut self, dt: f32) -> Option<Self> {
        self.seconds_left -= dt;
        (self.seconds_left > 0.0).then_some(self)
    }

    /// Whether going in `direction` from `here` clears the sender's way as it is.
    pub(super) fn is_served_by(&self, here: Vec2, direction: Vec2) -> bool {
        direction.dot((here - self.from).normalize_or_zero()) > 0.2
    }

    /// Out of the sender's line and ahead of it, so that a wall turns it into a retreat.
    pub(super) fn way_out(&self, here: Vec2) -> Vec2 {
        (self.aside(here) + self.heading) * std::f32::consts::FRAC_1_SQRT_2
    }

    /// Straight out of the sender's line.
    pub(super) fn aside(&self, here: Vec2) -> Vec2 {
        let right = self.heading.perp();
        let is_right = right.dot(here - self.from) > 0.0;
        if is_right { right } else { -right }
    }
}

/// The greater goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rank {
    goal: i32,
    owner: ActorId,
    /// How many more times it can be lent.
    hops_left: u8,
}

stored_struct!(Rank as NudgeRank { goal, owner, hops_left as loans });

impl Rank {
    /// Going by the goal gives a crowd with one errand like ranks, so that it takes a door as a
    /// whole. A body that is going nowhere comes last.
    pub fn of(owner: ActorId, goal: Option<Vec3>) -> Self {
        let key = |goal: Vec3| (goal.x * 8.0 + goal.z * 5.0 + goal.y * 3.0) as i32;
        Self {
            goal: goal.map_or(i32::MIN, key),
            owner,
            hops_left: MAX_DEPTH,
        }
    }

    pub fn lent(self) -> Option<Self> {
        let hops_left = self.hops_left.checked_sub(1)?;
        Some(Self { hops_left, ..self })
    }
}

/// A place in the queue for a corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub owner: ActorId,
    pub corner: Vec2,
    /// The direction in which it leaves the corner, or zero.
    pub onward: Vec2,
    pub distance: f32,
}

stored_struct!(Place as QueuePlace { owner, corner, onward, distance });

impl Place {
    pub fn shares_queue_with(&self, other: &Self) -> bool {
        self.corner.distance(other.corner) <= SAME_CORNER
            && self.onward.distance(other.onward) < 0.99
    }

    pub fn is_ahead_of(&self, other: &Self) -> bool {
        self.owner != other.owner && (self.distance, self.owner) < (other.distance, other.owner)
    }
}
