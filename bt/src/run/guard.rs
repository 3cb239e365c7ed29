//! `if`, `when` and `restart_on_change`.

use super::cell::{Cell, DUE, HELD, Phase, RESTART};
use super::trace::Transition;
use crate::blackboard::key_bit;
use crate::tree::{Guard, Kind, NodeIndex};
use crate::{Branch, Cause, Host, Input, Key, Signal, Status};
use foeman_core::{Name, Seconds};

impl<H: Host> Branch<'_, '_, H> {
    /// Puts whatever watches the keys that have changed on the agenda.
    #[inline]
    pub(crate) fn notice_changes(&mut self) {
        if self.agent.board.has_unnoticed() {
            while let Some(key) = self.agent.board.take_unnoticed() {
                self.notice(key);
            }
        }
    }

    fn notice(&mut self, key: Key) {
        let (tree, agent) = (self.tick.tree, &mut *self.tick.agent);
        let word = agent.board.read(key).word().map(Name::stable_hash);
        for watcher in tree.watchers(key) {
            let cell = agent.progress.cell_mut(watcher.guard);
            let (is_active, is_watching) = (
                cell.phase() == Phase::Active,
                cell.phase() == Phase::Watching,
            );
            let restarts = is_active & watcher.restarts;
            let stays_false = !cell.has(HELD) & watcher.word.is_some() & (watcher.word != word);
            if restarts | ((is_active | is_watching) & !stays_false) {
                cell.raise(RESTART, restarts);
                agent.mark_due_for_key(watcher.guard, key);
            }
        }
        if agent.progress.waits.watch(key_bit(key)) {
            let change = agent
                .tracer
                .as_ref()
                .and_then(|_| agent.board.last_change(key));
            let cause = || change.clone().map_or(Cause::Tick, Cause::Key);
            agent.wake_where(|wait| (wait.keys & key_bit(key) != 0).then_some(cause));
        }
    }

    #[inline]
    fn holds(&self, guard: &Guard) -> bool {
        guard
            .condition
            .as_ref()
            .is_none_or(|condition| self.test(condition))
    }

    /// As [`Self::holds`]. A traced agent notes why it does not.
    #[inline]
    fn passes(&mut self, node: NodeIndex, guard: &Guard) -> bool {
        match self.is_traced() {
            false => self.holds(guard),
            true => self.passes_with_note(node, guard),
        }
    }

    #[cold]
    fn passes_with_note(&mut self, node: NodeIndex, guard: &Guard) -> bool {
        let Some((false, mut note)) = guard.condition.as_ref().map(|it| it.witness(self)) else {
            return true;
        };
        if self.agent.progress.cell(node).is_entered() {
            note.text = "turned false".into();
        }
        self.set_note(node, Some(note));
        false
    }

    /// Checks a guard on entry, and makes it active if it holds.
    #[inline(always)]
    pub(crate) fn enter_guard(&mut self, node: NodeIndex, guard: &Guard) -> bool {
        let holds = self.passes(node, guard);
        self.agent.progress.forget(node);
        if holds {
            let cell = self.agent.progress.cell_mut(node);
            cell.set_phase(Phase::Active);
            cell.set(HELD, true);
            if guard.aborts_self {
                self.plan_poll(node, guard);
            }
            self.trace(node, Transition::Started);
        } else {
            self.watch_lower(node, guard, false);
            self.trace(node, Transition::Refused);
        }
        holds
    }

    #[inline(always)]
    fn plan_poll(&mut self, node: NodeIndex, guard: &Guard) {
        if let Some(interval) = &guard.poll {
            self.poll_after(node, interval);
        }
    }

    #[inline(never)]
    fn poll_after(&mut self, node: NodeIndex, interval: &Input<Seconds>) {
        let at = self
            .get(interval)
            .map_or(self.now, |interval| self.now.deadline(interval));
        self.agent.progress.wait(node).at = at;
    }

    #[inline]
    pub(crate) fn watch_lower(&mut self, node: NodeIndex, guard: &Guard, held: bool) {
        if guard.outranks.is_some() {
            let cell = self.agent.progress.cell_mut(node);
            cell.set_phase(Phase::Watching);
            cell.set(HELD, held);
            self.plan_poll(node, guard);
        }
    }

    /// `before` is the guard's cell as it was when its run ended.
    pub(crate) fn watch_after_failure(&mut self, node: NodeIndex, guard: &Guard, before: Cell) {
        self.watch_lower(node, guard, before.has(HELD));
        // It missed any change that came while it waited for a slow abort.
        if guard.outranks.is_some()
            && (before.has(DUE) || before.has(HELD) || before.phase() != Phase::Active)
        {
            self.agent.progress.mark_due(node);
        }
    }

