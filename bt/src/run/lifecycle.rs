//! How nodes start, finish and abort.
//!
//! Starts go down the tree as plain calls. An end goes up from the node that was woken, so the
//! nodes above a running leaf cost nothing until it finishes.

use super::cell::{BUSY, Cell, Phase, RESTART};
use super::trace::Transition;
use crate::node::Behaviour;
use crate::tree::{FlatNode, Guard, Kind, NodeIndex};
use crate::{Branch, Ending, Host, Outcome, Signal, Status};

impl<H: Host> Branch<'_, '_, H> {
    /// Starts a child for its parent, unless it must wait for a slow abort or for a guard.
    #[inline(always)]
    pub(crate) fn start(&mut self, parent: NodeIndex, child: NodeIndex) -> Status {
        let is_clear = !self.agent.progress.cell(parent).has(BUSY) && self.is_quiet();
        let status = if is_clear || self.may_start(parent, child) {
            self.enter(child)
        } else {
            Status::Waiting
        };
        self.agent
            .progress
            .cell_mut(parent)
            .raise(BUSY, status == Status::Waiting);
        status
    }

    /// If not, the child has been queued.
    #[inline(never)]
    fn may_start(&mut self, parent: NodeIndex, child: NodeIndex) -> bool {
        if self.agent.progress.cell(parent).has(BUSY) && !self.make_way(parent, child) {
            return false;
        }
        self.is_quiet() || self.escapes_guards(child)
    }

    /// No key has changed and no node is due.
    #[inline(always)]
    pub(crate) fn is_quiet(&self) -> bool {
        !self.agent.board.has_unnoticed() & self.agent.progress.agenda.is_empty()
    }

    /// Whether no guard is about to abort the child. If one is, the child has been queued.
    #[inline(never)]
    pub(crate) fn escapes_guards(&mut self, child: NodeIndex) -> bool {
        self.notice_changes();
        let interrupted = self.guard_will_interrupt(child);
        if interrupted {
            self.agent.progress.postpone(child);
        }
        !interrupted
    }

    /// Aborts what `child` replaces. If that takes time, queues the child and returns `false`.
    fn make_way(&mut self, parent: NodeIndex, child: NodeIndex) -> bool {
        let clear = if self.tree.node(parent).concurrent {
            self.abort(child, false);
            !self.any_child(parent, |cell| cell.phase() == Phase::Aborting)
        } else {
            self.abort_children(parent, false)
        };
        if !clear {
            let progress = &mut self.agent.progress;
            if progress.cell(child).phase() == Phase::Aborting {
                progress.cell_mut(child).set(RESTART, true);
            } else {
                progress.forget(child);
                progress.cell_mut(child).set_phase(Phase::Pending);
            }
        }
        clear
    }

    pub(crate) fn any_child(&self, parent: NodeIndex, test: impl Fn(Cell) -> bool) -> bool {
        self.tree
            .node(parent)
            .children
            .iter()
            .any(|&child| test(self.agent.progress.cell(child)))
    }

    /// Runs a node from its beginning. Never returns [`Status::Running`].
    #[inline(always)]
    pub(crate) fn enter(&mut self, node: NodeIndex) -> Status {
        let flat = self.tick.tree.node(node);
        match &flat.kind {
            _ if flat.is_plain && self.agent.tracer.is_none() => self.walk_into(node),
            Kind::Behaviour(behaviour) => behaviour.enter(node, self),
            Kind::Guard(guard) => self.enter_through(node, guard),
        }
    }

    #[inline(never)]
    fn enter_through(&mut self, node: NodeIndex, guard: &Guard) -> Status {
        self.node = node;
        if !self.enter_guard(node, guard) {
            return Status::Failure;
        }
        let status = self.start(node, node + 1);
        self.settle(node, status)
    }

    #[inline(always)]
    pub(crate) fn open(&mut self, node: NodeIndex) {
        self.node = node;
        *self.agent.progress.cell_mut(node) = Cell::new(Phase::Active);
        self.trace(node, Transition::Started);
    }

