//! Why a node is not running.
//!
//! A node that was tried in its parent's latest run answers for itself, or points to what failed
//! inside it. For any other, the answer is what its parent did in place of starting it.

use super::attempts::{Attempt, Attempts, End};
use super::cell::{DUE, HELD, Phase};
use super::note::Note;
use super::trace::Tracer;
use crate::expr::Expr;
use crate::tree::{Kind, NodeIndex};
use crate::{Host, NodeId, OutlineNode, TreeState};
use HindranceKind::*;
use foeman_core::GameTime;

const UNSEEN: &str = "has not tried it since the recording began or the tree changed";

/// The one thing that last kept a node from running.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Hindrance {
    /// The node that the note is about.
    pub by: NodeId,
    pub kind: HindranceKind,
    pub note: Note,
    /// When it happened, if that is known.
    pub time: Option<GameTime>,
    /// A cooldown other than `by` that would turn it away now, and when that is over.
    pub cooldown: Option<(NodeId, GameTime)>,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HindranceKind {
    /// A decorator did not let it in.
    Refused,
    Failed,
    /// It may yet start, without being tried again.
    Waiting,
    /// A sibling runs, or has succeeded, in its place.
    Outranked,
    /// An earlier step is running.
    Later,
    /// Its parent chose another child.
    PassedOver,
    Finished,
    Stopped,
    /// It was decided before tracing began.
    Unknown,
}

#[doc(hidden)]
impl<H: Host> TreeState<H> {
    /// A number that changes whenever a traced agent's nodes start, end or note something.
    pub fn attempt_count(&self) -> u64 {
        (self.agent.tracer.as_ref()).map_or(0, |tracer| tracer.attempts.clock)
    }

    /// Why the nodes of a traced agent are not running, in their order. One that is left out, and
    /// is not running, has its parent's hindrance.
    pub fn hindrances(&self, now: GameTime) -> Vec<(NodeId, Hindrance)> {
        let mut found = Vec::new();
        if let Some(Tracer { attempts, .. }) = self.agent.tracer.as_deref() {
            let cooldowns = self.cooldowns().filter(|&(_, over, _)| over > now);
            let inquiry = Inquiry {
                state: self,
                attempts,
                cooldowns: cooldowns.map(|(node, over, _)| (node, over)).collect(),
            };
            inquiry.visit(0, None, &mut found);
        }
        found
    }
}

struct Inquiry<'a, H: Host> {
    state: &'a TreeState<H>,
    attempts: &'a Attempts,
    /// Those that are running.
    cooldowns: Vec<(NodeId, GameTime)>,
}

