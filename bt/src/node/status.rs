//! What nodes are told, and what they answer.

use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// A node's answer each time that it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It is done, and did what it was meant to.
    Success,
    /// It is done, and did not.
    Failure,
    /// It is not done. Run it again on the next tick.
    Running,
    /// It is not done. Run it again only when something that it asked for happens: its timer, a
    /// change of a key that it watches, an event, a wake by the host, or the end of a child.
    Waiting,
}

impl Status {
    /// How it finished, or `None` if it has not.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Success => Some(Outcome::Success),
            Self::Failure => Some(Outcome::Failure),
            Self::Running | Self::Waiting => None,
        }
    }
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

/// How a node finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It succeeded.
    Success,
    /// It failed.
    Failure,
}

stored_enum!(Outcome as Outcome { Success, Failure });

impl From<Outcome> for Status {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        (outcome == Outcome::Success).into()
    }
}

/// How one run of a node ended. Every run ends exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It finished with success.
    Succeeded,
    /// It finished with failure.
    Failed,
    /// It was interrupted.
    Aborted,
}

impl Ending {
    #[inline]
    pub(crate) fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Succeeded => Some(Outcome::Success),
            Self::Failed => Some(Outcome::Failure),
            Self::Aborted => None,
        }
    }
}

impl From<Outcome> for Ending {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Success => Self::Succeeded,
            Outcome::Failure => Self::Failed,
        }
    }
}

/// Why a composite is being run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// It has been entered.
    Start,
    /// Something that it asked for has happened.
    Woken,
    /// This child, which had been left running, has finished.
    ChildEnded(usize, Outcome),
    /// The `when` of this child has turned true while a later child runs. Only a
    /// [prioritised](crate::Composite::PRIORITISED) composite is told.
    Preempt(usize),
}
