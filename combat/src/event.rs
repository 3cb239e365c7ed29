use crate::{Decision, Explanation, SetKind, TokenEvent};
use foeman_core::{AbilityContext, ActorId, EndReason, Name, Seconds};
use serde::{Deserialize, Serialize};

/// Something that happened to tokens, actions or reactions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CombatEvent {
    /// The token ledger changed.
    Token(TokenEvent),
    /// The host accepted an action's ability.
    #[non_exhaustive]
    ActionStarted {
        /// Whose.
        agent: ActorId,
        /// Its id.
        action: Name,
        /// At whom.
        target: Option<ActorId>,
    },
    /// The host refused an action's ability. No end follows.
    #[non_exhaustive]
    ActionRefused {
        /// Whose.
        agent: ActorId,
        /// Its id.
        action: Name,
        /// The host's reason.
        reason: Name,
    },
    /// An action is over.
    #[non_exhaustive]
    ActionEnded {
        /// Whose.
        agent: ActorId,
        /// Its id.
        action: Name,
        /// At whom.
        target: Option<ActorId>,
        /// Why.
        reason: EndReason,
        /// Whether it did its job.
        success: bool,
        /// False if it ended before the host answered, and so had no start event.
        accepted: bool,
    },
    /// The host accepted a reaction's ability.
    #[non_exhaustive]
    ReactionStarted {
        /// Whose.
        agent: ActorId,
        /// Its id.
        reaction: Name,
        /// The trigger rule that set it off.
        rule: Option<Name>,
        /// What its ability was told.
        context: Box<AbilityContext>,
    },
    /// The host refused a reaction's ability. No end follows.
    #[non_exhaustive]
    ReactionRefused {
        /// Whose.
        agent: ActorId,
        /// Its id.
        reaction: Name,
        /// The host's reason.
        reason: Name,
    },
    /// A reaction is over.
    #[non_exhaustive]
    ReactionEnded {
        /// Whose.
        agent: ActorId,
        /// Its id.
        reaction: Name,
        /// At whom.
        target: Option<ActorId>,
        /// Why.
        reason: EndReason,
        /// Whether it did its job.
        success: bool,
        /// False if it ended before the host answered, and so had no start event.
        accepted: bool,
    },
    /// A cooldown began.
    #[non_exhaustive]
    CooldownStarted {
        /// Whose.
        agent: ActorId,
        /// Of an action or of a reaction.
        kind: SetKind,
        /// That entry's id.
        id: Name,
        /// How long it lasts, unless part is refunded.
        length: Seconds,
    },
    /// A cooldown is over.
    #[non_exhaustive]
    CooldownEnded {
        /// Whose.
        agent: ActorId,
        /// Of an action or of a reaction.
        kind: SetKind,
        /// That entry's id.
        id: Name,
    },
    /// Another set came into force.
    #[non_exhaustive]
    SetChanged {
        /// Whose.
        agent: ActorId,
        /// Of actions or of reactions.
        kind: SetKind,
        /// The set before.
        old: Option<Name>,
        /// The set now.
        new: Option<Name>,
    },
    /// An agent weighed its actions. Raised only while logging is on.
    #[non_exhaustive]
    Decided {
        /// Who.
        agent: ActorId,
        /// What it made of each.
        decision: Box<Decision>,
    },
    /// An agent dealt with a stimulus or a call to react. Raised only while logging is on.
    #[non_exhaustive]
    Explained {
        /// Who.
        agent: ActorId,
        /// Step by step.
        explanation: Box<Explanation>,
    },
    /// An action broke off its wind-up, as a feint.
    #[non_exhaustive]
    Feinted {
        /// Whose.
        agent: ActorId,
        /// Its id.
        action: Name,
        /// At whom.
        target: Option<ActorId>,
    },
}

impl CombatEvent {
    /// The agent that it is about. A change of budget or availability has none.
    pub fn agent(&self) -> Option<ActorId> {
        match self {
            Self::Token(
                TokenEvent::Claimed { holder: agent, .. }
                | TokenEvent::Released { holder: agent, .. }
                | TokenEvent::Refused { holder: agent, .. },
            )
            | Self::ActionStarted { agent, .. }
            | Self::Feinted { agent, .. }
            | Self::ActionRefused { agent, .. }
            | Self::ActionEnded { agent, .. }
            | Self::ReactionStarted { agent, .. }
            | Self::ReactionRefused { agent, .. }
            | Self::ReactionEnded { agent, .. }
            | Self::CooldownStarted { agent, .. }
            | Self::CooldownEnded { agent, .. }
            | Self::SetChanged { agent, .. }
            | Self::Decided { agent, .. }
            | Self::Explained { agent, .. } => Some(*agent),
            Self::Token(_) => None,
        }
    }
}