impl<H: Host> Inquiry<'_, H> {
    fn visit(
        &self,
        node: NodeIndex,
        inherited: Option<&Hindrance>,
        found: &mut Vec<(NodeId, Hindrance)>,
    ) {
        let is_running = self.is_running(node);
        let was_tried = is_running || self.was_tried(node);
        let hindrance = match (is_running, was_tried) {
            (true, _) => None,
            (false, true) => Some(self.outcome(node)),
            (false, false) => Some(self.instead_of(node)),
        };
        let hindrance = hindrance.map(|it| self.with_cooldown(node, it, inherited));
        let news = hindrance.as_ref().filter(|&it| inherited != Some(it));
        found.extend(news.map(|it| (node.into(), it.clone())));
        for &child in self.children(node).iter().filter(|_| was_tried) {
            self.visit(child, hindrance.as_ref(), found);
        }
    }

    /// Adds the longest cooldown that is written on a node, or on what it is in.
    fn with_cooldown(
        &self,
        node: NodeIndex,
        hindrance: Hindrance,
        inherited: Option<&Hindrance>,
    ) -> Hindrance {
        let outline = self.state.tree.outline().nodes();
        let is_own = |cooldown: NodeId| {
            let between = outline.get(usize::from(node)..cooldown.index());
            between.is_some_and(|nodes| nodes.iter().all(OutlineNode::is_inline))
        };
        let own = self.cooldowns.iter().copied().filter(|&(it, _)| is_own(it));
        let all = own.chain(inherited.and_then(|it| it.cooldown));
        Hindrance {
            cooldown: all
                .filter(|&(it, _)| it != hindrance.by)
                .max_by_key(|&(_, over)| over),
            ..hindrance
        }
    }

    fn attempt(&self, node: NodeIndex) -> &Attempt {
        self.attempts.of(node)
    }

    fn children(&self, node: NodeIndex) -> &[NodeIndex] {
        &self.state.tree.node(node).children
    }

    fn phase(&self, node: NodeIndex) -> Phase {
        self.state.agent.progress.cell(node).phase()
    }

    fn is_running(&self, node: NodeIndex) -> bool {
        self.state.agent.progress.cell(node).is_entered()
    }

    /// How a node ended in its parent's latest run.
    fn end(&self, node: NodeIndex) -> Option<End> {
        let (attempt, parent) = (self.attempt(node), self.state.tree.node(node).parent);
        (attempt.end).filter(|_| node == 0 || attempt.ended > self.attempt(parent).began)
    }

    fn has_result(&self, node: NodeIndex) -> bool {
        matches!(self.end(node), Some(End::Succeeded | End::Failed))
    }

    /// Whether it came to a result that is still why it does not run.
    fn was_tried(&self, node: NodeIndex) -> bool {
        if node == 0 {
            return self.has_result(0);
        }
        let flat = self.state.tree.node(node);
        let parent = self.state.tree.node(flat.parent);
        let has_taken_over = |&earlier: &NodeIndex| {
            (self.is_running(earlier) || self.end(earlier) == Some(End::Succeeded))
                && self.attempt(earlier).began > self.attempt(node).ended
        };
        let earlier = &parent.children[..usize::from(flat.ordinal)];
        self.has_result(node)
            && self.phase(node) != Phase::Pending
            && !(parent.prioritised && earlier.iter().any(has_taken_over))
    }

    fn last_to_end(&self, parent: NodeIndex, end: End) -> Option<NodeIndex> {
        let children = self.children(parent).iter().copied();
        children
            .filter(|&child| self.end(child) == Some(end))
            .max_by_key(|&child| self.attempt(child).ended)
    }

    fn blame(&self, by: NodeIndex, kind: HindranceKind, text: &'static str) -> Hindrance {
        Hindrance {
            by: by.into(),
            kind,
            note: Note::new(text),
            time: self.attempt(by).time,
            cooldown: None,
        }
    }

    /// What a node has said for itself, if anything.
    fn noted(&self, by: NodeIndex, kind: HindranceKind) -> Option<Hindrance> {
        Some(Hindrance {
            note: self.attempt(by).note.clone()?,
            ..self.blame(by, kind, "")
        })
    }

    /// The result of a node, traced to where it came from.
    fn outcome(&self, node: NodeIndex) -> Hindrance {
        if self.end(node) == Some(End::Succeeded) {
            return self.blame(node, Finished, "succeeded");
        }
        if let Some(child) = self.last_to_end(node, End::Failed) {
            return self.outcome(child);
        }
        if let Some(child) = self.last_to_end(node, End::Succeeded) {
            let mut inverted = self.blame(node, Failed, "failed, since what is inside succeeded");
            let inner = self.attempt(child).note.iter();
            inverted.note.values = inner.flat_map(|note| note.values.clone()).collect();
            return inverted;
        }
        let (kind, word) = match self.children(node) {
            &[only] if self.end(only).is_none() => (Refused, "refused"),
            _ => (Failed, "failed"),
        };
        (self.watching(node).filter(|_| kind == Refused))
            .or_else(|| self.noted(node, kind))
            .unwrap_or_else(|| self.blame(node, kind, word))
    }

    /// A false `when` whose note is missing or may be stale, with what its keys hold now. One that
    /// compares a key with a word is not checked again while the key goes through other words.
    fn watching(&self, node: NodeIndex) -> Option<Hindrance> {
        let Kind::Guard(guard) = &self.state.tree.node(node).kind else {
            return None;
        };
        let (condition, agent) = (guard.condition.as_ref()?, &self.state.agent);
        let cell = agent.progress.cell(node);
        let is_false = match &condition.expr {
            Expr::KeyIs(key, word) => agent.board.read(*key).word() != Some(word),
            _ => {
                self.attempt(node).note.is_none() && !cell.has(DUE) && !agent.board.has_unnoticed()
            }
        };
        (cell.phase() == Phase::Watching && !cell.has(HELD) && is_false).then(|| Hindrance {
            note: Note::new("was false").with_keys(condition.keys(), &agent.board),
            time: None,
            ..self.blame(node, Refused, "")
        })
    }

    /// What happened in place of a node's running to its end.
    fn instead_of(&self, node: NodeIndex) -> Hindrance {
        let flat = self.state.tree.node(node);
        let (parent, siblings) = (flat.parent, self.children(flat.parent).iter().copied());
        let slow = (siblings
            .clone()
            .find(|&it| self.phase(it) == Phase::Aborting))
        .map(|slow| self.blame(slow, Waiting, "is winding down, and must end first"));
        if self.phase(node) == Phase::Pending {
            return slow.unwrap_or_else(|| Hindrance {
                time: None,
                ..self.blame(node, Waiting, "starts when the agent next thinks")
            });
        }
        if node == 0 {
            return self.blame(0, Stopped, "is stopped, with the whole tree");
        }
        if let Some(chosen) = self.noted(node, PassedOver)
            && self.end(node) == Some(End::PassedOver)
        {
            return Hindrance {
                by: parent.into(),
                ..chosen
            };
        }
        let running = siblings.clone().find(|&it| self.is_running(it));
        if let Some(earlier) = running.filter(|&it| it < node) {
            let is_ranked = self.state.tree.node(parent).prioritised;
            let kind = if is_ranked { Outranked } else { Later };
            return self.blame(earlier, kind, "comes first, and is running");
        }
        if let Some(guard) = (node..=flat.last_gate).find_map(|gate| self.watching(gate)) {
            return guard;
        }
        // One that was aborted may have lost to a later sibling.
        let was_started = self.end(node).is_some();
        let rivals = siblings.filter(|&it| (it < node || was_started) && self.has_result(it));
        match rivals.max_by_key(|&it| self.attempt(it).ended) {
            Some(last) if self.end(last) == Some(End::Failed) => self.outcome(last),
            Some(last) => self.blame(last, Outranked, "succeeded first"),
            None => slow.unwrap_or_else(|| self.held_by(parent)),
        }
    }

    /// Why a parent has not run a child, when no sibling is the reason.
    fn held_by(&self, parent: NodeIndex) -> Hindrance {
        let mut children = self.children(parent).iter();
        let has_gone_past = children.any(|&it| self.is_running(it) || self.has_result(it));
        let is_running = self.is_running(parent);
        match self.end(parent) {
            _ if has_gone_past => Hindrance {
                time: None,
                ..self.blame(parent, Unknown, UNSEEN)
            },
            Some(End::Failed) if !is_running => self.outcome(parent),
            _ if is_running => (self.noted(parent, Waiting))
                .unwrap_or_else(|| self.blame(parent, Waiting, "has yet to start it")),
            _ => (self.noted(parent, Refused))
                .unwrap_or_else(|| self.blame(parent, Refused, "succeeded without it")),
        }
    }
}
