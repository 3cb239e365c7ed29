use super::changes::{Change, Cue};
use super::cycle::Cycle;
use super::roster::Roster;
use super::{AssignContext, Assigner, TargetingEvent, TargetingSettings};
use crate::roles::{RoleScratch, Seat};
use foeman_core::{ActorId, Rng, Seconds, Tag, Team};
use foeman_perception::{AwarenessLevel, PerceptionEvent};
use foeman_store::{form, stored_newtype, stored_struct};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// One agent's part in the fight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub agent: ActorId,
    pub team: Team,
    pub target: Option<ActorId>,
    /// Its place among its target's combatants.
    pub place: u32,
    /// Whether neither its selector nor the game has yet said whom it fights.
    pub is_new: bool,
    pub seat: Seat,
}

stored_struct!(Member as Combatant { agent, team, target, place, is_new, seat });

/// The agents, by [`ActorId::index`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Members(pub Vec<Option<Member>>);

stored_newtype!(Members as Vec<Option<form::Combatant>>);

impl Members {
    #[inline]
    pub fn get(&self, agent: ActorId) -> Option<&Member> {
        let member = self.0.get(agent.index())?.as_ref();
        member.filter(|member| member.agent == agent)
    }

    #[inline]
    pub fn get_mut(&mut self, agent: ActorId) -> Option<&mut Member> {
        let member = self.0.get_mut(agent.index())?.as_mut();
        member.filter(|member| member.agent == agent)
    }

    pub fn at(&self, index: usize) -> Option<ActorId> {
        Some(self.0.get(index)?.as_ref()?.agent)
    }
}

/// Who fights whom in one world, and in which role.
///
/// Tell it what changed as that happens, which only takes a note. [`Targeting::assign`] then acts
/// on the notes, so a tick in which nothing changed costs nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Targeting {
    pub(crate) roster: Roster,
    pub(crate) members: Members,
    /// Agents with no target whom a new target might suit.
    pub(super) waiting: BTreeSet<ActorId>,
    pub(super) changes: Vec<Change>,
    pub(super) cues: Vec<(ActorId, Cue)>,
    /// Targets whose pool `is_unsettled`.
    pub(crate) unsettled: Vec<ActorId>,
    pub(super) cycle: Cycle,
    pub(super) rng: Rng,
    #[serde(skip)]
    pub(crate) role_scratch: RoleScratch,
}

stored_struct!(Targeting as Targeting {
    roster, members, waiting, changes, cues, unsettled, cycle, rng,
} except { role_scratch });

impl Targeting {
    /// A world with no targets and no agents, whose draws come from `rng`.
    pub fn new(rng: Rng) -> Self {
        Self {
            roster: Roster::default(),
            members: Members::default(),
            waiting: BTreeSet::new(),
            changes: Vec::new(),
            cues: Vec::new(),
            unsettled: Vec::new(),
            cycle: Cycle::default(),
            rng,
            role_scratch: RoleScratch::default(),
        }
    }

    /// Takes the cycle and `refresh_targets` from `settings`.
    pub fn configure(&mut self, settings: &TargetingSettings) {
        self.set_cycle(settings.cycle);
        self.set_refresh_targets(settings.refresh_targets);
    }

    /// Sets the time between cycles, counted from the last one. [`Seconds::FOREVER`] stops them.
    pub fn set_cycle(&mut self, interval: Seconds) {
        self.cycle.interval = interval;
    }

    /// Sets whether each cycle runs the selectors before it evaluates roles.
    pub fn set_refresh_targets(&mut self, refresh: bool) {
        self.cycle.refreshes_targets = refresh;
    }

    /// The time between cycles.
    pub fn cycle(&self) -> Seconds {
        self.cycle.interval
    }

    /// Whether each cycle runs the selectors.
    pub fn refreshes_targets(&self) -> bool {
        self.cycle.refreshes_targets
    }

    /// Notes a new agent. Its selector runs in the next tick, unless it is given a target first.
    pub fn add_agent(&mut self, agent: ActorId) {
        self.changes.push(Change::Added(agent));
    }

    /// Notes that an agent no longer takes part. It stays a target, if it is one.
    pub fn remove_agent(&mut self, agent: ActorId) {
        self.changes.push(Change::Removed(agent));
    }

    /// Notes that an actor has died, despawned or changed team. The dead stop being agents and
    /// targets, so one that is revived must be added and registered again.
    pub fn actor_changed(&mut self, actor: ActorId) {
        self.changes.push(Change::Actor(actor));
    }

    /// Notes that archetypes or role sets were reloaded. Everyone keeps its target and, if that
    /// still exists and has room, its role.
    pub fn rules_changed(&mut self) {
        self.changes.push(Change::Rules);
    }

    /// Notes one of an agent's perception events. Pass them all: most are ignored.
    #[inline]
    pub fn perceived(&mut self, agent: ActorId, event: &PerceptionEvent) {
        let cue = match *event {
            PerceptionEvent::AwarenessChanged {
                source, old, new, ..
            } => match (old, new) {
                (_, AwarenessLevel::Aware) => Cue::Aware,
                (AwarenessLevel::Aware, _) => Cue::Faded(source),
                _ => return,
            },
            PerceptionEvent::ThreatTargetChanged { .. } => Cue::Threat,
            PerceptionEvent::TaunterChanged { old, .. } => Cue::Taunt { ended: old },
            _ => return,
        };
        self.cues.push((agent, cue));
    }

    /// Acts on the deaths, arrivals and changes of team that were noted, and gives the handle that
    /// runs a tick or a manual call. Events are appended to `events`.
    pub fn assign<'a>(
        &'a mut self,
        context: AssignContext<'a>,
        events: &'a mut Vec<TargetingEvent>,
    ) -> Assigner<'a> {
        let mut assigner = Assigner {
            state: self,
            world: context,
            events,
            nearest: Default::default(),
        };
        assigner.apply_pending_changes();
        assigner
    }

    /// Every target, in order of registration.
    pub fn targets(&self) -> impl ExactSizeIterator<Item = ActorId> {
        self.roster.in_order().iter().map(|(_, target)| *target)
    }

    /// The target that was registered earliest.
    pub fn first_target(&self) -> Option<ActorId> {
        self.targets().next()
    }

    /// Whether the actor is a registered target.
    pub fn is_target(&self, actor: ActorId) -> bool {
        self.roster.get(actor).is_some()
    }

    /// Whom the agent is assigned to.
    #[inline]
    pub fn target_of(&self, agent: ActorId) -> Option<ActorId> {
        self.members.get(agent)?.target
    }

    /// The agents assigned to a target, in an order that is reproducible and means nothing.
    pub fn combatants(&self, target: ActorId) -> &[ActorId] {
        self.roster.get(target).map_or(&[], |pool| &pool.combatants)
    }

    /// The agent's role.
    #[inline]
    pub fn role_of(&self, agent: ActorId) -> Option<&Tag> {
        self.members.get(agent)?.seat.role.as_ref()
    }

    /// Whether evaluation leaves the agent's role alone.
    pub fn is_role_locked(&self, agent: ActorId) -> bool {
        let member = self.members.get(agent);
        member.is_some_and(|member| member.seat.is_locked)
    }

    /// How many of a target's combatants hold `role` or a role below it.
    pub fn role_count(&self, target: ActorId, role: &Tag) -> usize {
        let holders = self.roster.get(target).map_or(&[][..], |it| &it.holders);
        let matching = holders.iter().filter(|(held, _)| held.matches(role));
        matching.map(|(_, count)| *count as usize).sum()
    }
}
