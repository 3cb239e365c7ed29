//! Why nodes start and end.

use super::attempts::Attempts;
use super::cell::DUE;
use super::progress::Progress;
use super::state::Agent;
use super::waits::{ALARM, NEVER, Wait};
use crate::tree::NodeIndex;
use crate::{Ending, Host, Key, NodeId, Outline, Tick, Value};
use foeman_core::{GameTime, Name};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One transition of one node. It prints as a sentence.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Trace<'a> {
    /// The tick in which it happened.
    pub time: GameTime,
    /// The tree, which gives a node's label and its place in a file.
    pub tree: &'a Outline,
    /// The node.
    pub node: NodeId,
    /// What happened to it.
    pub transition: Transition,
    /// What set off the chain of transitions that this one is part of.
    pub cause: &'a Cause,
}

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Transition {
    /// It was entered. Exactly one of `Succeeded`, `Failed` and `Aborted` follows.
    Started,
    /// It finished with success.
    Succeeded,
    /// It finished with failure.
    Failed,
    /// It was interrupted, and has ended.
    Aborted,
    /// It was interrupted, and has asked for time.
    WindingDown,
    /// A guard's condition was false, so it was not entered.
    Refused,
}

impl From<Ending> for Transition {
    #[inline]
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Succeeded => Self::Succeeded,
            Ending::Failed => Self::Failed,
            Ending::Aborted => Self::Aborted,
        }
    }
}

/// A key's change of value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KeyChange {
    /// The key.
    pub key: Name,
    /// What it held.
    pub from: Value,
    /// What it holds.
    pub to: Value,
}

stored_struct!(KeyChange as KeyChange { key, from, to });

/// What set off a chain of transitions. A guard's `change` is `None` if it was polled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' fields are described above")]
pub enum Cause {
    /// The root began, or a node that runs every tick ran.
    #[default]
    Tick,
    /// A timer rang.
    Timer,
    /// The host woke a run.
    Woken,
    /// This event was delivered.
    Event(Name),
    /// A watched key changed.
    Key(KeyChange),
    /// A guard turned false over its own branch.
    #[non_exhaustive]
    GuardFailed {
        guard: NodeId,
        change: Option<KeyChange>,
    },
    /// A guard turned true over a later sibling.
    #[non_exhaustive]
    GuardPreempted {
        guard: NodeId,
        change: Option<KeyChange>,
    },
    /// A `restart_on_change` key changed.
    #[non_exhaustive]
    Restart {
        guard: NodeId,
        change: Option<KeyChange>,
    },
    /// The host stopped or reset the tree.
    Stopped,
    /// The host swapped the tree for another.
    Swapped,
    /// The tree was reloaded, or a slot was filled.
    Reloaded,
}

stored_enum!(Cause as Cause {
    Tick, Timer, Woken, Event(name), Key(change), GuardFailed { guard, change },
    GuardPreempted { guard, change }, Restart { guard, change }, Stopped, Swapped, Reloaded,
});

