//! The calls that a cue can make for one actor, beyond those that have a deed of their own.

use crate::expect::NameMatch;
use foeman::base::load::{NonNegative, Spanned};
use foeman::{Name, Seconds, SetKind, SwapMode, Tag};
use schemars::JsonSchema;
use serde::Deserialize;

/// One of the world's calls, named as in Rust. Where it takes one other actor, the first that matches counts.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CallDef {
    /// Add to a row of its threat table.
    AddThreat {
        /// Whose row.
        source: NameMatch,
        /// How much. It may be negative.
        amount: f32,
    },
    /// Multiply rows of its threat table.
    ScaleThreat {
        /// Whose row. The default is all.
        source: Option<NameMatch>,
        /// By how much.
        factor: NonNegative,
    },
    /// Multiply the threat that it causes from now on.
    SetThreatFactor(NonNegative),
    /// Have it forget an actor.
    Forget(NameMatch),
    /// Have it forget everybody.
    ForgetAll,
    /// Report that it has bumped into an actor.
    Touch(NameMatch),
    /// Make it a target.
    RegisterTarget,
    /// Have it be a target no more.
    UnregisterTarget,
    /// Give it this target.
    AssignTarget(NameMatch),
    /// Take its target away.
    UnassignTarget,
    /// Have its selector choose among these.
    SelectTargetAmong(NameMatch),
    /// Run its selector again.
    ReselectTarget,
    /// Give all who fight it to this target.
    TransferCombatants(NameMatch),
    /// Give it every agent.
    AssignAll,
    /// Let evaluation change its role again.
    UnlockRole,
    /// Have it take slots of a target's pool.
    ClaimTokens {
        /// Whose pool.
        target: NameMatch,
        /// The token.
        tag: Tag,
        /// The default is 1.
        cost: Option<u32>,
    },
    /// Have it give back all its tokens.
    ReleaseAllTokens,
    /// Give it the world's budgets back.
    ClearTokenOverrides,
    /// Clear its own budgets and all that is held of its pools.
    WipeTokens,
    /// Start the best of its actions.
    StartBestAction,
    /// Start this action.
    StartAction(Name),
    /// Start a reaction.
    React {
        /// Which. Without it, one is chosen.
        reaction: Option<Name>,
        /// The category to choose from.
        category: Option<Tag>,
        /// Whom it is aimed at. The default is its opponent.
        target: Option<NameMatch>,
    },
    /// Cancel its action or its reaction.
    Stop(SetKind),
    /// End its stagger.
    EndStagger,
    /// Give it a set, as a weapon would.
    ProvideSets(SetChangeDef),
    /// Give it a set to fall back on.
    SetDefaultSet(SetChangeDef),
    /// Set what is left of a vital.
    SetVital {
        /// The vital.
        name: Name,
        /// The amount.
        value: NonNegative,
    },
    /// Set an attribute.
    SetAttribute {
        /// The attribute.
        name: Name,
        /// Its value.
        value: f32,
    },
    /// Move it to a group, or with `null` to none.
    SetGroup(Option<Name>),
    /// Bring it back to life, with full health.
    Revive,
    /// Have it ask to say a line.
    Bark {
        /// The line.
        line: Name,
        /// The default is 0.
        #[serde(default)]
        priority: i32,
        /// In seconds. The default is 1.
        expires: Option<Seconds>,
    },
    /// End the line that it is saying.
    EndBark,
}

/// A change to one link of the chain that decides which set is in force.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct SetChangeDef {
    /// Actions or reactions.
    pub(crate) kind: SetKind,
    /// The set. Without one, that link is cleared.
    pub(crate) set: Option<Spanned<Name>>,
    /// What becomes of what is running.
    #[serde(default)]
    pub(crate) mode: SwapMode,
}

impl CallDef {
    pub(crate) fn other_actors(&self) -> Option<&NameMatch> {
        match self {
            Self::AddThreat { source: names, .. }
            | Self::ClaimTokens { target: names, .. }
            | Self::Forget(names)
            | Self::Touch(names)
            | Self::AssignTarget(names)
            | Self::SelectTargetAmong(names)
            | Self::TransferCombatants(names) => Some(names),
            Self::ScaleThreat { source: names, .. } | Self::React { target: names, .. } => {
                names.as_ref()
            }
            _ => None,
        }
    }

    /// The kind and name of the document that it needs.
    pub(super) fn document(&self) -> Option<(&'static str, Option<&Spanned<Name>>)> {
        match self {
            Self::ProvideSets(change) | Self::SetDefaultSet(change) => {
                Some((change.kind.document_kind(), change.set.as_ref()))
            }
            _ => None,
        }
    }
}
