//! An agent's tree in either stored form, and what to do when it does not come back whole.

use crate::world::mind::{self, AgentState};
use crate::world::{Reset, ResetKind, World};
use crate::{Assets, Game, Mind, Result, Value};
use foeman_bt::{TreeSnapshot, TreeState, Undecoded};
use foeman_core::{ActorId, Name, Rng};
use foeman_store::{Fault, Stored, form};

/// What of a stored tree could not be used.
pub(super) enum TreeLoss {
    /// It is no longer the tree that was saved. Only the keys are left.
    Whole,
    Nodes(Undecoded),
}

pub(super) trait SavedTree: Sized {
    fn of(tree: &TreeState<Game>) -> Result<Self>;

    /// `rng` is the agent's, for a tree that must start afresh.
    fn restore(self, assets: &Assets, rng: &mut Rng)
    -> Result<(TreeState<Game>, Option<TreeLoss>)>;

    /// A loss must be passed to [`World::recover_from`] once the mind is in its world.
    fn into_mind(
        tree: Option<Self>,
        archetype: &Name,
        mut state: AgentState,
        assets: &Assets,
    ) -> Result<(Mind, Option<TreeLoss>)> {
        state.check()?;
        let archetype = assets.archetype(archetype)?.clone();
        let restored = tree.map(|tree| tree.restore(assets, &mut state.rng));
        let (tree, loss) = restored.transpose()?.unzip();
        let is_traced = state.is_traced;
        let mut mind = Mind {
            tree,
            state,
            archetype,
        };
        mind::set_traced(&mut mind, is_traced);
        Ok((mind, loss.flatten()))
    }
}

impl SavedTree for TreeSnapshot {
    fn of(tree: &TreeState<Game>) -> Result<Self> {
        Ok(tree.snapshot().map_err(Fault::unstorable)?)
    }

    fn restore(self, assets: &Assets, _: &mut Rng) -> Result<(TreeState<Game>, Option<TreeLoss>)> {
        let tree = assets
            .trees()
            .with_slots(self.tree(), self.slots(), assets.library())?;
        Ok((
            TreeState::restore(&tree, &self).map_err(Fault::damaged)?,
            None,
        ))
    }
}

impl SavedTree for form::Tree {
    fn of(tree: &TreeState<Game>) -> Result<Self> {
        Ok(tree.to_form()?)
    }

    fn restore(
        self,
        assets: &Assets,
        rng: &mut Rng,
    ) -> Result<(TreeState<Game>, Option<TreeLoss>)> {
        let (name, slots) = (Name::new(&self.name), Vec::from_form(self.slots.clone())?);
        let tree = assets.trees().with_slots(&name, &slots, assets.library())?;
        if self.fingerprint == tree.fingerprint() {
            let (state, undecoded) = TreeState::from_form(&tree, self)?;
            let is_whole = undecoded.states.is_empty() && undecoded.memories.is_empty();
            return Ok((state, (!is_whole).then_some(TreeLoss::Nodes(undecoded))));
        }
        let mut fresh = TreeState::new(&tree, Rng::new(rng.next_u64()));
        for (key, value) in self.board.keys {
            // A key that has gone, or has another type, starts afresh too.
            let _ = fresh.blackboard_mut().set(&key, Value::from_form(value)?);
        }
        Ok((fresh, Some(TreeLoss::Whole)))
    }
}

impl World {
    /// Frees what the lost parts of an agent's tree held, starts them again, and lists them.
    pub(super) fn recover_from(&mut self, id: ActorId, loss: TreeLoss) -> Result<Vec<Reset>> {
        let Some(tree) = self.mind(id)?.tree().map(|state| state.tree().clone()) else {
            return Ok(Vec::new());
        };
        let TreeLoss::Nodes(Undecoded { states, memories }) = loss else {
            self.with_mind(id, mind::release_leases)?;
            self.share_keys_with(id);
            return Ok(vec![Reset::new(id, ResetKind::Tree, tree.name())]);
        };
        if !states.is_empty() {
            self.with_mind(id, |mind, world, outbox| {
                mind::act(mind, world, outbox, |tree, agent| {
                    tree.map(|tree| tree.restart_nodes(&states, agent, world.now))
                })
            })?;
        }
        let branches = states.iter().filter_map(|node| tree.outline().node(*node));
        let branches = branches.map(|node| Reset::new(id, ResetKind::Branch, node.label()));
        let memories = memories
            .iter()
            .map(|label| Reset::new(id, ResetKind::Memory, label));
        Ok(branches.chain(memories).collect())
    }
}