impl fmt::Display for KeyChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` went from {} to {}", self.key, self.from, self.to)
    }
}

impl Cause {
    /// The cause in words. `tree` is the tree that it was traced in.
    pub fn describe(&self, tree: &Outline) -> String {
        let by_guard = |guard: &NodeId, did: &str, change: &Option<KeyChange>| {
            let label = tree.node(*guard).map_or("a guard", |guard| guard.label());
            match change {
                Some(change) => format!("`{label}` {did}: {change}"),
                None => format!("`{label}` {did}"),
            }
        };
        match self {
            Self::Tick => "tick".into(),
            Self::Timer => "timer".into(),
            Self::Woken => "woken by the host".into(),
            Self::Event(name) => format!("event `{name}`"),
            Self::Key(change) => change.to_string(),
            Self::GuardFailed { guard, change } => by_guard(guard, "turned false", change),
            Self::GuardPreempted { guard, change } => by_guard(guard, "turned true", change),
            Self::Restart { guard, change } => by_guard(guard, "restarted its branch", change),
            Self::Stopped => "the tree was stopped".into(),
            Self::Swapped => "the tree was swapped".into(),
            Self::Reloaded => "the tree was reloaded".into(),
        }
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Started => "started",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Aborted => "aborted",
            Self::WindingDown => "winding down",
            Self::Refused => "refused",
        })
    }
}

impl fmt::Display for Trace<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = self.tree.node(self.node).map_or("?", |node| node.label());
        write!(
            f,
            "{label}: {} ({})",
            self.transition,
            self.cause.describe(self.tree)
        )
    }
}

/// Exists only while an agent is traced.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracer {
    cause: Cause,
    /// Why each node on the agenda is there.
    pub due: Vec<(NodeIndex, Cause)>,
    /// Why each task that is winding down was interrupted.
    pub interrupted: Vec<(NodeIndex, Cause)>,
    pub attempts: Attempts,
}

impl Agent {
    #[inline]
    pub fn mark_due(&mut self, node: NodeIndex, cause: impl FnOnce() -> Cause) {
        self.progress.mark_due(node);
        if let Some(tracer) = &mut self.tracer {
            tracer.note(node, cause());
        }
    }

    /// Puts each run on the agenda for which `wakes` gives a cause. An alarm that it clears is removed.
    #[inline(always)]
    pub fn wake_where<C: FnOnce() -> Cause>(
        &mut self,
        mut wakes: impl FnMut(&mut Wait) -> Option<C>,
    ) {
        let Progress {
            waits,
            cells,
            agenda,
            next_due,
            ..
        } = &mut self.progress;
        waits.retain(|wait| {
            let Some(cause) = wakes(wait) else {
                return true;
            };
            cells.get_mut(wait.node.into()).set(DUE, true);
            agenda.insert(wait.node);
            *next_due = GameTime::ZERO;
            if let Some(tracer) = &mut self.tracer {
                tracer.note(wait.node, cause());
            }
            wait.flags & ALARM == 0 || wait.at != NEVER
        });
    }

    #[inline]
    pub fn mark_due_for_key(&mut self, node: NodeIndex, key: Key) {
        self.progress.mark_due(node);
        if let Some(tracer) = &mut self.tracer {
            tracer.note(
                node,
                self.board.last_change(key).map_or(Cause::Tick, Cause::Key),
            );
        }
    }

    /// Takes up the reason that a node was due. A queued node has none, and continues the chain.
    #[inline]
    pub fn adopt_cause(&mut self, node: NodeIndex) {
        if let Some(tracer) = &mut self.tracer
            && let Some(place) = tracer.due.iter().position(|(due, _)| *due == node)
        {
            tracer.cause = tracer.due.swap_remove(place).1;
        }
    }

    /// Names the cause of what follows, given the key change that led here, if one did.
    #[inline]
    pub fn set_cause(&mut self, cause: impl FnOnce(Option<KeyChange>) -> Cause) {
        if let Some(tracer) = &mut self.tracer {
            tracer.cause = cause(match std::mem::take(&mut tracer.cause) {
                Cause::Key(change) => Some(change),
                _ => None,
            });
        }
    }

    pub fn shelve_cause(&mut self, task: NodeIndex) {
        if let Some(tracer) = &mut self.tracer {
            tracer.interrupted.retain(|(other, _)| *other != task);
            tracer.interrupted.push((task, tracer.cause.clone()));
        }
    }

    /// The end of a slow abort, and what follows it, are due to whatever began it.
    pub fn resume_cause(&mut self, task: NodeIndex) {
        if let Some(tracer) = &mut self.tracer
            && let Some(place) = tracer
                .interrupted
                .iter()
                .position(|(other, _)| *other == task)
        {
            tracer.cause = tracer.interrupted.swap_remove(place).1;
        }
    }

    #[inline]
    pub fn forget_causes(&mut self) {
        if let Some(tracer) = &mut self.tracer {
            tracer.cause = Cause::Tick;
            tracer.due.clear();
        }
    }
}

impl Tracer {
    #[cold]
    fn note(&mut self, node: NodeIndex, cause: Cause) {
        match self.due.iter_mut().find(|(due, _)| *due == node) {
            None => self.due.push((node, cause)),
            Some((_, known)) if matches!(known, Cause::Tick | Cause::Timer) => *known = cause,
            Some(_) => {}
        }
    }
}

impl<H: Host> Tick<'_, '_, H> {
    #[inline]
    pub(crate) fn trace(&mut self, node: NodeIndex, transition: Transition) {
        if self.agent.tracer.is_some() {
            self.send_trace(node, transition);
        }
    }

    #[cold]
    fn send_trace(&mut self, node: NodeIndex, transition: Transition) {
        if let Some(Tracer {
            cause, attempts, ..
        }) = self.agent.tracer.as_deref_mut()
        {
            attempts.add(node, self.tree.node(node).parent, transition, self.now);
            let tree = self.tree.outline();
            H::trace(
                self.host,
                &Trace {
                    time: self.now,
                    tree,
                    node: node.into(),
                    transition,
                    cause,
                },
            );
        }
    }
}
