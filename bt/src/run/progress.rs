//! Where one agent stands in its tree, and what it waits for.

use super::agenda::Agenda;
use super::cell::{Cell, Cells, DUE, Phase, WAITS};
use super::waits::{ALARM, EVERY_TICK, NEVER, Wait, Waits};
use crate::tree::NodeIndex;
use crate::{Message, Outcome};
use foeman_core::{GameTime, Rng};
use foeman_store::stored_newtype;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Names one run of one node of one agent. It wakes that run, and owns what the run holds.
///
/// It stays valid through a reload that keeps the node running, and is harmless once the run has
/// ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RunId(u32);

stored_newtype!(RunId as u32);

impl RunId {
    /// The id as a number, which is never 0.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Inbox {
    pub queue: VecDeque<Message>,
    pub in_hand: Option<Message>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// No node needs to run before this, unless a key changes.
    pub next_due: GameTime,
    pub cells: Cells,
    pub waits: Waits,
    /// The nodes whose cells are marked due.
    #[serde(skip)]
    pub agenda: Agenda,
    pub inbox: Option<Box<Inbox>>,
    pub rng: Rng,
    pub last_run: u32,
    /// How the root last finished, until it starts again.
    pub result: Option<Outcome>,
    pub run_once: bool,
}

impl Progress {
    pub fn new(nodes: usize, rng: Rng) -> Self {
        let mut progress = Self {
            next_due: NEVER,
            cells: Cells::new(nodes),
            waits: Waits::new(),
            agenda: Agenda::default(),
            inbox: None,
            rng,
            last_run: 0,
            result: None,
            run_once: false,
        };
        progress.postpone(0);
        progress
    }

    #[inline]
    pub fn cell(&self, node: NodeIndex) -> Cell {
        self.cells.get(node.into())
    }

    #[inline]
    pub fn cell_mut(&mut self, node: NodeIndex) -> &mut Cell {
        self.cells.get_mut(node.into())
    }

    #[inline]
    pub fn mark_due(&mut self, node: NodeIndex) {
        self.cell_mut(node).set(DUE, true);
        self.agenda.insert(node);
        self.next_due = GameTime::ZERO;
    }

    /// Has a node entered from the agenda.
    pub fn postpone(&mut self, node: NodeIndex) {
        self.forget(node);
        self.cell_mut(node).set_phase(Phase::Pending);
        self.mark_due(node);
    }

    /// Takes the first node at or after `floor`, in tree order, off the agenda.
    #[inline]
    pub fn take_due(&mut self, floor: NodeIndex) -> Option<NodeIndex> {
        let node = self.agenda.first_from(floor)?;
        self.agenda.remove(node);
        self.cell_mut(node).set(DUE, false);
        Some(node)
    }

    /// After a restore, which does not bring the agenda.
    pub fn rebuild_agenda(&mut self, end: NodeIndex) {
        self.agenda = Agenda::default();
        for node in 0..end {
            if self.cell(node).has(DUE) {
                self.agenda.insert(node);
            }
        }
    }

    /// Makes every node of a tree idle, with no more ado.
    pub fn clear(&mut self, nodes: usize) {
        self.cells = Cells::new(nodes);
        self.waits = Waits::new();
        self.agenda = Agenda::default();
    }

    /// The entry of a node's present run, made on first use.
    #[inline(always)]
    pub fn wait(&mut self, node: NodeIndex) -> &mut Wait {
        let cell = self.cells.get_mut(node.into());
        let mut next_run = || {
            self.last_run = self.last_run.wrapping_add(1).max(1);
            RunId(self.last_run)
        };
        if cell.has(WAITS) {
            return self.waits.get_or_push(node, next_run);
        }
        cell.set(WAITS, true);
        self.waits.push(Wait::new(node, next_run()))
    }

    pub fn set_alarm(&mut self, node: NodeIndex, at: GameTime) {
        self.cell_mut(node).set(WAITS, true);
        self.waits.push(Wait {
            at,
            flags: ALARM,
            ..Wait::new(node, RunId(0))
        });
    }

    pub fn has_alarm(&self, node: NodeIndex) -> bool {
        self.waits
            .iter()
            .any(|wait| wait.node == node && wait.flags & ALARM != 0)
    }

    #[inline(always)]
    pub fn set_every_tick(&mut self, node: NodeIndex, on: bool) {
        match self.waits.newest_of(node) {
            Some(wait) => wait.flags = wait.flags & !EVERY_TICK | (EVERY_TICK * u8::from(on)),
            None if on => self.wait(node).flags |= EVERY_TICK,
            None => self.waits.stop_ticking_earlier(node),
        }
    }

    /// Makes a node idle. Returns its run if that held something.
    #[inline(always)]
    pub fn forget(&mut self, node: NodeIndex) -> Option<RunId> {
        let cell = std::mem::take(self.cell_mut(node));
        if cell.has(DUE) {
            self.agenda.remove(node);
        }
        if cell.has(WAITS) {
            self.waits.remove(node)
        } else {
            None
        }
    }

    #[inline]
    pub fn plan_next_tick(&mut self) {
        let has_mail = self
            .inbox
            .as_ref()
            .is_some_and(|inbox| !inbox.queue.is_empty());
        self.next_due = if has_mail || !self.agenda.is_empty() {
            GameTime::ZERO
        } else {
            self.waits.next_due()
        };
    }
}
