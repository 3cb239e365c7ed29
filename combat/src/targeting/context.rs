use super::{TargetingRules, TargetingSettings};
use foeman_core::{ActorId, Actors, GameTime};
use foeman_perception::PerceptionState;
use foeman_space::{Collision, Navigation};

/// What targeting reads of each agent.
pub trait Combatants {
    /// Its archetype's `targeting:` section. `None` counts as an empty one.
    fn rules(&self, agent: ActorId) -> Option<&TargetingRules>;

    /// What it knows, if it has senses: whom it is aware of, its threat table and its taunter.
    fn perception(&self, _agent: ActorId) -> Option<&PerceptionState> {
        None
    }

    /// Whether it is out of the fight for now. It then has no role, even a locked one.
    fn is_paused(&self, _agent: ActorId) -> bool {
        false
    }

    /// Whether it has found no way to the target. It then gets only a role that nobody else takes.
    fn is_cut_off(&self, _agent: ActorId, _target: ActorId) -> bool {
        false
    }
}

/// Every agent has these rules, and no senses.
impl Combatants for TargetingRules {
    fn rules(&self, _: ActorId) -> Option<&TargetingRules> {
        Some(self)
    }
}

/// The world as it stands while targets and roles are assigned.
#[derive(Clone, Copy)]
pub struct AssignContext<'a> {
    pub(crate) actors: &'a Actors,
    pub(crate) agents: &'a dyn Combatants,
    pub(crate) settings: &'a TargetingSettings,
    pub(crate) now: GameTime,
    pub(crate) navigation: Option<&'a dyn Navigation>,
    pub(crate) collision: Option<&'a dyn Collision>,
}

impl<'a> AssignContext<'a> {
    /// A world with no level. Of `settings`, only the default selector is read here.
    pub fn new(
        actors: &'a Actors,
        agents: &'a dyn Combatants,
        settings: &'a TargetingSettings,
        now: GameTime,
    ) -> Self {
        Self {
            actors,
            agents,
            settings,
            now,
            navigation: None,
            collision: None,
        }
    }

    /// Gives a game's own role scorers the level.
    pub fn with_level(
        mut self,
        navigation: Option<&'a dyn Navigation>,
        collision: Option<&'a dyn Collision>,
    ) -> Self {
        (self.navigation, self.collision) = (navigation, collision);
        self
    }

    pub(super) fn is_aware_only(&self, agent: ActorId) -> bool {
        let rules = self.agents.rules(agent);
        rules.is_some_and(|rules| rules.aware_only)
    }

    pub(super) fn selector(&self, agent: ActorId) -> &'a dyn super::Selector {
        let rules = self.agents.rules(agent);
        let own = rules.and_then(|rules| rules.selector.as_ref());
        &*own.unwrap_or(&self.settings.selector).1
    }
}
