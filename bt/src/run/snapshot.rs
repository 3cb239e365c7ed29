//! An agent's state as plain data.

use super::progress::Progress;
use crate::blackboard::SavedBoard;
use crate::node::Slot;
use crate::{Host, Tree, TreeState};
use foeman_core::Name;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const VERSION: u32 = 1;

/// A [`TreeState`] without its tree, for any serde format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TreeSnapshot {
    version: u32,
    tree: Name,
    slots: Vec<(Name, Name)>,
    fingerprint: u64,
    progress: Progress,
    board: SavedBoard,
    states: Vec<Vec<u8>>,
    memories: Vec<Vec<u8>>,
}

/// Why a snapshot could not be taken or restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// It is in a format that this release does not read.
    #[error("the snapshot is in format {0}, and this release reads format {VERSION}")]
    Version(u32),
    /// It was taken of another tree, or another version of this one.
    #[error("the snapshot was taken of another version of the tree `{0}`")]
    OtherTree(Name),
    /// Its parts do not fit together.
    #[error("the snapshot is damaged")]
    Damaged,
    /// A node's state could not be serialised.
    #[error("a node's state cannot be saved: {0}")]
    NodeState(String),
}

impl TreeSnapshot {
    /// The name of the tree that it was taken of.
    pub fn tree(&self) -> &Name {
        &self.tree
    }

    /// How that tree's slots were filled, for [`Trees::with_slots`](crate::Trees::with_slots).
    pub fn slots(&self) -> &[(Name, Name)] {
        &self.slots
    }
}

impl<H: Host> TreeState<H> {
    /// Everything that the agent would need to go on from here.
    pub fn snapshot(&self) -> Result<TreeSnapshot, SnapshotError> {
        let encode = |states: &[Slot]| {
            let encoded = states.iter().map(Slot::encode);
            let encoded: Result<Vec<_>, _> = encoded.collect();
            encoded.map_err(|error| SnapshotError::NodeState(error.to_string()))
        };
        let (memories, states) = self.slots.split_at(self.tree.memories.len());
        Ok(TreeSnapshot {
            version: VERSION,
            tree: self.tree.name().clone(),
            slots: self.tree.filled_slots().to_vec(),
            fingerprint: self.tree.fingerprint(),
            progress: self.agent.progress.clone(),
            board: self.agent.board.save(),
            states: encode(states)?,
            memories: encode(memories)?,
        })
    }

    /// The agent that a snapshot was taken of, with tracing off. The tree must be the same.
    pub fn restore(tree: &Arc<Tree<H>>, snapshot: &TreeSnapshot) -> Result<Self, SnapshotError> {
        if snapshot.version != VERSION {
            return Err(SnapshotError::Version(snapshot.version));
        }
        if snapshot.fingerprint != tree.fingerprint() {
            return Err(SnapshotError::OtherTree(snapshot.tree.clone()));
        }
        let mut state = Self::new(tree, snapshot.progress.rng.clone());
        state.agent.progress = snapshot.progress.clone();
        let (memories, states) = state.slots.split_at_mut(tree.memories.len());
        let sound = fits(&snapshot.progress, tree)
            && state.agent.board.restore(&snapshot.board)
            && decode(states, &snapshot.states)
            && decode(memories, &snapshot.memories);
        if !sound {
            return Err(SnapshotError::Damaged);
        }
        state.agent.progress.rebuild_agenda(tree.node(0).end);
        Ok(state)
    }
}

fn decode(states: &mut [Slot], encoded: &[Vec<u8>]) -> bool {
    states.len() == encoded.len()
        && states
            .iter_mut()
            .zip(encoded)
            .all(|(state, bytes)| state.decode(bytes).is_ok())
}

pub(super) fn fits<H: Host>(progress: &Progress, tree: &Tree<H>) -> bool {
    let end = tree.node(0).end;
    let has_parent =
        |node| !progress.cell(node).is_live() || progress.cell(tree.node(node).parent).is_entered();
    progress.cells.is_for(tree.nodes.len())
        && progress.waits.iter().all(|wait| wait.node < end)
        && (1..end).all(has_parent)
}
