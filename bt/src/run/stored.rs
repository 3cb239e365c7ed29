//! An agent's place in its tree, in the form that outlasts a release.

use super::cell::{BUSY, Cell, DUE, HELD, RESTART, WAITS};
use super::progress::{Inbox, Progress};
use super::snapshot::fits;
use super::waits::{ALARM, EVERY_TICK, HOLDS, LISTENS, Wait};
use crate::tree::NodeIndex;
use crate::{Blackboard, Host, NodeId, Tree, TreeState};
use foeman_core::Name;
use foeman_store::form::{self, NodeState, NodeStates};
use foeman_store::{Fault, Stored};
use std::sync::Arc;

/// What a save held that today's nodes cannot read. It has been replaced with defaults.
#[derive(Debug, Default)]
pub struct Undecoded {
    /// Running nodes, which [`TreeState::restart_nodes`] must start again.
    pub states: Vec<NodeId>,
    /// The labels of memories.
    pub memories: Vec<Name>,
}

#[doc(hidden)]
impl<H: Host> TreeState<H> {
    pub fn to_form(&self) -> Result<form::Tree, Fault> {
        let (tree, progress) = (&self.tree, &self.agent.progress);
        let states = self
            .running_slots()
            .map(|(node, slot)| Ok((node, self.slots[slot].to_form()?)));
        let memories = tree.memories.iter().zip(&self.slots);
        let memories = memories.map(|(memory, slot)| Ok((memory.owner, slot.to_form()?)));
        let messages = progress.inbox.as_ref().map(|inbox| inbox.queue.to_form());
        Ok(form::Tree {
            name: tree.name().to_form(),
            slots: tree.filled_slots.to_form(),
            fingerprint: tree.fingerprint,
            board: self.agent.board.to_form(),
            nodes: (0..tree.node(0).end)
                .filter_map(|node| node_form(node, progress.cell(node)))
                .collect(),
            waits: progress.waits.iter().map(wait_form).collect(),
            states: NodeStates::ByOwner {
                states: states.collect::<Result<_, Fault>>()?,
                memories: memories.collect::<Result<_, Fault>>()?,
            },
            messages: messages.unwrap_or_default(),
            next_due: progress.next_due.to_form(),
            rng: progress.rng.to_form(),
            last_run: progress.last_run,
            result: progress.result.to_form(),
            run_once: progress.run_once,
        })
    }

    /// `tree` must have the form's fingerprint. Tracing is off.
    pub fn from_form(tree: &Arc<Tree<H>>, form: form::Tree) -> Result<(Self, Undecoded), Fault> {
        let mut state = Self::new(tree, Stored::from_form(form.rng)?);
        state.agent.board = Blackboard::from_form(&tree.layout, form.board)?;
        let progress = &mut state.agent.progress;
        place_runs(progress, tree, form.nodes, &form.waits)?;
        let queue = Some(form.messages).filter(|messages| !messages.is_empty());
        progress.inbox = Option::from_form(queue)?.map(|queue| {
            Box::new(Inbox {
                queue,
                in_hand: None,
            })
        });
        progress.next_due = Stored::from_form(form.next_due)?;
        progress.result = Stored::from_form(form.result)?;
        (progress.last_run, progress.run_once) = (form.last_run, form.run_once);

        let undecoded = match form.states {
            NodeStates::ByOwner { states, memories } => state.load_by_owner(&states, memories),
            NodeStates::BySlot { states, memories } => state.load_by_slot(&states, memories),
        };
        Ok((state, undecoded))
    }

    /// The running nodes that keep a state, each with its slot.
    fn running_slots(&self) -> impl Iterator<Item = (NodeIndex, usize)> {
        self.active_nodes()
            .filter_map(|node| Some((node.0, self.tree.state_slot(node.0)?)))
    }

