//! Why an agent did what it did.

use crate::Denial;
use foeman_core::{ActorId, GameTime, Name, Tag};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::fmt;

/// What was made of one action or reaction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Considered {
    /// Its id.
    pub id: Name,
    /// Its weight times all factors, or what turned it down.
    pub score: Result<f32, Denial>,
    /// Each scorer's name and factor, if it got that far.
    pub factors: SmallVec<[(Name, f32); 2]>,
}

stored_struct!(Considered as Considered { id, score, factors });

/// One weighing of an agent's actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// When.
    pub time: GameTime,
    /// The action set.
    pub set: Name,
    /// What distances, angles and tokens were measured against.
    pub target: Option<ActorId>,
    /// Each candidate, in the set's order.
    pub considered: Vec<Considered>,
    /// The one that was picked.
    pub chosen: Option<Name>,
    /// Why that one did not start after all.
    pub thwarted: Option<Denial>,
}

/// How one stimulus, or one call to react, was dealt with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// When.
    pub time: GameTime,
    /// The stimulus's tag, or the event tag of a call's context.
    pub stimulus: Option<Tag>,
    /// Its source, or the call's target.
    pub source: Option<ActorId>,
    /// What happened, in order.
    pub steps: Vec<Step>,
}

stored_struct!(Explanation as ReactionExplanation { time, stimulus, source, steps });

/// One step of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    /// The filter of this name stopped the stimulus.
    Filtered(Name),
    /// The stimulus was not noticed.
    Unnoticed,
    /// The game's hook started a reaction, so the rules were skipped.
    HookAnswered,
    /// This rule did not apply.
    RuleSkipped(Name, Denial),
    /// This rule applied, and its reactions are weighed next.
    RuleApplied(Name),
    /// A reaction was checked or weighed.
    Considered(Considered),
    /// This reaction was picked.
    Selected(Name),
    /// Nothing was picked or started, for this reason.
    Denied(Denial),
    /// This reaction's ability was sent to the host.
    Started(Name),
}

stored_enum!(Step as ReactionStep {
    Filtered(name), Unnoticed, HookAnswered, RuleSkipped(name, denial), RuleApplied(name),
    Considered(considered), Selected(name), Denied(denial), Started(name),
});

impl Explanation {
    /// The reaction that came of it.
    pub fn started(&self) -> Option<&Name> {
        self.steps.iter().find_map(|step| match step {
            Step::Started(id) => Some(id),
            _ => None,
        })
    }
}

impl fmt::Display for Considered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.score {
            Ok(score) => write!(f, "{}: scores {score:.3}", self.id)?,
            Err(denial) => write!(f, "{}: {denial}", self.id)?,
        }
        let factor = |(name, factor): &(Name, f32)| write!(f, ", {name} x{factor:.3}");
        self.factors.iter().try_for_each(factor)
    }
}

/// Writes a heading, and then a line for each candidate.
impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.chosen {
            Some(id) => write!(f, "at {}, chose {id} from {}", self.time, self.set)?,
            None => write!(f, "at {}, chose nothing from {}", self.time, self.set)?,
        }
        if let Some(denial) = &self.thwarted {
            write!(f, ", but {denial}")?;
        }
        self.considered
            .iter()
            .try_for_each(|one| write!(f, "\n  {one}"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Filtered(name) => write!(f, "stopped by the filter `{name}`"),
            Self::Unnoticed => write!(f, "not noticed"),
            Self::HookAnswered => write!(f, "answered by the game's hook"),
            Self::RuleSkipped(id, denial) => write!(f, "rule {id}: {denial}"),
            Self::RuleApplied(id) => write!(f, "rule {id} applies"),
            Self::Considered(considered) => write!(f, "  {considered}"),
            Self::Selected(id) => write!(f, "picked {id}"),
            Self::Denied(denial) => write!(f, "turned down: {denial}"),
            Self::Started(id) => write!(f, "started {id}"),
        }
    }
}

/// Writes a heading, and then a line for each step.
impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.stimulus.as_ref().map_or("a direct call", Tag::as_str);
        write!(f, "at {}, {cause}", self.time)?;
        self.steps
            .iter()
            .try_for_each(|step| write!(f, "\n  {step}"))
    }
}
