//! Everything that one agent keeps to itself.

use super::{AgentState, Archetype, Tier};
use crate::Game;
use foeman_bt::TreeState;
use foeman_combat::FighterState;
use foeman_core::{Body, Name, Vec3};
use foeman_perception::{PerceptionState, Senses};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Whether an agent senses and thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AgentStatus {
    /// It does.
    Active,
    /// Not until the game resumes it.
    Paused,
    /// The game has said that it died.
    Dead,
    /// Code of the game's own panicked while running for it. A reset starts it again.
    Failed,
}

stored_enum!(AgentStatus as AgentStatus { Active, Paused, Dead, Failed });

/// One agent's private state, to read. Positions in it are in metres with Y up.
#[derive(Clone)]
pub struct Mind {
    #[doc(hidden)]
    pub tree: Option<TreeState<Game>>,
    #[doc(hidden)]
    pub state: AgentState,
    #[doc(hidden)]
    pub archetype: Arc<Archetype>,
}

impl Mind {
    /// The name of its archetype.
    pub fn archetype(&self) -> &Name {
        &self.archetype.name
    }

    /// Whether it senses and thinks.
    pub fn status(&self) -> AgentStatus {
        self.state.status
    }

    /// Its place in its tree, and its blackboard.
    pub fn tree(&self) -> Option<&TreeState<Game>> {
        self.tree.as_ref()
    }

    /// What its body has been told.
    pub fn body(&self) -> &Body {
        &self.state.body
    }

    /// What it knows, with its awareness and its threat table.
    pub fn perception(&self) -> &PerceptionState {
        &self.state.perception
    }

    /// Its archetype's senses.
    pub fn senses(&self) -> Option<&Senses> {
        self.archetype.senses.as_ref()
    }

    /// Its actions, reactions and cooldowns, if it has ever had a set.
    pub fn fighter(&self) -> Option<&FighterState> {
        self.state.fighter.as_deref()
    }

    /// Where it spawned, unless the game has moved its home.
    pub fn home(&self) -> Vec3 {
        self.state.home
    }

    /// The group whose shared keys it uses.
    pub fn group(&self) -> Option<&Name> {
        self.state.group.as_ref()
    }

    /// Its level of detail, as a place in its archetype's `tiers`. Without any it is 0.
    #[inline]
    pub fn tier(&self) -> usize {
        self.state.tier.index_in(&self.archetype.tiers)
    }

    #[doc(hidden)]
    #[inline]
    pub fn detail(&self) -> &Tier {
        self.state.tier.among(&self.archetype.tiers)
    }

    #[doc(hidden)]
    #[inline]
    pub fn movement(&self) -> &foeman_space::MovementProfile {
        self.archetype.movement_as(self.state.moves_as_role)
    }

    /// The target whose full pool holds it back.
    #[doc(hidden)]
    #[inline]
    pub fn awaited_pool(&self) -> Option<foeman_core::ActorId> {
        self.state
            .awaits_tokens
            .or(self.fighter().and_then(FighterState::refused_by))
    }

    /// Whether it explains what it does.
    pub fn is_traced(&self) -> bool {
        self.state.is_traced
    }
}

impl std::fmt::Debug for Mind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut mind = f.debug_struct("Mind");
        mind.field("archetype", self.archetype())
            .field("status", &self.state.status)
            .field("tree", &self.tree);
        mind.finish_non_exhaustive()
    }
}
