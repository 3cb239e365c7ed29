//! One mind as data, with names in place of what it shares with others.

use crate::world::{Reset, ResetKind, World};
use crate::{Assets, Mind, Result, StoreError, Value};
use foeman_bt::{SnapshotError, TreeSnapshot, TreeState};
use foeman_core::{ActorId, Name, Rng};
use foeman_nodes::engine::Faculties;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedMind<'a> {
    archetype: Name,
    tree: Option<TreeSnapshot>,
    /// For when the tree that it ran can no longer be compiled. Snapshots leave them out.
    keys: Vec<(Name, Value)>,
    own: Cow<'a, Faculties>,
}

impl<'a> SavedMind<'a> {
    pub fn of(mind: &'a Mind, is_lasting: bool) -> Result<Self, StoreError> {
        let boards = mind
            .tree()
            .filter(|_| is_lasting)
            .map(TreeState::blackboard)
            .into_iter();
        Ok(Self {
            archetype: mind.archetype().clone(),
            tree: mind
                .tree()
                .map(TreeState::snapshot)
                .transpose()
                .map_err(StoreError::unstorable)?,
            keys: boards
                .flat_map(|board| {
                    board
                        .keys()
                        .map(|(key, info)| (info.name().clone(), board.read(key).clone()))
                })
                .collect(),
            own: Cow::Borrowed(&mind.own),
        })
    }

    /// Also says whether its tree goes on where it was. If not, it must be [replanted](World::replant).
    pub fn into_mind(self, assets: &Assets) -> Result<(Mind, bool)> {
        let mut mind = Mind {
            tree: None,
            own: self.own.into_owned(),
            traits: assets.traits(&self.archetype)?.clone(),
        };
        let Some(saved) = self.tree else {
            return Ok((mind, true));
        };
        let tree = assets
            .trees()
            .with_slots(saved.tree(), saved.slots(), assets.library())?;
        let (state, is_whole) = match TreeState::restore(&tree, &saved) {
            Ok(state) => (state, true),
            Err(SnapshotError::OtherTree(_)) => {
                let mut fresh = TreeState::new(&tree, Rng::new(mind.own.rng.next_u64()));
                for (key, value) in self.keys {
                    // A key that has gone, or has another type, starts afresh too.
                    let _ = fresh.blackboard_mut().set(key.as_str(), value);
                }
                (fresh, false)
            }
            Err(error) => return Err(StoreError::damaged(error).into()),
        };
        mind.tree = Some(state);
        mind.set_traced(mind.is_traced());
        Ok((mind, is_whole))
    }
}

impl World {
    /// Frees what an agent's lost tree held.
    pub(super) fn replant(&mut self, id: ActorId) -> Result<Reset> {
        self.with_mind(id, Mind::release_leases)?;
        self.share_keys_with(id);
        let tree = self
            .mind(id)?
            .tree()
            .map(|state| state.tree().name().clone());
        Ok(Reset::new(
            id,
            ResetKind::Tree,
            tree.map(|name| name.to_string()).unwrap_or_default(),
        ))
    }
}