    #[inline]
    pub(crate) fn stop_watching(&mut self, guards: &[NodeIndex]) {
        for &guard in guards {
            if self.agent.progress.cell(guard).phase() == Phase::Watching {
                self.agent.progress.forget(guard);
            }
        }
    }

    pub(crate) fn check_own_branch(&mut self, node: NodeIndex, guard: &Guard) -> Status {
        let restart = self.agent.progress.cell(node).has(RESTART);
        self.agent.progress.cell_mut(node).set(RESTART, false);
        if guard.aborts_self {
            if !self.passes(node, guard) {
                self.agent.progress.cell_mut(node).set(HELD, false);
                self.agent.set_cause(|change| Cause::GuardFailed {
                    guard: node.into(),
                    change,
                });
                return self.settle(node, Status::Failure);
            }
            self.plan_poll(node, guard);
        }
        if !restart {
            return Status::Waiting;
        }
        self.agent.set_cause(|change| Cause::Restart {
            guard: node.into(),
            change,
        });
        let status = self.start(node, node + 1);
        self.settle(node, status)
    }

    pub(crate) fn check_lower_branch(&mut self, node: NodeIndex, guard: &Guard) {
        let Some(branch) = guard.outranks else { return };
        let (holds, held) = (
            self.passes(node, guard),
            self.agent.progress.cell(node).has(HELD),
        );
        if !holds {
            self.note_refusal(branch, node);
        }
        self.agent.progress.cell_mut(node).set(HELD, holds);
        self.plan_poll(node, guard);
        if !holds || held || !self.may_preempt(branch) {
            return;
        }
        self.agent.set_cause(|change| Cause::GuardPreempted {
            guard: node.into(),
            change,
        });
        let flat = self.tick.tree.node(branch);
        let guards = &self.tick.tree.node(flat.parent).lower_guards;
        self.stop_watching(&guards[guards.partition_point(|&guard| guard < branch)..]);
        let status = self.signal(flat.parent, Signal::Preempt(usize::from(flat.ordinal)));
        if let Some(outcome) = status.outcome() {
            self.report_end(flat.parent, outcome.into());
        }
    }

    /// Whether a later sibling runs, and entering `branch` would get past its decorators.
    fn may_preempt(&mut self, branch: NodeIndex) -> bool {
        let tree = self.tick.tree;
        let (flat, progress) = (tree.node(branch), &self.agent.progress);
        let later = &tree.node(flat.parent).children[usize::from(flat.ordinal) + 1..];
        if progress.cell(flat.parent).phase() != Phase::Active
            || !later
                .iter()
                .any(|&sibling| progress.cell(sibling).is_running())
        {
            return false;
        }
        (branch..=flat.last_gate).all(|gate| {
            self.node = gate;
            let kind = &tree.node(gate).kind;
            let admits = match kind {
                Kind::Guard(guard) => self.passes(gate, guard),
                Kind::Behaviour(behaviour) => behaviour.admits(self),
            };
            if !admits && self.is_traced() {
                if let Kind::Behaviour(behaviour) = kind {
                    let note = behaviour.refusal(self);
                    self.set_note(gate, note);
                }
                self.note_refusal(branch, gate);
            }
            admits
        })
    }

    /// Whether a guard on the agenda is about to abort the branch that `node` is in. The node is
    /// then not entered only to be aborted.
    #[inline]
    pub(crate) fn guard_will_interrupt(&mut self, node: NodeIndex) -> bool {
        let mut floor = 0;
        while let Some(due) = self
            .agent
            .progress
            .agenda
            .first_from(floor)
            .filter(|&due| due < node)
        {
            if self.interrupts(due, node) {
                return true;
            }
            floor = due + 1;
        }
        false
    }

    fn interrupts(&mut self, due: NodeIndex, node: NodeIndex) -> bool {
        let tree = self.tick.tree;
        let Kind::Guard(guard) = &tree.node(due).kind else {
            return false;
        };
        let cell = self.agent.progress.cell(due);
        match (cell.phase(), guard.outranks) {
            (Phase::Active, _) => {
                node < tree.node(due).end
                    && (cell.has(RESTART) || guard.aborts_self && !self.holds(guard))
            }
            (Phase::Watching, Some(branch)) => {
                let outranked = tree.node(branch).end..tree.node(tree.node(branch).parent).end;
                outranked.contains(&node) && !cell.has(HELD) && self.holds(guard)
            }
            _ => false,
        }
    }
}
