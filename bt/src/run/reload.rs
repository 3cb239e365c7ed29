//! Moving an agent from one tree to another.

use super::cell::{BUSY, DUE, HELD, Phase, WAITS};
use crate::tree::{Kind, NodeIndex};
use crate::{Cause, Host, NodeId, Tree, TreeState};
use foeman_core::GameTime;
use std::sync::Arc;

/// What becomes of the live nodes of the old tree. Each pair is (old, new).
#[derive(Default)]
struct Plan {
    kept: Vec<(NodeIndex, NodeIndex)>,
    replaced: Vec<(NodeIndex, NodeIndex)>,
}

impl<H: Host> TreeState<H> {
    /// Aborts whatever runs, at once, and enters another tree on the next tick. Keys with the same
    /// name and type keep their values, and cooldowns shared by tag keep counting.
    pub fn swap(&mut self, tree: &Arc<Tree<H>>, cx: &mut H::Context<'_>, now: GameTime) {
        self.halt(cx, now, Cause::Swapped);
        self.adopt(tree);
        self.agent.progress.postpone(0);
    }

    /// Moves to a new version of the same tree, or to one whose slots are filled differently.
    ///
    /// A running node that did not change keeps running, with its state and its
    /// [`RunId`](crate::RunId). One that did is aborted at once, and what took its place starts on
    /// the next tick.
    pub fn reload(&mut self, tree: &Arc<Tree<H>>, cx: &mut H::Context<'_>, now: GameTime) {
        if !Arc::ptr_eq(tree, &self.tree) {
            self.move_to(tree, &[], cx, now);
        }
    }

    /// Aborts these nodes at once and starts them again on the next tick, as if they had been edited.
    #[doc(hidden)]
    pub fn restart_nodes(&mut self, nodes: &[NodeId], cx: &mut H::Context<'_>, now: GameTime) {
        self.move_to(&self.tree.clone(), nodes, cx, now);
    }

    fn move_to(
        &mut self,
        tree: &Arc<Tree<H>>,
        stale: &[NodeId],
        cx: &mut H::Context<'_>,
        now: GameTime,
    ) {
        self.branch(cx, now).notice_changes();
        let mut plan = Plan::default();
        if self.is_running() {
            self.plan_reload(tree, stale, 0, 0, &mut plan);
        }
        let restarts: Vec<_> = plan
            .replaced
            .iter()
            .map(|&(old, _)| self.agent.progress.cell(old).is_running())
            .collect();
        self.agent.set_cause(|_| Cause::Reloaded);
        for &(old, _) in plan.replaced.iter().rev() {
            self.branch(cx, now).abort(old, true);
        }
        self.agent.forget_causes();

        let before = self.clone();
        self.adopt(tree);
        self.carry_runs(&before, &plan.kept);
        if let Some((new, old)) = self.agent.tracer.as_mut().zip(before.agent.tracer.as_ref()) {
            new.attempts = old.attempts.carried_over(&before.tree, tree);
        }
        for (&(_, new), restart) in plan.replaced.iter().zip(restarts) {
            if restart {
                self.agent.progress.postpone(new);
            }
        }
        for &(old, new) in &plan.kept {
            self.rewatch(&before, old, new, cx, now);
        }
        self.agent.progress.plan_next_tick();
    }

    fn plan_reload(
        &self,
        tree: &Tree<H>,
        stale: &[NodeId],
        old: NodeIndex,
        new: NodeIndex,
        plan: &mut Plan,
    ) {
        let (was, is) = (self.tree.identity(old), tree.identity(new));
        let progress = &self.agent.progress;
        let successor = |&child: &NodeIndex| {
            let place = self.tree.identity(child).place;
            let mut children = tree.node(new).children.iter().copied();
            Some((
                child,
                children.find(|&other| tree.identity(other).place == place)?,
            ))
        };
        let children = self.tree.node(old).children.iter();
        let live: Option<Vec<_>> = children
            .filter(|&&child| progress.cell(child).is_live())
            .map(successor)
            .collect();
        let keeps = progress.cell(old).is_entered()
            && was.signature == is.signature
            && !stale.contains(&old.into());
        let mut below = Plan::default();
        if let (true, Some(live)) = (keeps, live) {
            live.iter()
                .for_each(|&(old, new)| self.plan_reload(tree, stale, old, new, &mut below));
            // A node that only waits for a slow abort cannot outlive the task that it waits for.
            if progress.cell(old).phase() == Phase::Active || below.replaced.is_empty() {
                plan.kept.push((old, new));
                plan.kept.append(&mut below.kept);
                plan.replaced.append(&mut below.replaced);
                return;
            }
        }
        plan.replaced.push((old, new));
    }

    /// Takes on a tree with nothing running, keeping the keys and memories that it also has.
    fn adopt(&mut self, tree: &Arc<Tree<H>>) {
        let mut slots = tree.fresh_slots();
        for (memory, slot) in slots.iter_mut().zip(&tree.memories) {
            let same = |old: &crate::tree::MemorySlot| old.is_same(slot);
            if let Some(old) = self.tree.memories.iter().position(same) {
                std::mem::swap(memory, &mut self.slots[old]);
            }
        }
        self.slots = slots;
        self.agent.board.adopt(&tree.layout);
        // What it has noted is in the old tree's numbering.
        self.agent.tracer = self.agent.tracer.take().map(|_| Box::default());
        self.agent.progress.clear(tree.nodes.len());
        self.tree = tree.clone();
    }

    fn carry_runs(&mut self, before: &Self, kept: &[(NodeIndex, NodeIndex)]) {
        let progress = &mut self.agent.progress;
        for &(old, new) in kept {
            let cell = before.agent.progress.cell(old);
            *progress.cell_mut(new) = cell;
            progress
                .cell_mut(new)
                .set(BUSY, !self.tree.node(new).children.is_empty());
            if cell.has(DUE) {
                progress.agenda.insert(new);
            }
            if let (Some(from), Some(to)) = (before.tree.state_slot(old), self.tree.state_slot(new))
            {
                self.slots[to] = before.slots[from].clone();
            }
            for wait in before
                .agent
                .progress
                .waits
                .iter()
                .filter(|wait| wait.node == old)
            {
                let keys = self
                    .tree
                    .layout
                    .translate_bits(&before.tree.layout, wait.keys);
                progress.waits.push(super::waits::Wait {
                    node: new,
                    keys,
                    ..*wait
                });
                progress.cell_mut(new).set(WAITS, true);
            }
        }
    }

    /// Sets the guards of a kept selector to watch again, new ones among them.
    fn rewatch(
        &mut self,
        before: &Self,
        old: NodeIndex,
        new: NodeIndex,
        cx: &mut H::Context<'_>,
        now: GameTime,
    ) {
        let tree = self.tree.clone();
        let flat = tree.node(new);
        let running = |&&child: &&NodeIndex| self.agent.progress.cell(child).is_running();
        let Some(&running) = flat.children.iter().find(running) else {
            return;
        };
        for &node in flat.lower_guards.iter().filter(|&&guard| guard < running) {
            let Kind::Guard(guard) = &tree.node(node).kind else {
                continue;
            };
            if self.agent.progress.cell(node).is_live() {
                continue;
            }
            let held = before.tree.node(old).lower_guards.iter().any(|&was| {
                before.tree.identity(was) == tree.identity(node)
                    && before.agent.progress.cell(was).has(HELD)
            });
            self.branch(cx, now).watch_lower(node, guard, held);
            self.agent.mark_due(node, || Cause::Reloaded);
        }
    }
}
