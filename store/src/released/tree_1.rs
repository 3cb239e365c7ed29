//! An agent's tree as version 1 stored it: the executor's own bytes and bit masks.

use crate::Fault;
use crate::form::{self, Bytes, GameTime, Message, Name, NodePhase, Outcome, Rng, RunId, Value};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Tree {
    tree: Name,
    slots: Vec<(Name, Name)>,
    fingerprint: u64,
    progress: Progress,
    board: Board,
    states: Vec<Bytes>,
    memories: Vec<Bytes>,
}

#[derive(Deserialize)]
struct Progress {
    next_due: GameTime,
    cells: Vec<u8>,
    waits: Vec<Wait>,
    inbox: Option<Inbox>,
    rng: Rng,
    last_run: RunId,
    result: Option<Outcome>,
    run_once: bool,
}

#[derive(Deserialize)]
struct Inbox {
    queue: Vec<Message>,
}

#[derive(Deserialize)]
struct Wait {
    at: GameTime,
    keys: u64,
    run: RunId,
    node: u16,
    flags: u8,
}

#[derive(Deserialize)]
struct Board {
    values: Vec<Value>,
    changes: Changes,
}

#[derive(Deserialize)]
struct Changes {
    masks: [u64; 2],
    rare: Option<Rare>,
}

#[derive(Default, Deserialize)]
struct Rare {
    high_keys: [Vec<u16>; 2],
    log: Option<Vec<(u16, Value)>>,
    for_group: Option<Vec<(u16, Value)>>,
}

impl Tree {
    /// `keys` are the tree's own, which were stored beside it by name.
    pub fn migrate(self, keys: Vec<(Name, Value)>) -> Result<form::Tree, Fault> {
        let Self {
            progress,
            states,
            memories,
            ..
        } = self;
        if progress.cells.len() > u16::MAX.into() {
            return Err(Fault::damaged("a tree has too many nodes"));
        }
        let cells = (0..u16::MAX).zip(progress.cells);
        Ok(form::Tree {
            name: self.tree,
            slots: self.slots,
            fingerprint: self.fingerprint,
            board: self.board.migrate(keys),
            nodes: cells.filter(|(_, cell)| *cell != 0).map(node).collect(),
            waits: progress.waits.into_iter().map(Wait::migrate).collect(),
            states: form::NodeStates::BySlot { states, memories },
            messages: progress.inbox.map(|inbox| inbox.queue).unwrap_or_default(),
            next_due: progress.next_due,
            rng: progress.rng,
            last_run: progress.last_run,
            result: progress.result,
            run_once: progress.run_once,
        })
    }
}

fn node((index, cell): (u16, u8)) -> form::Node {
    form::Node {
        index,
        phase: match cell & 7 {
            1 => NodePhase::Watching,
            2 => NodePhase::Pending,
            3 => NodePhase::Active,
            4 => NodePhase::Succeeding,
            5 => NodePhase::Failing,
            6 => NodePhase::Aborting,
            _ => NodePhase::Idle,
        },
        is_due: cell & 8 != 0,
        has_live_child: cell & 32 != 0,
        condition_held: cell & 64 != 0,
        restarts: cell & 128 != 0,
    }
}

impl Wait {
    fn migrate(self) -> form::Wait {
        form::Wait {
            node: self.node,
            run: self.run,
            at: self.at,
            keys: self.keys,
            every_tick: self.flags & 1 != 0,
            holds: self.flags & 2 != 0,
            listens: self.flags & 4 != 0,
            is_alarm: self.flags & 16 != 0,
        }
    }
}

impl Board {
    fn migrate(self, keys: Vec<(Name, Value)>) -> form::Blackboard {
        let (masks, rare) = (self.changes.masks, self.changes.rare.unwrap_or_default());
        let [unnoticed, unreported] = [0, 1].map(|reader| {
            let low = (0..63).filter(|key| masks[reader] >> key & 1 == 1);
            low.chain(rare.high_keys[reader].iter().copied()).collect()
        });
        form::Blackboard {
            private_keys: self.values.into_iter().skip(keys.len()).collect(),
            keys,
            unnoticed,
            unreported,
            change_log: rare.log,
            group_writes: rare.for_group,
            group_edits: Vec::new(),
        }
    }
}
