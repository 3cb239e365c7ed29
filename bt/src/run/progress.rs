//! Where one agent stands in its tree, and what it waits for.

use super::agenda::Agenda;
use super::cell::{Cell, Cells, DUE, Phase, WAITS};
use crate::tree::NodeIndex;
use crate::{Message, Outcome};
use foeman_core::{GameTime, Rng};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// Names one run of one node of one agent. It wakes that run, and owns what the run holds.
///
/// It stays valid through a reload that keeps the node running, and is harmless once the run has
/// ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RunId(u32);

impl RunId {
    /// The id as a number, which is never 0.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

pub(crate) const NEVER: GameTime = GameTime::NEVER;

/// What one run waits for and holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Wait {
    pub at: GameTime,
    /// One bit for each watched key; see [`crate::blackboard::key_bit`].
    pub keys: u64,
    pub run: RunId,
    pub node: NodeIndex,
    pub flags: u8,
}

impl Wait {
    #[inline]
    pub fn rings(&self, now: GameTime) -> bool {
        self.at <= now && self.at != NEVER
    }
}

pub(crate) const EVERY_TICK: u8 = 1;
pub(crate) const HOLDS: u8 = 2;
pub(crate) const LISTENS: u8 = 4;
/// The event in hand is for this run.
pub(crate) const HEARD: u8 = 8;
/// A second entry of its node, for a timer that is the executor's: a service's interval, or the
/// limit of a slow abort. It is removed when it rings.
pub(crate) const ALARM: u8 = 16;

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
    pub waits: SmallVec<[Wait; 2]>,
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
            waits: SmallVec::new(),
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
        self.waits.clear();
        self.agenda = Agenda::default();
    }

    #[inline]
    fn wait_place(&self, node: NodeIndex) -> Option<usize> {
        self.waits
            .iter()
            .position(|wait| wait.node == node && wait.flags & ALARM == 0)
    }

    #[inline]
    pub fn existing_wait(&self, node: NodeIndex) -> Option<&Wait> {
        self.wait_place(node).map(|place| &self.waits[place])
    }

    /// The entry of a node's present run, made on first use.
    #[inline(always)]
    pub fn wait(&mut self, node: NodeIndex) -> &mut Wait {
        let known = self.cell(node).has(WAITS).then(|| self.wait_place(node));
        let place = known.flatten().unwrap_or_else(|| {
            self.last_run = self.last_run.wrapping_add(1).max(1);
            self.add_wait(Wait {
                at: NEVER,
                keys: 0,
                run: RunId(self.last_run),
                node,
                flags: 0,
            });
            self.waits.len() - 1
        });
        &mut self.waits[place]
    }

    #[inline]
    fn add_wait(&mut self, wait: Wait) {
        self.cell_mut(wait.node).set(WAITS, true);
        self.waits.push(wait);
    }

    pub fn set_alarm(&mut self, node: NodeIndex, at: GameTime) {
        self.add_wait(Wait {
            at,
            keys: 0,
            run: RunId(0),
            node,
            flags: ALARM,
        });
    }

    pub fn has_alarm(&self, node: NodeIndex) -> bool {
        self.waits
            .iter()
            .any(|wait| wait.node == node && wait.flags & ALARM != 0)
    }

    #[inline(always)]
    pub fn set_every_tick(&mut self, node: NodeIndex, on: bool) {
        if on {
            self.wait(node).flags |= EVERY_TICK;
        } else if self.cell(node).has(WAITS)
            && let Some(place) = self.wait_place(node)
        {
            self.waits[place].flags &= !EVERY_TICK;
        }
    }

    /// Makes a node idle. Returns its run if that held something.
    #[inline(always)]
    pub fn forget(&mut self, node: NodeIndex) -> Option<RunId> {
        let cell = std::mem::take(self.cell_mut(node));
        if cell.has(DUE) {
            self.agenda.remove(node);
        }
        match self.waits.as_slice() {
            _ if !cell.has(WAITS) => None,
            &[only] if only.node == node => {
                self.waits.clear();
                (only.flags & HOLDS != 0).then_some(only.run)
            }
            _ => self.remove_waits(node),
        }
    }

    fn remove_waits(&mut self, node: NodeIndex) -> Option<RunId> {
        let (waits, mut holder) = (self.waits.as_mut_slice(), None);
        let mut kept = waits.len();
        for place in (0..kept).rev() {
            if waits[place].node == node {
                if waits[place].flags & HOLDS != 0 {
                    holder = Some(waits[place].run);
                }
                kept -= 1;
                if place != kept {
                    waits[place] = waits[kept];
                }
            }
        }
        self.waits.truncate(kept);
        holder
    }

    #[inline]
    pub fn plan_next_tick(&mut self) {
        let has_mail = self
            .inbox
            .as_ref()
            .is_some_and(|inbox| !inbox.queue.is_empty());
        let due = |wait: &Wait| {
            if wait.flags & EVERY_TICK != 0 {
                GameTime::ZERO
            } else {
                wait.at
            }
        };
        self.next_due = match self.waits.as_slice() {
            _ if has_mail || !self.agenda.is_empty() => GameTime::ZERO,
            [only] => due(only),
            all => all.iter().map(due).min().unwrap_or(NEVER),
        };
    }
}
