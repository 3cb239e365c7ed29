use super::Tier;
use crate::Game;
use foeman_bt::{Tree, Value};
use foeman_combat::{Loadout, TargetingRules};
use foeman_core::{Name, Seconds, Tag};
use foeman_perception::Senses;
use foeman_space::{MovementProfile, NavFilter};
use std::sync::Arc;

/// An archetype, compiled: what all its agents share.
#[doc(hidden)]
pub struct Archetype {
    pub name: Name,
    pub tree: Option<Arc<Tree<Game>>>,
    pub keys: Vec<(Name, Value)>,
    pub senses: Option<Senses>,
    /// Whether the archetype lists any. One that does not counts as aware of everybody.
    pub has_senses: bool,
    pub targeting: Option<TargetingRules>,
    pub loadout: Loadout,
    /// Whether the archetype names any action or reaction set.
    pub has_sets: bool,
    pub movement: MovementProfile,
    /// Without a size, which is each actor's own.
    pub filter: NavFilter,
    pub leash: Option<f32>,
    pub think_interval: Seconds,
    /// From the nearest out. Empty if it has one level of detail.
    pub tiers: Vec<Tier>,
    pub group: Option<Name>,
    pub squad: Option<Name>,
    /// Its own budgets, as a target.
    pub token_budgets: Vec<(Tag, u32)>,
}

impl Archetype {
    /// `role` is a place in its role set.
    #[inline]
    pub fn movement_as(&self, role: Option<u32>) -> &MovementProfile {
        let of_role = |place: u32| {
            self.targeting
                .as_ref()?
                .roles()?
                .roles()
                .get(place as usize)?
                .movement()
        };
        role.and_then(of_role).unwrap_or(&self.movement)
    }
}
