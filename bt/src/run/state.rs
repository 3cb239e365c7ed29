//! One agent's run of a tree.

use super::progress::Progress;
use super::trace::Tracer;
use super::waits::{ALARM, NEVER};
use crate::node::Slot;
use crate::{Blackboard, Branch, Cause, Host, Message, NodeId, Outcome, RunId, Tick, Tree};
use foeman_core::{GameTime, Rng};
use std::fmt;
use std::sync::Arc;

/// The most events that can wait for an agent's next tick.
pub const MAX_QUEUED_EVENTS: usize = 1024;

/// Everything of an agent's that a running node may touch, other than the nodes' own state.
#[derive(Clone)]
pub(crate) struct Agent {
    pub progress: Progress,
    pub board: Blackboard,
    pub tracer: Option<Box<Tracer>>,
}

/// One agent's place in a shared [`Tree`], and its blackboard.
///
/// Call [`stop`](Self::stop) before dropping it, so that running nodes end and free what they hold.
pub struct TreeState<H: Host> {
    pub(crate) tree: Arc<Tree<H>>,
    pub(crate) agent: Agent,
    /// See [`Tree::fresh_slots`].
    pub(crate) slots: Box<[Slot]>,
}

impl<H: Host> Clone for TreeState<H> {
    fn clone(&self) -> Self {
        Self {
            tree: self.tree.clone(),
            agent: self.agent.clone(),
            slots: self.slots.clone(),
        }
    }
}

impl<H: Host> fmt::Debug for TreeState<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut state = f.debug_struct("TreeState");
        state
            .field("tree", self.tree.name())
            .field("blackboard", &self.agent.board);
        state.finish_non_exhaustive()
    }
}

impl<H: Host> TreeState<H> {
    /// An agent that enters the root on its first tick. `rng` is its own random stream.
    pub fn new(tree: &Arc<Tree<H>>, rng: Rng) -> Self {
        let agent = Agent {
            progress: Progress::new(tree.nodes.len(), rng),
            board: Blackboard::new(&tree.layout),
            tracer: None,
        };
        Self {
            tree: tree.clone(),
            agent,
            slots: tree.fresh_slots(),
        }
    }