    /// Signals an active node. Never returns [`Status::Running`].
    #[inline(always)]
    pub(crate) fn signal(&mut self, node: NodeIndex, signal: Signal) -> Status {
        match (&self.tick.tree.node(node).kind, signal) {
            (Kind::Behaviour(behaviour), _) => behaviour.signal(node, signal, self),
            (Kind::Guard(_), Signal::ChildEnded(_, outcome)) => self.finish(node, outcome),
            (Kind::Guard(_), _) => Status::Waiting,
        }
    }

    /// Acts on what a node has answered.
    #[inline(always)]
    pub(crate) fn conclude(
        &mut self,
        node: NodeIndex,
        status: Status,
        behaviour: &(impl Behaviour<H> + ?Sized),
    ) -> Status {
        let Some(outcome) = status.outcome() else {
            self.agent
                .progress
                .set_every_tick(node, status == Status::Running);
            return Status::Waiting;
        };
        if self.agent.progress.cell(node).has(BUSY) {
            return self.finish(node, outcome);
        }
        behaviour.end(outcome.into(), self);
        self.close(node, self.tick.tree.node(node), outcome.into());
        status
    }

    #[inline]
    pub(crate) fn settle(&mut self, node: NodeIndex, status: Status) -> Status {
        status
            .outcome()
            .map_or(Status::Waiting, |outcome| self.finish(node, outcome))
    }

    /// Ends a node that has finished, unless it must wait for a slow abort below it.
    #[inline(never)]
    fn finish(&mut self, node: NodeIndex, outcome: Outcome) -> Status {
        if self.agent.progress.cell(node).has(BUSY) && !self.abort_children(node, false) {
            self.stand_down(node, Phase::finishing(outcome));
            return Status::Waiting;
        }
        self.leave(node, outcome.into());
        outcome.into()
    }

    #[inline(never)]
    pub(crate) fn leave(&mut self, node: NodeIndex, ending: Ending) {
        self.leave_node(node, self.tick.tree.node(node), ending);
    }

    #[inline(always)]
    pub(crate) fn leave_node(&mut self, node: NodeIndex, flat: &FlatNode<H>, ending: Ending) {
        self.node = node;
        if let (false, Kind::Behaviour(behaviour)) = (flat.is_plain, &flat.kind) {
            behaviour.end(ending, self);
        }
        let cell = self.agent.progress.cell(node);
        self.close(node, flat, ending);
        if let (Ending::Failed, Kind::Guard(guard)) = (ending, &flat.kind) {
            self.watch_after_failure(node, guard, cell);
        }
    }

    /// The only place where a run ends.
    #[inline(always)]
    fn close(&mut self, node: NodeIndex, flat: &FlatNode<H>, ending: Ending) {
        if let Some(run) = self.agent.progress.forget(node) {
            H::release(self.tick.host, run);
        }
        if !flat.lower_guards.is_empty() {
            self.stop_watching(&flat.lower_guards);
        }
        self.trace(node, Transition::from(ending));
    }

    /// Interrupts a node, innermost first. Returns whether it is gone.
    #[inline(never)]
    pub(crate) fn abort(&mut self, node: NodeIndex, at_once: bool) -> bool {
        match self.agent.progress.cell(node).phase() {
            Phase::Active => {}
            Phase::Idle | Phase::Watching => return true,
            Phase::Pending => {
                self.agent.progress.forget(node);
                return true;
            }
            Phase::Aborting if !at_once => {
                self.agent.progress.cell_mut(node).set(RESTART, false);
                return false;
            }
            _ => {}
        }
        let flat = self.tick.tree.node(node);
        let gone = if flat.children.is_empty() {
            at_once || !self.winds_down(node)
        } else {
            self.abort_each(&flat.children, at_once)
        };
        if gone {
            self.leave_node(node, flat, Ending::Aborted);
        } else {
            self.stand_down(node, Phase::Aborting);
        }
        gone
    }

