//! Right of way. A blocked agent asks the body in front to move, and lends it its rank to ask others
//! in turn. Ranks are totally ordered, so a jam always has one agent that everyone lets through.

use foeman_core::ActorId;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// How long a request is honoured, in seconds.
const LASTS: f32 = 0.5;
/// How many bodies deep a request is passed on.
const MAX_DEPTH: u8 = 16;

/// One agent's request that another make way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nudge {
    target: ActorId,
    sender: ActorId,
    rank: Rank,
    /// Where the sender stands, and which way it wants to go.
    from: Vec2,
    heading: Vec2,
    seconds_left: f32,
}

/// The greater goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rank {
    goal: i32,
    owner: ActorId,
    /// How many more times it can be lent.
    loans: u8,
}

impl Rank {
    /// Going by the goal gives a crowd with one errand like ranks, so that it takes a door as a whole.
    pub fn of(owner: ActorId, goal: Vec3) -> Self {
        Self {
            goal: (goal.x * 8.0 + goal.z * 5.0 + goal.y * 3.0) as i32,
            owner,
            loans: MAX_DEPTH,
        }
    }

    fn lent(self) -> Option<Self> {
        let loans = self.loans.checked_sub(1)?;
        Some(Self { loans, ..self })
    }
}

impl Nudge {
    pub(super) fn new(
        sender: ActorId,
        target: ActorId,
        rank: Rank,
        from: Vec2,
        heading: Vec2,
    ) -> Option<Self> {
        Some(Self {
            target,
            sender,
            rank: rank.lent()?,
            from,
            heading,
            seconds_left: LASTS,
        })
    }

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

    pub(super) fn rank(&self) -> Rank {
        self.rank
    }

    /// Whether it takes the place of `held`. One sender's newer request replaces its older one.
    pub(super) fn displaces(&self, held: &Self) -> bool {
        (self.rank, self.sender) >= (held.rank, held.sender)
    }

    /// What is left of it after `dt`.
    pub(super) fn aged(self, dt: f32) -> Option<Self> {
        let seconds_left = self.seconds_left - dt;
        (seconds_left > 0.0).then_some(Self {
            seconds_left,
            ..self
        })
    }

    /// Whether going in `direction` from `here` clears the sender's way as it is.
    pub(super) fn is_served_by(&self, here: Vec2, direction: Vec2) -> bool {
        direction.dot((here - self.from).normalize_or_zero()) > 0.2
    }

    /// Out of the sender's line and a little ahead of it, so that a wall turns it into a retreat.
    pub(super) fn way_out(&self, here: Vec2) -> Vec2 {
        let right = self.heading.perp();
        let side = if right.dot(here - self.from) > 0.0 {
            right
        } else {
            -right
        };
        (side + self.heading) * std::f32::consts::FRAC_1_SQRT_2
    }
}
