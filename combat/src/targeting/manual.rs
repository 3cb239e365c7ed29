//! The calls by which a game steers targeting.

use super::{AssignError, Assigner, LossReason, TargetingEvent};
use foeman_core::ActorId;
use foeman_store::stored_enum;

/// When agents that were moved by hand get their roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum EvaluateRoles {
    /// In this call.
    Now,
    /// When something else has the new target's roles evaluated, at the latest in the next cycle.
    Later,
}

stored_enum!(EvaluateRoles as EvaluateRoles { Now, Later });

impl Assigner<'_> {
    /// Makes an actor a target. With `assign_waiting`, agents that had no candidate run their
    /// selectors at once. A target that is registered again keeps its place in the order.
    pub fn register(&mut self, target: ActorId, assign_waiting: bool) -> Result<(), AssignError> {
        let actor = self.world.actors.living(target);
        let team = actor.ok_or(AssignError::NotAlive(target))?.team();
        let present = self.state.roster.in_slot_of(target).map(|pool| pool.target);
        if present != Some(target) {
            if let Some(departed) = present {
                self.retire(departed, LossReason::Despawned);
            }
            self.state.roster.add(target, team);
            self.nearest = Default::default();
            self.events
                .push(TargetingEvent::TargetRegistered { target });
        }
        if assign_waiting {
            self.select_waiting();
        }
        Ok(())
    }

    /// Stops an actor being a target, and says whether it was one. Its combatants choose again.
    pub fn unregister(&mut self, target: ActorId) -> bool {
        self.retire(target, LossReason::Unregistered).is_some()
    }

    fn retire(&mut self, target: ActorId, reason: LossReason) -> Option<()> {
        let pool = self.state.roster.remove(target)?;
        self.lose(target, pool.combatants, reason);
        Some(())
    }

    /// Gives an agent a registered target, even a friend or one that it is not aware of.
    pub fn assign(
        &mut self,
        agent: ActorId,
        target: ActorId,
        roles: EvaluateRoles,
    ) -> Result<(), AssignError> {
        self.require_agent(agent)?;
        self.require_target(target)?;
        if agent == target {
            return Err(AssignError::OwnTarget(agent));
        }
        self.set_target(agent, Some(target));
        if roles == EvaluateRoles::Now {
            self.evaluate_roles(target);
        }
        Ok(())
    }

    /// Leaves an agent with no target, until its selector next runs.
    pub fn unassign(&mut self, agent: ActorId) -> Result<(), AssignError> {
        self.require_agent(agent)?;
        self.set_target(agent, None);
        Ok(())
    }

    /// Whom the agent's selector picks from `list`, whose order stands for that of registration.
    /// Nothing is assigned, and the actors need not be registered.
    pub fn select_among(&mut self, agent: ActorId, list: &[ActorId]) -> Option<ActorId> {
        self.choose(agent, Some(list), false)
    }

    /// Runs one agent's selector, even a boss's, and gives its target.
    pub fn reselect(&mut self, agent: ActorId) -> Result<Option<ActorId>, AssignError> {
        self.require_agent(agent)?;
        self.select(agent);
        self.settle_roles();
        Ok(self.state.target_of(agent))
    }

    /// Runs the selector of every agent that does not ignore redistribution.
    pub fn reselect_all(&mut self) {
        for index in 0..self.state.members.0.len() {
            if let Some(agent) = self.redistributable(index) {
                self.select(agent);
            }
        }
        self.settle_roles();
    }

    /// Evens out the combatants over the targets, whatever the selectors say. An agent moves only
    /// if that makes the counts more even.
    pub fn spread(&mut self) {
        // Each move lowers the sum of the squared counts, so this ends.
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for index in 0..self.state.members.0.len() {
                if let Some(agent) = self.redistributable(index)
                    && let Some(better) = self.selection(agent, None).and_then(|it| it.balanced(1))
                    && self.state.target_of(agent) != Some(better)
                {
                    self.retarget(agent, Some(better));
                    has_moved = true;
                }
            }
        }
        self.settle_roles();
    }

    /// Moves to `to` those of `from`'s combatants for whom it is a candidate, and counts them.
    pub fn transfer(
        &mut self,
        from: ActorId,
        to: ActorId,
        roles: EvaluateRoles,
    ) -> Result<usize, AssignError> {
        self.require_target(from)?;
        let mut agents = self.state.combatants(from).to_vec();
        agents.sort_unstable();
        self.send(agents, to, roles)
    }

    /// Gives `target` to every agent for whom it is a candidate, and counts those that moved.
    pub fn assign_all(&mut self, target: ActorId) -> Result<usize, AssignError> {
        let members = self.state.members.0.iter().flatten();
        let agents = members.map(|member| member.agent).collect();
        self.send(agents, target, EvaluateRoles::Now)
    }

    fn send(
        &mut self,
        agents: Vec<ActorId>,
        target: ActorId,
        roles: EvaluateRoles,
    ) -> Result<usize, AssignError> {
        self.require_target(target)?;
        let mut moved = 0;
        for agent in agents {
            if self.is_candidate(agent, target) && self.set_target(agent, Some(target)) {
                moved += 1;
            }
        }
        if roles == EvaluateRoles::Now {
            self.evaluate_roles(target);
        }
        Ok(moved)
    }

    /// The agent at this index, unless it is a boss that has a target.
    pub(super) fn redistributable(&self, index: usize) -> Option<ActorId> {
        let agent = self.state.members.at(index)?;
        let rules = self.world.agents.rules(agent);
        let is_boss = rules.is_some_and(|rules| rules.ignore_redistribution);
        (!is_boss || self.state.target_of(agent).is_none()).then_some(agent)
    }

    pub(crate) fn require_agent(&self, agent: ActorId) -> Result<(), AssignError> {
        let found = (self.state.members.get(agent)).and(self.world.actors.living(agent));
        found.map(drop).ok_or(AssignError::NotAnAgent(agent))
    }

    fn require_target(&self, target: ActorId) -> Result<(), AssignError> {
        let actor = self.world.actors.living(target);
        actor.ok_or(AssignError::NotAlive(target))?;
        let pool = self.state.roster.get(target);
        pool.map(drop).ok_or(AssignError::NotATarget(target))
    }
}
