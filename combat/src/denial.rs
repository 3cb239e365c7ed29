use crate::SetKind;
use foeman_core::{Name, Refusal, Tag};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// Why an action, a reaction, a trigger rule or a call was turned down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Denial {
    /// The agent is dead or has been removed.
    #[error("the agent is dead or gone")]
    AgentGone,
    /// The target that the call named is dead or has been removed.
    #[error("the target is dead or gone")]
    TargetGone,
    /// The call's context holds a number that cannot be used.
    #[error("the context has a number that is NaN, infinite or out of range")]
    BadContext,
    /// No set is in force.
    #[error("no {0} is in force")]
    NoSet(SetKind),
    /// The library has no such set.
    #[error("there is no {0} named `{1}`")]
    UnknownSet(SetKind, Name),
    /// The set in force has no entry of this id.
    #[error("the set in force has no `{0}`")]
    UnknownId(Name),
    /// Another of the same kind is running or about to start.
    #[error("another is running")]
    Busy,
    /// Every candidate was vetoed or scored 0.
    #[error("nothing passes its gates and scores above 0")]
    NothingEligible,
    /// The set changed between the choice and the start.
    #[error("the set changed before it could start")]
    SetChanged,
    /// Others took the slots between the choice and the start.
    #[error("others took the `{0}` tokens first")]
    LostRace(Tag),
    /// It says `enabled: false`.
    #[error("it is disabled")]
    Disabled,
    /// Its cooldown is running.
    #[error("it is on cooldown")]
    Cooldown,
    /// It has reached its `max_consecutive`.
    #[error("it has run as often in a row as it may")]
    Consecutive,
    /// The agent is recovering from an offensive action.
    #[error("the agent is recovering")]
    Recovery,
    /// The agent lacks a required tag.
    #[error("the agent lacks `{0}`")]
    AgentLacks(Tag),
    /// The agent has a blocking tag, such as `action.blocked`.
    #[error("the agent has `{0}`")]
    AgentHas(Tag),
    /// The target lacks a required tag, or there is no target.
    #[error("the target lacks `{0}`")]
    TargetLacks(Tag),
    /// The target has a blocking tag.
    #[error("the target has `{0}`")]
    TargetHas(Tag),
    /// The world lacks a required tag.
    #[error("the world lacks `{0}`")]
    WorldLacks(Tag),
    /// The world has a blocking tag.
    #[error("the world has `{0}`")]
    WorldHas(Tag),
    /// A listed gate or a rule's condition vetoed.
    #[error("gate {} (`{}{name}`) vetoed", place + 1, if *inverted { "not: " } else { "" })]
    #[non_exhaustive]
    Gate {
        /// Its place in the list, from 0.
        place: usize,
        /// Its name.
        name: Name,
        /// Whether it stands under `not`.
        inverted: bool,
    },
    /// The body cannot start the ability.
    #[error("{0}")]
    Body(Refusal),
    /// The rule is for another kind of stimulus.
    #[error("it is for `{0}`")]
    OtherStimulus(Tag),
    /// The stimulus lacks a context tag that the rule requires.
    #[error("the stimulus lacks `{0}`")]
    StimulusLacks(Tag),
    /// The stimulus has a context tag that blocks the rule.
    #[error("the stimulus has `{0}`")]
    StimulusHas(Tag),
    /// The rule's `min_interval` has not passed.
    #[error("it answered too recently")]
    Interval,
    /// The rule's `chance` roll failed.
    #[error("its chance roll failed")]
    Roll,
}

stored_enum!(Denial as Denial {
    AgentGone, TargetGone, BadContext, NoSet(kind), UnknownSet(kind, name), UnknownId(name), Busy,
    NothingEligible, SetChanged, LostRace(tag), Disabled, Cooldown, Consecutive, Recovery,
    AgentLacks(tag), AgentHas(tag), TargetLacks(tag), TargetHas(tag), WorldLacks(tag),
    WorldHas(tag), Gate { place, name, inverted }, Body(refusal), OtherStimulus(tag),
    StimulusLacks(tag), StimulusHas(tag), Interval, Roll,
});
