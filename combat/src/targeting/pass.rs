use super::nearest::Nearest;
use super::selection::Among;
use super::{AssignContext, LossReason, Selection, Targeting, TargetingEvent};
use foeman_core::ActorId;

/// [`Targeting`] with the world that it needs in order to change anything.
pub struct Assigner<'a> {
    pub(crate) state: &'a mut Targeting,
    pub(crate) world: AssignContext<'a>,
    pub(crate) events: &'a mut Vec<TargetingEvent>,
    pub(super) nearest: Nearest,
}

impl Assigner<'_> {
    /// The assign phase of one tick: selectors that are due, the cycle, then roles.
    pub fn tick(&mut self) {
        self.run_pending_selectors();
        self.run_cycle();
        self.settle_roles();
    }

    /// What the agent's selector would be given, unless it is dead or gone.
    pub(super) fn selection<'s>(
        &'s mut self,
        agent: ActorId,
        list: Option<&'s [ActorId]>,
    ) -> Option<Selection<'s>> {
        let is_aware_only = self.world.is_aware_only(agent);
        Some(Selection {
            agent: (agent, self.world.actors.living(agent)?),
            actors: self.world.actors,
            perception: self.world.agents.perception(agent),
            is_aware_only,
            among: match list {
                Some(list) => Among::List(list),
                None if is_aware_only => Among::Known,
                None => Among::Roster,
            },
            current: self.state.target_of(agent),
            follows_loss: false,
            roster: &self.state.roster,
            nearest: &mut self.nearest,
            rng: &mut self.state.rng,
        })
    }

    /// The selector's answer. A taunt that is in force comes before it.
    pub(super) fn choose(
        &mut self,
        agent: ActorId,
        list: Option<&[ActorId]>,
        follows_loss: bool,
    ) -> Option<ActorId> {
        let selector = self.world.selector(agent);
        let mut selection = self.selection(agent, list)?;
        selection.follows_loss = follows_loss;
        selection.first()?;
        let taunter = selection.perception.and_then(|known| known.taunter());
        let taunter = taunter.filter(|taunter| selection.is_candidate(*taunter));
        let chosen = taunter.or_else(|| selector.select(&mut selection));
        chosen.filter(|chosen| selection.is_candidate(*chosen))
    }

    pub(super) fn is_candidate(&mut self, agent: ActorId, target: ActorId) -> bool {
        let selection = self.selection(agent, None);
        selection.is_some_and(|selection| selection.is_candidate(target))
    }

    /// Runs the agent's selector and applies the answer.
    pub(super) fn select(&mut self, agent: ActorId) {
        let chosen = self.choose(agent, None, false);
        self.retarget(agent, chosen);
    }

    pub(super) fn select_waiting(&mut self) {
        for agent in std::mem::take(&mut self.state.waiting) {
            self.select(agent);
        }
    }

    /// An automatic change of target: the agent gets a role in the next tick, or else waits.
    pub(super) fn retarget(&mut self, agent: ActorId, new: Option<ActorId>) {
        let changed = self.set_target(agent, new);
        self.follow_up(agent, new, changed);
    }

    fn follow_up(&mut self, agent: ActorId, target: Option<ActorId>, changed: bool) {
        // A crowd that has noticed nobody is not asked again each time a target is registered.
        let is_oblivious = || {
            let perception = self.world.agents.perception(agent);
            self.world.is_aware_only(agent)
                && perception.is_none_or(|known| known.aware_of().next().is_none())
        };
        match target {
            Some(target) if changed && self.role_set(agent).is_some() => {
                self.mark_roles_dirty(target)
            }
            None if self.state.members.get(agent).is_some() && !is_oblivious() => {
                self.state.waiting.insert(agent);
            }
            _ => {}
        }
    }

    /// Moves the agent, raising the events, and says whether that was a change.
    pub(super) fn set_target(&mut self, agent: ActorId, new: Option<ActorId>) -> bool {
        self.state.waiting.remove(&agent);
        let Some(member) = self.state.members.get_mut(agent) else {
            return false;
        };
        member.is_new = false;
        let old = member.target;
        if old != new {
            self.leave_target(agent);
            self.join(agent, old, new);
        }
        old != new
    }

    fn leave_target(&mut self, agent: ActorId) -> Option<()> {
        self.vacate_role(agent);
        let member = self.state.members.get_mut(agent)?;
        let (target, place) = (member.target.take()?, member.place);
        let moved = self.state.roster.edit_combatants(target, |combatants| {
            combatants.get(place as usize)?;
            combatants.swap_remove(place as usize);
            combatants.get(place as usize).copied()
        });
        self.state.members.get_mut(moved??)?.place = place;
        Some(())
    }

    fn join(&mut self, agent: ActorId, old: Option<ActorId>, new: Option<ActorId>) {
        if let Some((member, target)) = self.state.members.get_mut(agent).zip(new) {
            self.state.roster.edit_combatants(target, |combatants| {
                (member.target, member.place) = (new, combatants.len() as u32);
                combatants.push(agent);
            });
        }
        let event = TargetingEvent::TargetChanged { agent, old, new };
        self.events.push(event);
    }

    /// Takes `target` from those of `agents` that have it, and finds them others.
    pub(super) fn lose(&mut self, target: ActorId, mut agents: Vec<ActorId>, reason: LossReason) {
        agents.retain(|agent| self.state.target_of(*agent) == Some(target));
        agents.sort_unstable();
        for &agent in &agents {
            self.leave_target(agent);
        }
        if !agents.is_empty() && reason != LossReason::AwarenessFaded {
            self.events.push(TargetingEvent::Orphaned {
                target,
                agents: agents.clone(),
                reason,
            });
        }
        let lost = agents.iter().map(|&agent| TargetingEvent::TargetLost {
            agent,
            target,
            reason,
        });
        self.events.extend(lost);
        for agent in agents {
            let new = self.choose(agent, None, true);
            self.join(agent, Some(target), new);
            self.follow_up(agent, new, true);
        }
    }
}