    fn winds_down(&mut self, leaf: NodeIndex) -> bool {
        self.node = leaf;
        let Kind::Behaviour(behaviour) = &self.tick.tree.node(leaf).kind else {
            return false;
        };
        let Some(limit) = behaviour.wind_down(self) else {
            return false;
        };
        let deadline = self.now.deadline(limit);
        if deadline <= self.now {
            return false;
        }
        self.agent.progress.set_alarm(leaf, deadline);
        self.agent.shelve_cause(leaf);
        self.trace(leaf, Transition::WindingDown);
        true
    }

    /// A node stays entered only until a slow abort is over.
    #[cold]
    fn stand_down(&mut self, node: NodeIndex, phase: Phase) {
        let cell = self.agent.progress.cell_mut(node);
        cell.set_phase(phase);
        cell.set(RESTART, false);
        if !self.tree.node(node).children.is_empty() {
            self.agent.progress.cell_mut(node).set(BUSY, true);
            self.agent.progress.set_every_tick(node, false);
        }
    }

    #[inline(always)]
    fn abort_children(&mut self, parent: NodeIndex, at_once: bool) -> bool {
        let gone = self.abort_each(&self.tick.tree.node(parent).children, at_once);
        self.agent.progress.cell_mut(parent).set(BUSY, !gone);
        gone
    }

    #[inline(always)]
    fn abort_each(&mut self, children: &[NodeIndex], at_once: bool) -> bool {
        let mut gone = true;
        for &child in children.iter().rev() {
            if self.agent.progress.cell(child).is_live() {
                gone &= self.abort(child, at_once);
            }
        }
        gone
    }

    /// Ends a node whose slow abort is over, and queues it if its parent has started it again.
    pub(crate) fn finish_abort(&mut self, node: NodeIndex) {
        let again = self.agent.progress.cell(node).has(RESTART);
        self.leave(node, Ending::Aborted);
        if again {
            self.agent.progress.postpone(node);
        }
    }

    /// Tells the nodes above that one which had been left running has ended.
    #[inline(always)]
    pub(crate) fn report_finish(&mut self, node: NodeIndex, outcome: Outcome) {
        let last = if self.agent.tracer.is_none() {
            self.walk(0, node, Some(outcome))
        } else {
            Some((node, outcome))
        };
        if let Some((node, outcome)) = last {
            self.report_end(node, outcome.into());
        }
    }

    /// Like [`Self::report_finish`], for any ending.
    #[inline(never)]
    pub(crate) fn report_end(&mut self, mut node: NodeIndex, mut ending: Ending) {
        while node != 0 {
            let flat = self.tick.tree.node(node);
            let parent = flat.parent;
            let phase = self.agent.progress.cell(parent).phase();
            ending = match (phase, ending.outcome()) {
                (Phase::Active, Some(outcome)) => {
                    if !self.tree.node(parent).concurrent {
                        self.agent.progress.cell_mut(parent).set(BUSY, false);
                    }
                    let signal = Signal::ChildEnded(usize::from(flat.ordinal), outcome);
                    let Some(outcome) = self.signal(parent, signal).outcome() else {
                        return;
                    };
                    outcome.into()
                }
                (Phase::Active, None) => return self.release_queued(parent),
                _ if self.any_child(parent, Cell::is_live) => return,
                (Phase::Succeeding | Phase::Failing, _) => {
                    let ending = if phase == Phase::Failing {
                        Ending::Failed
                    } else {
                        Ending::Succeeded
                    };
                    self.leave(parent, ending);
                    ending
                }
                _ => {
                    self.finish_abort(parent);
                    Ending::Aborted
                }
            };
            node = parent;
        }
        self.agent.progress.result = ending.outcome();
    }

    fn release_queued(&mut self, parent: NodeIndex) {
        for &child in self.tick.tree.node(parent).children.iter() {
            if self.agent.progress.cell(child).phase() == Phase::Pending {
                self.agent.progress.mark_due(child);
            }
        }
    }
}
