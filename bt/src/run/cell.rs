//! The one byte that an agent keeps for each node.

use crate::Outcome;
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Phase {
    Idle = 0,
    /// A guard that is not running, but may pre-empt the sibling that is.
    Watching = 1,
    /// Its parent has started it, but it must wait its turn and has not been entered.
    Pending = 2,
    Active = 3,
    /// It has finished, and ends once a slow abort below it has.
    Succeeding = 4,
    Failing = 5,
    /// It was interrupted, and ends once a slow abort (its own or one below it) has.
    Aborting = 6,
}

stored_enum!(Phase as NodePhase { Idle, Watching, Pending, Active, Succeeding, Failing, Aborting });

impl Phase {
    pub fn finishing(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Success => Self::Succeeding,
            Outcome::Failure => Self::Failing,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cell(u8);

const PHASE: u8 = 7;
/// It is on the agenda.
pub(crate) const DUE: u8 = 8;
/// It has an entry among the waits.
pub(crate) const WAITS: u8 = 16;
/// Some child may be live. When clear, none is.
pub(crate) const BUSY: u8 = 32;
/// A guard's condition held when it was last checked.
pub(crate) const HELD: u8 = 64;
/// While active: one of a guard's `restart_on_change` keys has changed.
/// While aborting: its parent has started it again.
pub(crate) const RESTART: u8 = 128;

impl Cell {
    #[inline]
    pub fn new(phase: Phase) -> Self {
        Self(phase as u8)
    }

    #[inline]
    pub fn phase(self) -> Phase {
        match self.0 & PHASE {
            1 => Phase::Watching,
            2 => Phase::Pending,
            3 => Phase::Active,
            4 => Phase::Succeeding,
            5 => Phase::Failing,
            6 => Phase::Aborting,
            _ => Phase::Idle,
        }
    }

    #[inline]
    pub fn set_phase(&mut self, phase: Phase) {
        self.0 = self.0 & !PHASE | phase as u8;
    }

    /// Its parent has started it, and it has not ended.
    #[inline]
    pub fn is_live(self) -> bool {
        self.phase() as u8 >= Phase::Pending as u8
    }

    /// It has been entered, and has not ended.
    #[inline]
    pub fn is_entered(self) -> bool {
        self.phase() as u8 >= Phase::Active as u8
    }

    /// Its parent can expect a result from it.
    #[inline]
    pub fn is_running(self) -> bool {
        self.is_live() && (self.phase() != Phase::Aborting || self.has(RESTART))
    }

    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    /// Sets a flag if asked to, and otherwise leaves it, without a branch.
    #[inline]
    pub fn raise(&mut self, flag: u8, on: bool) {
        self.0 |= flag * u8::from(on);
    }

    #[inline]
    pub fn set(&mut self, flag: u8, on: bool) {
        self.0 = if on { self.0 | flag } else { self.0 & !flag };
    }
}

/// How many cells are kept in place, where reading them is no cache miss of its own.
const NEAR: usize = 48;

/// A cell for each node.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Cell>", into = "Vec<Cell>")]
pub(crate) struct Cells {
    near: [Cell; NEAR],
    far: Box<[Cell]>,
}

impl Cells {
    pub fn new(nodes: usize) -> Self {
        let far = vec![Cell::default(); nodes.saturating_sub(NEAR)].into();
        Self {
            near: [Cell::default(); NEAR],
            far,
        }
    }

    pub fn is_for(&self, nodes: usize) -> bool {
        self.far.len() == nodes.saturating_sub(NEAR)
    }

    #[inline(always)]
    pub fn get(&self, node: usize) -> Cell {
        if node < NEAR {
            self.near[node]
        } else {
            self.far[node - NEAR]
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, node: usize) -> &mut Cell {
        if node < NEAR {
            &mut self.near[node]
        } else {
            &mut self.far[node - NEAR]
        }
    }
}

impl From<Vec<Cell>> for Cells {
    fn from(all: Vec<Cell>) -> Self {
        let mut cells = Self::new(all.len());
        all.into_iter()
            .enumerate()
            .for_each(|(node, cell)| *cells.get_mut(node) = cell);
        cells
    }
}

impl From<Cells> for Vec<Cell> {
    fn from(cells: Cells) -> Self {
        let mut all = [&cells.near[..], &cells.far].concat();
        while cells.far.is_empty() && all.pop_if(|cell| *cell == Cell::default()).is_some() {}
        all
    }
}
