use crate::World;
use crate::world::minds::Minds;
use foeman_combat::{AssignContext, Assigner, Combatants, TargetingEvent, TargetingRules};
use foeman_core::ActorId;
use foeman_nodes::Event;
use foeman_perception::PerceptionState;

impl Combatants for Minds {
    fn rules(&self, agent: ActorId) -> Option<&TargetingRules> {
        self.get(agent)?.archetype.targeting.as_ref()
    }

    fn perception(&self, agent: ActorId) -> Option<&PerceptionState> {
        self.get(agent).map(|mind| mind.perception())
    }

    fn is_paused(&self, agent: ActorId) -> bool {
        (self.get(agent)).is_some_and(|mind| mind.status() == crate::AgentStatus::Paused)
    }

    fn is_cut_off(&self, agent: ActorId, target: ActorId) -> bool {
        (self.get(agent)).is_some_and(|mind| mind.state.is_cut_off_from(target))
    }
}

impl World {
    pub(super) fn assign(&mut self) {
        self.gather_outboxes();
        self.notify_targeting();
        self.with_assigner(|assigner| assigner.tick());
        self.with_services(|services, cx| services.advance(cx));
    }

    pub(super) fn notify_targeting(&mut self) {
        for (agent, percept) in self.outbox.percepts.drain(..) {
            self.shared.targeting.perceived(agent, &percept);
        }
    }

    /// Lends targeting to `call`. Agents whose target or role that changes hear of it when they next think.
    pub(in crate::world) fn with_assigner<T>(
        &mut self,
        call: impl FnOnce(&mut Assigner<'_>) -> T,
    ) -> T {
        let (shared, events) = (&mut self.shared, &mut self.scratch.targeting_events);
        let context = AssignContext::new(
            &shared.actors,
            &self.minds,
            &shared.assets.settings().targeting,
            shared.now,
        );
        let context = context.with_level(shared.space.navigation(), shared.space.collision());
        let result = call(&mut shared.targeting.assign(context, events));
        for event in events.drain(..) {
            if let TargetingEvent::TargetChanged { agent, .. }
            | TargetingEvent::RoleChanged { agent, .. } = event
                && let Some((shard, slot)) = self.minds.find(agent)
            {
                shard.minds[slot]
                    .iter_mut()
                    .for_each(|mind| mind.state.is_reassigned = true);
                shard.refresh(slot);
                shard.output.changed_views.push(agent);
            }
            self.outbox
                .events
                .extend(Event::of_targeting(shared.now, event));
        }
        result
    }
}
