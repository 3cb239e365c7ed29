//! A shortcut through sequences, selectors and guards, which are most of the inside of a tree.
//!
//! It does in one loop what the calls in `lifecycle` would. A traced agent takes the calls, and the
//! tests hold the two against each other.

use super::cell::{BUSY, Cell, Phase};
use crate::tree::{Kind, NodeIndex};
use crate::{Branch, Host, Outcome, Status};

impl<H: Host> Branch<'_, '_, H> {
    /// Enters a [plain](crate::tree::FlatNode::is_plain) node.
    #[inline(never)]
    pub(crate) fn walk_into(&mut self, node: NodeIndex) -> Status {
        self.walk(node, node, None)
            .map_or(Status::Waiting, |(_, outcome)| outcome.into())
    }

    /// Goes on from a node that has `ended`, or else enters it, until something is left running.
    /// If nothing is, returns the last node that ended: `top`, or one whose parent must be told.
    #[inline(always)]
    pub(crate) fn walk(
        &mut self,
        top: NodeIndex,
        mut node: NodeIndex,
        mut ended: Option<Outcome>,
    ) -> Option<(NodeIndex, Outcome)> {
        let nodes = self.tick.tree.nodes.as_slice();
        let mut flat = &nodes[usize::from(node)];
        loop {
            let mut next = node + 1;
            if ended.is_none() {
                match &flat.kind {
                    Kind::Behaviour(_) if flat.is_plain => {
                        let cell = self.agent.progress.cell_mut(node);
                        *cell = Cell::new(Phase::Active);
                        cell.set(BUSY, true);
                    }
                    Kind::Behaviour(behaviour) => {
                        ended = Some(behaviour.enter(node, self).outcome()?)
                    }
                    Kind::Guard(guard) => {
                        self.node = node;
                        if self.enter_guard(node, guard) {
                            self.agent.progress.cell_mut(node).set(BUSY, true);
                        } else {
                            ended = Some(Outcome::Failure);
                        }
                    }
                }
            }
            while let Some(outcome) = ended {
                let parent = flat.parent;
                if node == top
                    || !flat.parent_is_plain
                    || self.agent.progress.cell(parent).phase() != Phase::Active
                {
                    return Some((node, outcome));
                }
                if flat.passes_on == ended {
                    (next, ended) = (flat.end, None);
                } else {
                    (node, flat) = (parent, &nodes[usize::from(parent)]);
                    self.leave_node(node, flat, outcome.into());
                }
            }
            if !self.is_quiet() && !self.escapes_guards(next) {
                return None;
            }
            (node, flat) = (next, &nodes[usize::from(next)]);
        }
    }
}
