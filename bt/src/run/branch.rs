//! What a composite or decorator can do with its children.

use crate::node::Slot;
use crate::tree::NodeIndex;
use crate::{Host, NodeState, Signal, Status, Tick};
use std::ops::{Deref, DerefMut};

/// A [`Tick`] that can also start and abort the running node's children.
pub struct Branch<'a, 'c, H: Host> {
    pub(crate) tick: Tick<'a, 'c, H>,
    pub(crate) states: &'a mut [Slot],
}

impl<'a, 'c, H: Host> Deref for Branch<'a, 'c, H> {
    type Target = Tick<'a, 'c, H>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.tick
    }
}

impl<H: Host> DerefMut for Branch<'_, '_, H> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.tick
    }
}

impl<H: Host> Branch<'_, '_, H> {
    /// How many children the node has.
    #[inline]
    pub fn child_count(&self) -> usize {
        self.tree.node(self.node).children.len()
    }

    /// Starts a child, or restarts it if it runs. Returns its result if it finished at once, and
    /// otherwise [`Status::Waiting`]: the node is then signalled when the child ends.
    #[inline(always)]
    pub fn start_child(&mut self, index: usize) -> Status {
        let parent = self.node;
        let Some(child) = self.child(index) else {
            return Status::Failure;
        };
        let status = self.start(parent, child);
        self.node = parent;
        status
    }

    /// Aborts a child if it runs. The node is not signalled.
    pub fn abort_child(&mut self, index: usize) {
        let parent = self.node;
        if let Some(child) = self.child(index) {
            self.abort(child, false);
            self.node = parent;
        }
    }

    /// Whether a child has been started, and has neither finished nor been aborted.
    #[inline]
    pub fn child_is_running(&self, index: usize) -> bool {
        self.child(index)
            .is_some_and(|child| self.agent.progress.cell(child).is_running())
    }

    /// The first child that is running.
    pub fn running_child(&self) -> Option<usize> {
        (0..self.child_count()).find(|&index| self.child_is_running(index))
    }

    #[inline]
    fn child(&self, index: usize) -> Option<NodeIndex> {
        self.tree.node(self.node).children.get(index).copied()
    }

    /// The slot of the running node's state, if it keeps one.
    #[inline(always)]
    fn state_slot<S>(&self) -> Option<usize> {
        let slot = (size_of::<S>() > 0).then(|| usize::from(self.tree.node(self.node).state));
        slot.filter(|&slot| slot < self.states.len())
    }

    /// Lends the running node its state, for code that starts no child.
    #[inline(always)]
    pub(crate) fn with_leaf_state<S: NodeState, R>(
        &mut self,
        run: impl FnOnce(&mut S, &mut Tick<'_, '_, H>) -> R,
    ) -> R {
        let kept = self
            .state_slot::<S>()
            .and_then(|slot| self.states[slot].get_mut());
        let mut spare = None;
        run(
            kept.unwrap_or_else(|| spare.insert(S::default())),
            &mut self.tick,
        )
    }

    /// Lends the running node its state, fresh on a start, while its children use theirs.
    #[inline(always)]
    pub(crate) fn with_parent_state<S: NodeState>(
        &mut self,
        signal: Signal,
        run: impl FnOnce(&mut S, &mut Self) -> Status,
    ) -> Status {
        let slot = self.state_slot::<S>();
        let mut state = match slot {
            Some(slot) if signal != Signal::Start => self.states[slot]
                .get_mut()
                .map(std::mem::take)
                .unwrap_or_default(),
            _ => S::default(),
        };
        let status = run(&mut state, self);
        if let Some(kept) = slot.and_then(|slot| self.states[slot].get_mut()) {
            *kept = state;
        }
        status
    }
}