    fn load_by_owner(
        &mut self,
        states: &[(NodeIndex, NodeState)],
        mut memories: Vec<(u64, NodeState)>,
    ) -> Undecoded {
        let mut undecoded = Undecoded::default();
        for (node, slot) in self.running_slots().collect::<Vec<_>>() {
            let stored = states.binary_search_by_key(&node, |(owner, _)| *owner);
            if !stored.is_ok_and(|index| self.slots[slot].load(&states[index].1)) {
                undecoded.states.push(node.into());
            }
        }
        // A memory that a node has gained since is not in the list, and starts as its default.
        for (memory, slot) in self.tree.memories.iter().zip(&mut self.slots) {
            let stored = memories
                .iter()
                .position(|(owner, _)| *owner == memory.owner);
            if stored.is_some_and(|index| !slot.load(&memories.remove(index).1)) {
                undecoded.memories.push(memory.label.clone());
            }
        }
        undecoded
    }

    /// Only their order says whose these are, so a list of another length is of no use.
    fn load_by_slot(&mut self, states: &[form::Bytes], memories: Vec<form::Bytes>) -> Undecoded {
        let (tree, first_state) = (self.tree.clone(), self.tree.memories.len());
        let running = self
            .running_slots()
            .filter(|_| states.len() == tree.states.len());
        let states = running.map(|(node, slot)| {
            (
                node,
                NodeState::Postcard(states[slot - first_state].clone()),
            )
        });
        let states: Vec<_> = states.collect();
        if memories.len() != first_state {
            let labels = tree.memories.iter().map(|memory| memory.label.clone());
            return Undecoded {
                memories: labels.collect(),
                ..self.load_by_owner(&states, Vec::new())
            };
        }
        let owners = tree.memories.iter().map(|memory| memory.owner);
        self.load_by_owner(
            &states,
            owners
                .zip(memories.into_iter().map(NodeState::Postcard))
                .collect(),
        )
    }
}

fn node_form(index: NodeIndex, mut cell: Cell) -> Option<form::Node> {
    cell.set(WAITS, false);
    (cell != Cell::default()).then(|| form::Node {
        index,
        phase: cell.phase().to_form(),
        is_due: cell.has(DUE),
        has_live_child: cell.has(BUSY),
        condition_held: cell.has(HELD),
        restarts: cell.has(RESTART),
    })
}

fn wait_form(wait: &Wait) -> form::Wait {
    form::Wait {
        node: wait.node,
        run: wait.run.to_form(),
        at: wait.at.to_form(),
        keys: wait.keys,
        every_tick: wait.flags & EVERY_TICK != 0,
        holds: wait.flags & HOLDS != 0,
        listens: wait.flags & LISTENS != 0,
        is_alarm: wait.flags & ALARM != 0,
    }
}

fn place_runs<H: Host>(
    progress: &mut Progress,
    tree: &Tree<H>,
    nodes: Vec<form::Node>,
    waits: &[form::Wait],
) -> Result<(), Fault> {
    let (end, misfit) = (tree.node(0).end, || {
        Fault::damaged("an agent's place does not fit its tree")
    });
    if nodes.iter().any(|node| node.index >= end) || waits.iter().any(|wait| wait.node >= end) {
        return Err(misfit());
    }
    progress.clear(tree.nodes.len());
    for node in nodes {
        let cell = progress.cell_mut(node.index);
        *cell = Cell::new(Stored::from_form(node.phase)?);
        cell.set(DUE, node.is_due);
        cell.set(BUSY, node.has_live_child);
        cell.set(HELD, node.condition_held);
        cell.set(RESTART, node.restarts);
    }
    for wait in waits {
        let flags = [
            (wait.every_tick, EVERY_TICK),
            (wait.holds, HOLDS),
            (wait.listens, LISTENS),
            (wait.is_alarm, ALARM),
        ];
        progress.cell_mut(wait.node).set(WAITS, true);
        progress.waits.push(Wait {
            at: Stored::from_form(wait.at)?,
            keys: wait.keys,
            flags: flags
                .iter()
                .map(|&(is_set, flag)| flag * u8::from(is_set))
                .sum(),
            ..Wait::new(wait.node, Stored::from_form(wait.run)?)
        });
    }
    progress.rebuild_agenda(end);
    fits(progress, tree).then_some(()).ok_or_else(misfit)
}
