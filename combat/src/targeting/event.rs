use foeman_core::{ActorId, Tag};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// Why an agent can no longer have its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LossReason {
    /// The target died.
    Died,
    /// The target was removed from the world.
    Despawned,
    /// The game unregistered the target.
    Unregistered,
    /// The two are now on one team.
    TurnedFriendly,
    /// The agent fights only what it is aware of, and its awareness faded.
    AwarenessFaded,
}

stored_enum!(LossReason as LossReason {
    Died, Despawned, Unregistered, TurnedFriendly, AwarenessFaded,
});

impl LossReason {
    /// Its name in files and logs.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Died => "died",
            Self::Despawned => "despawned",
            Self::Unregistered => "unregistered",
            Self::TurnedFriendly => "turned_friendly",
            Self::AwarenessFaded => "awareness_faded",
        }
    }
}

/// A change in who fights whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TargetingEvent {
    /// An actor became a target.
    #[non_exhaustive]
    TargetRegistered {
        /// Who.
        target: ActorId,
    },
    /// An agent's target changed, for any reason. Following this event alone keeps a copy true.
    #[non_exhaustive]
    TargetChanged {
        /// Whose. It may have just died or despawned.
        agent: ActorId,
        /// Its target before.
        old: Option<ActorId>,
        /// Its target now.
        new: Option<ActorId>,
    },
    /// An agent lost its target. A `TargetChanged` follows, once its selector has run.
    #[non_exhaustive]
    TargetLost {
        /// Who lost it.
        agent: ActorId,
        /// Which target.
        target: ActorId,
        /// Why.
        reason: LossReason,
    },
    /// A target left combatants behind. Each of them gets a `TargetLost` next.
    #[non_exhaustive]
    Orphaned {
        /// Which target.
        target: ActorId,
        /// Its combatants, in order of id.
        agents: Vec<ActorId>,
        /// Why.
        reason: LossReason,
    },
    /// An agent's role changed.
    #[non_exhaustive]
    RoleChanged {
        /// Whose. It may have just died or despawned.
        agent: ActorId,
        /// The target whose pool the roles belong to.
        target: ActorId,
        /// Its role before.
        old: Option<Tag>,
        /// Its role now.
        new: Option<Tag>,
    },
}

/// A call about targets or roles that was refused. It changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AssignError {
    /// The actor is dead or has been removed.
    #[error("actor {0} is dead or gone, so it cannot be a target")]
    NotAlive(ActorId),
    /// The actor has not been registered.
    #[error("actor {0} is not a registered target")]
    NotATarget(ActorId),
    /// The actor takes no part in targeting.
    #[error("actor {0} is not a living agent with targeting")]
    NotAnAgent(ActorId),
    /// An agent was to be its own target.
    #[error("agent {0} cannot be its own target")]
    OwnTarget(ActorId),
    /// A role belongs to a target, and the agent has none.
    #[error("agent {0} has no target, so it cannot hold a role")]
    NoTarget(ActorId),
    /// The agent's role set has no such role.
    #[error("agent {0} has no role `{1}` in its role set")]
    UnknownRole(ActorId, Tag),
}
