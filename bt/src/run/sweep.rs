//! One tick: find the nodes that are due, and run them in tree order.
//!
//! Tree order puts a service before the guards below it, and a guard before the branch that it
//! could interrupt.

use super::cell::{Cell, Phase};
use super::waits::{ALARM, EVERY_TICK, HEARD, LISTENS, NEVER};
use crate::tree::{Kind, NodeIndex};
use crate::{Branch, Cause, Ending, Host, Signal, Status};

/// How often in one sweep a write may send the executor back to an earlier node. Branches that
/// keep handing over to each other go on in the next tick.
const MAX_REWINDS: u32 = 16;

impl<H: Host> Branch<'_, '_, H> {
    pub(crate) fn run_tick(&mut self) {
        if self.agent.progress.cell(0).phase() == Phase::Pending {
            self.agent.progress.result = None;
        }
        match self.lone_timer() {
            Some(node) => self.run_due(node),
            None => self.ring_timers(),
        }
        if self.agent.board.has_unnoticed() || !self.agent.progress.agenda.is_empty() {
            self.sweep();
        }
        if self.agent.progress.inbox.is_some() {
            self.hand_out_events();
        }
        let progress = &mut self.agent.progress;
        if progress.result.is_some() && !progress.run_once {
            progress.postpone(0);
        }
        progress.plan_next_tick();
    }

    /// In most ticks one node is due and there is nothing else to do. It then skips the agenda.
    #[inline(always)]
    fn lone_timer(&mut self) -> Option<NodeIndex> {
        let (now, agent) = (self.now, &mut *self.tick.agent);
        if !agent.progress.agenda.is_empty()
            || agent.board.has_unnoticed()
            || agent.tracer.is_some()
        {
            return None;
        }
        let wait = agent.progress.waits.lone_due(now)?;
        if wait.flags & ALARM != 0 {
            return None;
        }
        if wait.rings(now) {
            wait.at = NEVER;
        }
        Some(wait.node)
    }

    #[inline(never)]
    fn ring_timers(&mut self) {
        let now = self.now;
        self.agent.wake_where(|wait| {
            let rings = wait.rings(now);
            if rings {
                wait.at = NEVER;
            }
            (rings || wait.flags & EVERY_TICK != 0)
                .then_some(move || if rings { Cause::Timer } else { Cause::Tick })
        });
    }

    #[inline(never)]
    fn sweep(&mut self) {
        let (mut floor, mut rewinds) = (0, 0);
        loop {
            self.notice_changes();
            let from = if rewinds < MAX_REWINDS { 0 } else { floor };
            let Some(node) = self.agent.progress.take_due(from) else {
                return;
            };
            rewinds += u32::from(node < floor);
            floor = node + 1;
            self.agent.adopt_cause(node);
            self.run_due(node);
        }
    }

    #[inline(always)]
    fn run_due(&mut self, node: NodeIndex) {
        match (
            self.agent.progress.cell(node).phase(),
            &self.tick.tree.node(node).kind,
        ) {
            (Phase::Active, Kind::Behaviour(behaviour)) => {
                if let Some(outcome) = behaviour.signal(node, Signal::Woken, self).outcome() {
                    self.report_finish(node, outcome);
                }
            }
            _ => self.run_other(node),
        }
    }

    #[inline(never)]
    fn run_other(&mut self, node: NodeIndex) {
        self.node = node;
        let flat = self.tick.tree.node(node);
        let status = match (self.agent.progress.cell(node).phase(), &flat.kind) {
            (Phase::Active, Kind::Guard(guard)) => self.check_own_branch(node, guard),
            (Phase::Watching, Kind::Guard(guard)) => return self.check_lower_branch(node, guard),
            (Phase::Pending, _) => {
                let aborting = |cell: Cell| cell.phase() == Phase::Aborting;
                if node != 0 && self.any_child(flat.parent, aborting) {
                    return;
                }
                self.enter(node)
            }
            (Phase::Aborting, Kind::Behaviour(task)) if flat.children.is_empty() => {
                let finished = task.step(Signal::Woken, self);
                self.agent
                    .progress
                    .set_every_tick(node, finished == Status::Running);
                if finished.outcome().is_some() || !self.has_alarm() {
                    self.agent.resume_cause(node);
                    self.finish_abort(node);
                    self.report_end(node, Ending::Aborted);
                }
                return;
            }
            (Phase::Aborting, Kind::Behaviour(service)) if flat.is_service => {
                service.step(Signal::Woken, self);
                return;
            }
            _ => return,
        };
        if let Some(outcome) = status.outcome() {
            self.report_finish(node, outcome);
        }
    }

    /// One event at a time, so that each is heard by whatever the one before left listening.
    /// Events behind one that ends the root wait for it to start again.
    #[cold]
    fn hand_out_events(&mut self) {
        while self.agent.progress.result.is_none() || self.agent.progress.run_once {
            let Some(inbox) = &mut self.agent.progress.inbox else {
                return;
            };
            inbox.in_hand = inbox.queue.pop_front();
            let Some(name) = inbox.in_hand.as_ref().map(|event| event.name.clone()) else {
                return;
            };
            self.agent.wake_where(|wait| {
                let listens = wait.flags & LISTENS != 0;
                wait.flags |= HEARD * u8::from(listens);
                listens.then_some(|| Cause::Event(name.clone()))
            });
            self.sweep();
            self.agent
                .progress
                .waits
                .iter_mut()
                .for_each(|wait| wait.flags &= !HEARD);
        }
    }
}
