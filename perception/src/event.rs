use crate::{AwarenessLevel, RayRequest, TeamCall};
use foeman_core::{ActorId, Attitude, Name, Tag, Vec3};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A stimulus that an agent noticed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sensed {
    /// By which sense.
    pub sense: Name,
    /// Who caused it, if a living actor did.
    pub source: Option<ActorId>,
    /// How the agent regards whoever caused it. Neutral if nobody did.
    pub attitude: Attitude,
    /// Where it was. For a hit with no source, where the agent stands.
    pub position: Vec3,
    /// From 0 to 1.
    pub strength: f32,
    /// The loudness, amount of damage or threat score. For a scanning sense, the strength.
    pub magnitude: f32,
    /// The tags of the noise, hit or signal.
    pub tags: SmallVec<[Tag; 2]>,
    /// The agent's awareness of the source, with this stimulus counted.
    pub level: Option<AwarenessLevel>,
    /// Whether this sense did not hold the source already. Each such event gets one `Lost` later.
    pub is_new: bool,
}

stored_struct!(Sensed as Sensed {
    sense, source, attitude, position, strength, magnitude, tags, level, is_new,
});

/// A change in what one agent knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PerceptionEvent {
    /// A source came into sight, or a one-off stimulus was noticed: each hit, each noise.
    Sensed(Sensed),
    /// A sense no longer holds a source. Sight loses it as it leaves view, and a one-off sense when
    /// its memory runs out.
    #[non_exhaustive]
    Lost {
        /// Which sense.
        sense: Name,
        /// Whom.
        source: ActorId,
        /// How the agent regarded it.
        attitude: Attitude,
        /// Where that sense last had it.
        position: Vec3,
    },
    /// No sense remembers the source any more, or it has died or despawned.
    #[non_exhaustive]
    Forgotten {
        /// Whom.
        source: ActorId,
        /// How the agent regarded it.
        attitude: Attitude,
        /// Where it was last known to be.
        position: Vec3,
    },
    /// Awareness of a source crossed a threshold.
    #[non_exhaustive]
    AwarenessChanged {
        /// Of whom.
        source: ActorId,
        /// How the agent regards it.
        attitude: Attitude,
        /// Where it was last known to be.
        position: Vec3,
        /// The level before.
        old: AwarenessLevel,
        /// The level now.
        new: AwarenessLevel,
    },
    /// Another actor, or nobody, tops the threat table.
    #[non_exhaustive]
    ThreatTargetChanged {
        /// Who did before.
        old: Option<ActorId>,
        /// Who does now.
        new: Option<ActorId>,
    },
    /// A taunt with a duration started, ended or was replaced.
    #[non_exhaustive]
    TaunterChanged {
        /// The taunter before.
        old: Option<ActorId>,
        /// The taunter now.
        new: Option<ActorId>,
    },
}

stored_enum!(PerceptionEvent as PerceptionEvent {
    Sensed(sensed), Lost { sense, source, attitude, position },
    Forgotten { source, attitude, position },
    AwarenessChanged { source, attitude, position, old, new }, ThreatTargetChanged { old, new },
    TaunterChanged { old, new },
});

/// What updates append to. The caller empties it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PerceptionOutput {
    /// What changed, in order.
    pub events: Vec<PerceptionEvent>,
    /// Calls to hand to each of [`TeamCall::listeners`].
    pub calls: Vec<TeamCall>,
    /// Under a budget, what to hand to [`RayBudget::request`](crate::RayBudget::request).
    pub ray_requests: Vec<RayRequest>,
    /// How many scans were made, one for each agent and scanning sense that was due.
    pub scans: u64,
    /// How many rays were cast.
    pub rays: u64,
    /// The things that each agent has seen. A world passes one on unless the group knows of it.
    #[doc(hidden)]
    pub things: Vec<(ActorId, Sensed)>,
}
