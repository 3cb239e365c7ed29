use crate::World;
use crate::world::minds::Minds;
use foeman_combat::{AssignContext, Assigner, Combatants, TargetingEvent, TargetingRules};
use foeman_core::ActorId;
use foeman_nodes::Event;
use foeman_perception::PerceptionState;

impl Combatants for Minds {
    fn rules(&self, agent: ActorId) -> Option<&TargetingRules> {
        self.get(agent)?.traits.targeting.as_ref()
    }

    fn perception(&self, agent: ActorId) -> Option<&PerceptionState> {
        self.get(agent).map(|mind| mind.perception())
    }
}

impl World {
    pub(super) fn assign(&mut self) {
        self.gather_outboxes();
        self.cue_targeting();
        self.with_assigner(|assigner| assigner.tick());
    }

    pub(super) fn cue_targeting(&mut self) {
        for (agent, percept) in self.desk.percepts.drain(..) {
            self.stage.targeting.perceived(agent, &percept);
        }
    }

    /// Lends targeting to `call`. Agents whose target or role that changes hear of it when they next think.
    pub(in crate::world) fn with_assigner<T>(
        &mut self,
        call: impl FnOnce(&mut Assigner<'_>) -> T,
    ) -> T {
        let (stage, events) = (&mut self.stage, &mut self.workbench.targeting_events);
        let context = AssignContext::new(
            &stage.actors,
            &self.minds,
            &stage.assets.settings().targeting,
            stage.now,
        );
        let context = context.with_level(stage.space.navigation(), stage.space.collision());
        let result = call(&mut stage.targeting.assign(context, events));
        for event in events.drain(..) {
            if let TargetingEvent::TargetChanged { agent, .. }
            | TargetingEvent::RoleChanged { agent, .. } = event
                && let Some((shard, slot)) = self.minds.find(agent)
            {
                shard.minds[slot]
                    .iter_mut()
                    .for_each(|mind| mind.own.is_reassigned = true);
                shard.refresh(slot);
                shard.made.changed_views.push(agent);
            }
            self.desk
                .events
                .extend(Event::of_targeting(stage.now, event));
        }
        result
    }
}
