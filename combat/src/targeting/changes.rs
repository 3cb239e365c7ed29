//! Acting on what [`Targeting`](super::Targeting) was told.

use super::state::Member;
use super::{Assigner, LossReason};
use foeman_core::{ActorId, Attitude};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};
use std::mem;

/// A change in who there is, which must be absorbed before anything is assigned.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Change {
    Added(ActorId),
    Removed(ActorId),
    Actor(ActorId),
    Rules,
}

stored_enum!(Change as TargetingChange { Added(actor), Removed(actor), Actor(actor), Rules });

/// A reason that one agent may have to run its selector in the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Cue {
    Arrived,
    Aware,
    Faded(ActorId),
    Threat,
    Taunt {
        ended: Option<ActorId>,
    },
    /// Its team or its rules changed, so it may have candidates now.
    Changed,
}

stored_enum!(Cue as TargetingCue {
    Arrived, Aware, Faded(actor), Threat, Taunt { ended }, Changed,
});

impl Assigner<'_> {
    /// Takes out all who are gone before any selector runs, so that nobody picks one of them.
    pub(super) fn apply_pending_changes(&mut self) {
        let mut changes = mem::take(&mut self.state.changes);
        let (mut gone, mut turned) = (Vec::new(), Vec::new());
        for change in changes.drain(..) {
            match change {
                Change::Added(agent) => self.add_member(agent),
                Change::Removed(agent) => self.remove_member(agent),
                Change::Rules => self.adopt_rules(),
                Change::Actor(id) => match self.world.actors.get(id) {
                    Some(actor) if actor.is_alive() => turned.push((id, actor.team())),
                    left => {
                        self.remove_member(id);
                        let reason = left.map_or(LossReason::Despawned, |_| LossReason::Died);
                        gone.extend(self.state.roster.remove(id).map(|pool| (pool, reason)));
                    }
                },
            }
        }
        self.state.changes = changes;

        let mut estranged = Vec::new();
        let mut has_new_candidates = false;
        for (id, team) in turned {
            if self.state.roster.set_team(id, team) {
                has_new_candidates = true;
                estranged.extend(self.state.combatants(id).iter().map(|agent| (id, *agent)));
            }
            if let Some(member) = self.state.members.get_mut(id)
                && mem::replace(&mut member.team, team) != team
            {
                estranged.extend(member.target.map(|target| (target, id)));
                self.state.cues.push((id, Cue::Changed));
            }
        }
        for (pool, reason) in gone {
            self.lose(pool.target, pool.combatants, reason);
        }
        self.unpair_teammates(estranged);
        if has_new_candidates {
            self.select_waiting();
        }
    }

    /// Ends each pairing of a target and an agent that are now on one team.
    fn unpair_teammates(&mut self, mut pairs: Vec<(ActorId, ActorId)>) {
        let actors = self.world.actors;
        pairs.retain(|(target, agent)| {
            let both = actors.get(*target).zip(actors.get(*agent));
            both.is_some_and(|(target, agent)| agent.attitude(target) == Attitude::Friendly)
        });
        pairs.sort_unstable();
        pairs.dedup();
        for group in pairs.chunk_by(|a, b| a.0 == b.0) {
            let agents = group.iter().map(|(_, agent)| *agent).collect();
            self.lose(group[0].0, agents, LossReason::TurnedFriendly);
        }
    }

    fn add_member(&mut self, agent: ActorId) {
        let Some(actor) = self.world.actors.living(agent) else {
            return;
        };
        match self.state.members.at(agent.index()) {
            Some(present) if present == agent => return,
            Some(departed) => self.remove_member(departed),
            None => {}
        }
        let members = &mut self.state.members.0;
        if members.len() <= agent.index() {
            members.resize(agent.index() + 1, None);
        }
        members[agent.index()] = Some(Member {
            agent,
            team: actor.team(),
            target: None,
            place: 0,
            is_new: true,
            seat: Default::default(),
        });
        self.state.cues.push((agent, Cue::Arrived));
    }

    fn remove_member(&mut self, agent: ActorId) {
        if self.state.members.get(agent).is_some() {
            self.set_target(agent, None);
            self.state.members.0[agent.index()] = None;
        }
    }

    fn adopt_rules(&mut self) {
        for index in 0..self.state.members.0.len() {
            let Some(agent) = self.state.members.at(index) else {
                continue;
            };
            match self.state.target_of(agent) {
                Some(target) => {
                    self.mark_roles_dirty(target);
                    self.state.cues.push((agent, Cue::Faded(target)));
                }
                None => self.state.cues.push((agent, Cue::Changed)),
            }
        }
    }

    /// Runs each cued agent's selector once, in order of id, whatever order the cues came in.
    pub(super) fn run_pending_selectors(&mut self) {
        let mut cues = mem::take(&mut self.state.cues);
        cues.sort_unstable();
        for own in cues.chunk_by(|a, b| a.0 == b.0) {
            let agent = own[0].0;
            if let Some(target) = self.state.target_of(agent)
                && own.contains(&(agent, Cue::Faded(target)))
                && !(self.selection(agent, None)).is_none_or(|it| it.passes_awareness(target))
            {
                self.lose(target, vec![agent], LossReason::AwarenessFaded);
            } else if own.iter().any(|(_, cue)| self.should_reselect(agent, *cue)) {
                self.select(agent);
            }
        }
        cues.clear();
        self.state.cues = cues;
    }

    fn should_reselect(&mut self, agent: ActorId, cue: Cue) -> bool {
        let Some(&Member { target, is_new, .. }) = self.state.members.get(agent) else {
            return false;
        };
        let follows_threat = self.world.selector(agent).follows_threat();
        match cue {
            Cue::Arrived => is_new,
            Cue::Changed => target.is_none(),
            Cue::Faded(_) => false,
            Cue::Threat => follows_threat,
            Cue::Aware if !self.world.is_aware_only(agent) => false,
            // Noticing someone else changes nothing, unless it is whom the agent was told to fight.
            Cue::Aware => target.is_none() || self.is_drawn_away(agent, follows_threat),
            Cue::Taunt { ended } => {
                follows_threat
                    || (ended.is_some() && ended == target)
                    || self.is_drawn_away(agent, false)
            }
        }
    }

    /// Whether the agent's taunter, or else its threat target, is a candidate that it does not fight.
    fn is_drawn_away(&mut self, agent: ActorId, by_threat: bool) -> bool {
        let perception = self.world.agents.perception(agent);
        let threat_target = perception.and_then(|known| known.threat_target());
        let taunter = perception.and_then(|known| known.taunter());
        let draw = taunter.or(threat_target.filter(|_| by_threat));
        draw != self.state.target_of(agent) && draw.is_some_and(|it| self.is_candidate(agent, it))
    }
}
