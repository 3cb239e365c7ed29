//! Who fights whom, and in which role.

use super::{Call, World};
use crate::Result;
use foeman_combat::{EvaluateRoles, Targeting};
use foeman_core::{ActorId, Seconds, Tag};

impl World {
    /// The targets, each agent's target and role, and each target's combatants.
    pub fn targeting(&self) -> &Targeting {
        &self.stage.targeting
    }

    /// Makes an actor a combat target. With `assign_waiting`, agents without a target choose at once.
    pub fn register_target(&mut self, target: ActorId, assign_waiting: bool) -> Result {
        self.note(|| Call::RegisterTarget(target, assign_waiting));
        Ok(self.with_assigner(|assigner| assigner.register(target, assign_waiting))?)
    }

    /// Stops an actor being a target, and says whether it was one. Its combatants choose again.
    pub fn unregister_target(&mut self, target: ActorId) -> bool {
        self.note(|| Call::UnregisterTarget(target));
        self.with_assigner(|assigner| assigner.unregister(target))
    }

    /// Gives an agent a target, whatever its selector would say.
    pub fn assign_target(
        &mut self,
        agent: ActorId,
        target: ActorId,
        roles: EvaluateRoles,
    ) -> Result {
        self.note(|| Call::AssignTarget(agent, target, roles));
        Ok(self.with_assigner(|assigner| assigner.assign(agent, target, roles))?)
    }

    /// Takes an agent's target away.
    pub fn unassign_target(&mut self, agent: ActorId) -> Result {
        self.note(|| Call::UnassignTarget(agent));
        Ok(self.with_assigner(|assigner| assigner.unassign(agent))?)
    }

    /// The one of `candidates` that an agent's selector would choose. Nothing is assigned.
    pub fn select_target_among(
        &mut self,
        agent: ActorId,
        candidates: impl AsRef<[ActorId]>,
    ) -> Option<ActorId> {
        self.note(|| Call::SelectTargetAmong(agent, candidates.as_ref().to_vec()));
        self.with_assigner(|assigner| assigner.select_among(agent, candidates.as_ref()))
    }

    /// Runs one agent's selector again, and gives its target.
    pub fn reselect_target(&mut self, agent: ActorId) -> Result<Option<ActorId>> {
        self.note(|| Call::ReselectTarget(agent));
        Ok(self.with_assigner(|assigner| assigner.reselect(agent))?)
    }

    /// Runs every selector again, but those of agents that ignore redistribution.
    pub fn reselect_targets(&mut self) {
        self.note(Call::ReselectTargets);
        self.with_assigner(|assigner| assigner.reselect_all());
    }

    /// Spreads the agents evenly over the targets, whatever their selectors would say.
    pub fn spread_targets(&mut self) {
        self.note(Call::SpreadTargets);
        self.with_assigner(|assigner| assigner.spread());
    }

    /// Moves one target's combatants to another, and says how many moved.
    pub fn transfer_combatants(
        &mut self,
        from: ActorId,
        to: ActorId,
        roles: EvaluateRoles,
    ) -> Result<usize> {
        self.note(|| Call::TransferCombatants(from, to, roles));
        Ok(self.with_assigner(|assigner| assigner.transfer(from, to, roles))?)
    }

    /// Makes one target that of everyone who may fight it, and says how many have it.
    pub fn assign_all(&mut self, target: ActorId) -> Result<usize> {
        self.note(|| Call::AssignAll(target));
        Ok(self.with_assigner(|assigner| assigner.assign_all(target))?)
    }

    /// Sets how often roles are evaluated, and whether selectors run again first.
    pub fn set_reassignment(&mut self, cycle: Seconds, refresh_targets: bool) {
        self.note(|| Call::SetReassignment(cycle, refresh_targets));
        self.stage.targeting.set_cycle(cycle);
        self.stage.targeting.set_refresh_targets(refresh_targets);
    }

    /// Gives an agent a role, or none. With `lock`, evaluation leaves it alone.
    pub fn force_role(&mut self, agent: ActorId, role: Option<Tag>, lock: bool) -> Result {
        self.note(|| Call::ForceRole(agent, role.clone(), lock));
        Ok(self.with_assigner(|assigner| assigner.force_role(agent, role.as_ref(), lock))?)
    }

    /// Lets evaluation change an agent's role again.
    pub fn unlock_role(&mut self, agent: ActorId) -> Result {
        self.note(|| Call::UnlockRole(agent));
        Ok(self.with_assigner(|assigner| assigner.unlock_role(agent))?)
    }
}