    /// Starts loading what it keeps on the heap.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_lists(&self) {
        foeman_core::memory::prefetch(&*self.slots);
        self.agent.board.prefetch_values();
        self.agent.progress.waits.prefetch();
    }

    /// The tree that it runs.
    pub fn tree(&self) -> &Arc<Tree<H>> {
        &self.tree
    }

    /// Its blackboard.
    #[inline]
    pub fn blackboard(&self) -> &Blackboard {
        &self.agent.board
    }

    /// Its blackboard, to write. The tree sees the changes on its next tick.
    #[inline]
    pub fn blackboard_mut(&mut self) -> &mut Blackboard {
        &mut self.agent.board
    }

    /// Whether [`tick`](Self::tick) has anything to do at this time.
    #[inline]
    pub fn is_due(&self, now: GameTime) -> bool {
        // With no branch, since whether an agent is due is hard to predict.
        let due = self.agent.progress.next_due;
        self.agent.board.has_unnoticed() | ((due <= now) & (due != NEVER))
    }

    /// When it next has something to do, which may be past. `None` means only after a wake, an
    /// event or a write to its blackboard.
    #[inline]
    pub fn next_due(&self) -> Option<GameTime> {
        if self.agent.board.has_unnoticed() {
            return Some(GameTime::ZERO);
        }
        Some(self.agent.progress.next_due).filter(|&due| due != NEVER)
    }

    /// Runs the nodes that are due, if any. Returns the root's [`result`](Self::result).
    #[inline]
    pub fn tick(&mut self, cx: &mut H::Context<'_>, now: GameTime) -> Option<Outcome> {
        if self.is_due(now) {
            self.branch(cx, now).run_tick();
            self.agent.forget_causes();
        }
        self.result()
    }

    /// How the root finished. It is `None` again once the root has restarted.
    #[inline]
    pub fn result(&self) -> Option<Outcome> {
        self.agent.progress.result
    }

    /// Whether the root stays finished, instead of starting again on the tick after it ends.
    pub fn set_run_once(&mut self, run_once: bool) {
        let progress = &mut self.agent.progress;
        progress.run_once = run_once;
        match progress.result {
            Some(_) if run_once => drop(progress.forget(0)),
            Some(_) => progress.postpone(0),
            None => {}
        }
    }

    /// Has a run resumed on the next tick. Returns `false`, and does nothing, if it has ended.
    pub fn wake(&mut self, run: RunId) -> bool {
        let node = self.node_of(run);
        node.inspect(|node| self.agent.mark_due(node.0, || Cause::Woken))
            .is_some()
    }

    /// The node that a run belongs to, while it lasts.
    pub(crate) fn node_of(&self, run: RunId) -> Option<NodeId> {
        let mut waits = self.agent.progress.waits.iter();
        waits
            .find(|wait| wait.run == run && wait.flags & ALARM == 0)
            .map(|wait| wait.node.into())
    }

    /// Queues an event for the next tick. Returns `false`, and drops it, if the tree is stopped or
    /// [`MAX_QUEUED_EVENTS`] are waiting.
    pub fn deliver(&mut self, event: Message) -> bool {
        if !self.is_running() {
            return false;
        }
        let progress = &mut self.agent.progress;
        let queue = &mut progress.inbox.get_or_insert_default().queue;
        let fits = queue.len() < MAX_QUEUED_EVENTS;
        if fits {
            queue.push_back(event);
            progress.next_due = GameTime::ZERO;
        }
        fits
    }

    /// Whether it has neither been stopped, nor run once to its end.
    pub fn is_running(&self) -> bool {
        self.agent.progress.cell(0).is_live()
    }

    /// The nodes that have started and not ended, each before its children.
    pub fn active_nodes(&self) -> impl Iterator<Item = NodeId> {
        let nodes = 0..self.tree.node(0).end;
        nodes
            .filter(|&node| self.agent.progress.cell(node).is_entered())
            .map(NodeId)
    }

    /// Whether [`Host::trace`] is told of this agent's transitions.
    pub fn set_tracing(&mut self, on: bool) {
        self.agent.tracer = on.then(Box::default);
        self.agent.board.keep_previous_values(on);
    }

    /// Aborts whatever runs, at once, and runs nothing more until [`restart`](Self::restart).
    pub fn stop(&mut self, cx: &mut H::Context<'_>, now: GameTime) {
        self.halt(cx, now, Cause::Stopped);
    }

    /// Aborts whatever runs, at once, and enters the root on the next tick.
    pub fn restart(&mut self, cx: &mut H::Context<'_>, now: GameTime) {
        self.stop(cx, now);
        self.agent.progress.postpone(0);
    }

    /// Like [`restart`](Self::restart), and also returns the keys to their defaults and clears what
    /// nodes remember.
    pub fn reset(&mut self, cx: &mut H::Context<'_>, now: GameTime) {
        self.restart(cx, now);
        self.agent.board.reset();
        self.slots = self.tree.fresh_slots();
    }

    /// Makes the state usable after a node has panicked, and leaves it stopped. No node's code
    /// runs, but [`Host::release`] is called for every run that held something.
    pub fn abandon(&mut self, cx: &mut H::Context<'_>) {
        let progress = &mut self.agent.progress;
        for node in (0..self.tree.node(0).end).rev() {
            if let Some(run) = progress.forget(node) {
                H::release(cx, run);
            }
        }
        self.clear_progress();
    }

    pub(crate) fn halt(&mut self, cx: &mut H::Context<'_>, now: GameTime, cause: Cause) {
        self.agent.set_cause(|_| cause);
        self.branch(cx, now).abort(0, true);
        self.clear_progress();
    }

    fn clear_progress(&mut self) {
        let progress = &mut self.agent.progress;
        progress.clear(self.tree.nodes.len());
        progress.inbox = None;
        progress.result = None;
        progress.next_due = NEVER;
        self.agent.forget_causes();
    }

    #[inline]
    pub(crate) fn branch<'a, 'c>(
        &'a mut self,
        host: &'a mut H::Context<'c>,
        now: GameTime,
    ) -> Branch<'a, 'c, H> {
        let (memories, states) = self.slots.split_at_mut(self.tree.memories.len());
        let tick = Tick {
            memories,
            host,
            tree: &self.tree,
            agent: &mut self.agent,
            now,
            node: 0,
        };
        Branch { tick, states }
    }
}
