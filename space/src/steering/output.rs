use super::Nudge;
use foeman_store::{stored_enum, stored_struct};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// What a body should do until the next tick. The default stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Steering {
    /// Level, in metres a second. Apply it whatever the status: an idle body may be stepping aside.
    pub velocity: Vec3,
    /// A level unit vector to turn towards, or `None` to leave the facing alone.
    pub facing: Option<Vec3>,
    /// Why it is or is not moving.
    pub status: MoveStatus,
    /// A request to a body that is in the way. Once all have been steered, pass it to
    /// [`SteeringState::nudge`](crate::SteeringState::nudge) of its [`Nudge::target`].
    pub nudge: Option<Nudge>,
}

stored_struct!(Steering as Steering { velocity, facing, status, nudge });

/// Why a body is or is not moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveStatus {
    /// It has no path to follow.
    #[default]
    Idle,
    /// It is on its way.
    Following,
    /// It is at its goal, or as near as other bodies allow. This lasts for one tick, or until it has
    /// turned to the facing that the move asked for.
    Arrived,
    /// The host must take it along a ladder or a jump, whose kind is
    /// [`SteeringState::link_kind`](crate::SteeringState::link_kind).
    AtLink {
        /// Where the link starts.
        from: Vec3,
        /// Where it lands.
        to: Vec3,
    },
    /// An ability or a stagger has the move channel.
    Held,
    /// Other bodies have kept it from getting nearer for a while. It is queueing or making way.
    Waiting,
    /// It has got no nearer for a while, and no other body is the cause. It goes on trying until the
    /// move times out.
    Stuck,
}

stored_enum!(MoveStatus as MoveStatus {
    Idle, Following, Arrived, AtLink { from, to }, Held, Waiting, Stuck,
});
