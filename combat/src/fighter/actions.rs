//! Choosing an action.

use super::selection::check_context;
use super::weigh::{Row, Tally, Veto, check_gates, check_tags};
use super::{Fighter, RunHandle};
use crate::sets::{Action, ActionSet, Choice, SetRef};
use crate::{CombatEvent, Decision, Denial, SetKind, SetLibrary, Situation};
use foeman_core::{AbilityContext, ActorId, GameTime, Name, Rank};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::mem;

/// An action between its choice and the settling.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Chosen {
    pub handle: RunHandle,
    pub place: usize,
    pub target: Option<ActorId>,
    pub context: Option<Box<AbilityContext>>,
    pub is_follow_up: bool,
}

stored_struct!(Chosen as ChosenAction { handle, place, target, context, is_follow_up });

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct LastDecision {
    pub time: GameTime,
    set: Option<SetRef>,
    target: Option<ActorId>,
    tally: Tally,
    chosen: Option<usize>,
    pub thwarted: Option<Denial>,
}

stored_struct!(LastDecision as LastDecision { time, set, target, tally, chosen, thwarted });

impl LastDecision {
    pub fn spell_out(&self, library: &SetLibrary) -> Option<Decision> {
        let set = library.action_set(self.set.as_ref())?;
        let entry_at = |place: usize| set.actions.get(place).map(|action| &action.entry);
        Some(Decision {
            time: self.time,
            set: self.set.as_ref()?.name.clone(),
            target: self.target,
            considered: self.tally.spell_out(entry_at).collect(),
            chosen: self.chosen.and_then(entry_at).map(|entry| entry.id.clone()),
            thwarted: self.thwarted.clone(),
        })
    }
}

impl<'a> Fighter<'a> {
    /// Chooses among the automatic actions of the set in force. The choice starts at the next settling.
    pub fn request_best_action(&mut self) -> Result<RunHandle, Denial> {
        let set = self.free_action_set()?;
        let automatic = |place: &usize| set.actions[*place].automatic;
        let places = (0..set.actions.len()).filter(automatic);
        let place = self.weigh_actions(set, places, self.opponent);
        Ok(self.choose(place.ok_or(Denial::NothingEligible)?, self.opponent, None))
    }

    /// Asks for one action, which must pass its gates; its weight and scorers play no part. The
    /// context's target, if it has one, replaces the opponent for this action.
    pub fn request_action(
        &mut self,
        id: &str,
        context: Option<AbilityContext>,
    ) -> Result<RunHandle, Denial> {
        let set = self.free_action_set()?;
        let (place, action) = set
            .find(id)
            .ok_or_else(|| Denial::UnknownId(Name::new(id)))?;
        context.as_ref().map_or(Ok(()), check_context)?;
        let target = context
            .as_ref()
            .and_then(|context| context.target)
            .or(self.opponent);
        let checked = self.check_action(action, &self.action_situation(target)?);
        let tally = &mut self.state.decision.tally;
        tally.clear();
        tally.note(place, checked.map(|()| action.entry.weight));
        self.record_decision(target, checked.ok().map(|()| place));
        checked.map_err(|veto| veto.spell_out(&action.entry))?;
        Ok(self.choose(place, target, context.map(Box::new)))
    }

    /// Whether an action passes its gates against `target`, else the opponent. Another action may
    /// still be running. Nothing changes.
    pub fn can_act(&self, id: &str, target: Option<ActorId>) -> Result<(), Denial> {
        let set = self.state.action_set(self.field.library);
        let found = set.ok_or(Denial::NoSet(SetKind::Actions))?.find(id);
        let (_, action) = found.ok_or_else(|| Denial::UnknownId(Name::new(id)))?;
        let checked = self.check_action(action, &self.action_situation(target.or(self.opponent))?);
        checked.map_err(|veto| veto.spell_out(&action.entry))
    }

    pub(super) fn poll(&mut self) {
        let (now, due) = (self.field.now, self.state.next_poll);
        if now < due {
            return;
        }
        let set = self.state.action_set(self.field.library);
        let timer = self
            .loadout
            .poll_interval
            .zip(set)
            .filter(|_| !self.is_acting());
        // Whatever ends or drops an action starts the timer again.
        (self.state.next_poll, self.state.refused_by) = (GameTime::NEVER, None);
        let Some((interval, set)) = timer.filter(|_| self.request_best_action().is_err()) else {
            return;
        };
        let wants_tokens = |row: &Row| {
            row.score
                .is_err_and(|veto| veto.is_for_tokens(&set.actions[row.place()].entry))
        };
        self.state.next_poll = if self.state.decision.tally.rows.iter().any(wants_tokens) {
            self.state.refused_by = self.opponent;
            // With fixed phases, the same agents would be first at every freed slot.
            now + interval.scaled(self.rng.range(0.5, 1.5))
        } else if now < due + interval {
            due + interval
        } else {
            now + interval
        };
    }

    /// Sets the next poll a random part of the interval ahead, which staggers agents.
    pub(super) fn restart_timer(&mut self) {
        let has_set = self.state.actions.chain.in_force.is_some();
        self.state.next_poll = match self.loadout.poll_interval.filter(|_| has_set) {
            Some(interval) => self.field.now + interval.scaled(self.rng.unit()),
            None => GameTime::NEVER,
        };
    }

    fn is_acting(&self) -> bool {
        self.state.actions.running.is_some() || self.state.chosen.is_some()
    }

    fn free_action_set(&mut self) -> Result<&'a ActionSet, Denial> {
        self.catch_up();
        if !self.is_alive() {
            return Err(Denial::AgentGone);
        }
        let set = self.state.action_set(self.field.library);
        let set = set.ok_or(Denial::NoSet(SetKind::Actions))?;
        if self.is_acting() {
            Err(Denial::Busy)
        } else {
            Ok(set)
        }
    }

    pub(super) fn action_situation(
        &self,
        target: Option<ActorId>,
    ) -> Result<Situation<'_>, Denial> {
        if target.is_some_and(|id| self.field.actors.living(id).is_none()) {
            return Err(Denial::TargetGone);
        }
        let situation = self.situation_against(target);
        situation
            .filter(|situation| situation.agent().is_alive())
            .ok_or(Denial::AgentGone)
    }

    /// Everything but the listed gates: what can change between a choice and its start.
    pub(super) fn check_hard_gates(
        &self,
        action: &Action,
        situation: &Situation<'_>,
    ) -> Result<(), Veto> {
        self.check_readiness(SetKind::Actions, &action.entry)?;
        if action.offensive && self.field.now < self.state.recovered_at {
            return Err(Veto::Recovery);
        }
        if situation.has_tag(&self.field.library.action_blocked) {
            return Err(Veto::ActionBlocked);
        }
        self.body
            .can_start(Rank::Action, &action.entry.ability)
            .map_err(Veto::Body)?;
        check_tags(&action.entry, situation)
    }

    fn check_action(&self, action: &Action, situation: &Situation<'_>) -> Result<(), Veto> {
        self.check_hard_gates(action, situation)?;
        check_gates(&action.entry, situation)
    }

    /// Weighs the actions at `places`, records the decision, and gives the winner's place.
    pub(super) fn weigh_actions(
        &mut self,
        set: &ActionSet,
        places: impl Iterator<Item = usize>,
        target: Option<ActorId>,
    ) -> Option<usize> {
        let mut tally = mem::take(&mut self.state.decision.tally);
        tally.clear();
        if let Ok(situation) = self.action_situation(target) {
            for place in places {
                let action = &set.actions[place];
                let weight = self
                    .check_action(action, &situation)
                    .map(|()| action.entry.weight);
                tally.score(place, &action.entry, weight, &situation);
            }
        }
        let scoring = tally.rows.iter().filter(|row| row.weight() > 0.0);
        let winner = match set.choice {
            Choice::Best => scoring.reduce(|best, row| {
                if row.weight() > best.weight() {
                    row
                } else {
                    best
                }
            }),
            Choice::Weighted => {
                let drawn = self.rng.weighted(tally.rows.iter().map(Row::weight));
                drawn.map(|index| &tally.rows[index])
            }
        };
        let winner = winner.map(Row::place);
        self.state.decision.tally = tally;
        self.record_decision(target, winner);
        winner
    }

    fn record_decision(&mut self, target: Option<ActorId>, chosen: Option<usize>) {
        let (decision, in_force) = (&mut self.state.decision, &self.state.actions.chain.in_force);
        // Cloning a name writes to memory that all threads share, so it is avoided.
        if decision.set.as_ref().map(|set| &set.name) != in_force.as_ref().map(|set| &set.name) {
            decision.set.clone_from(in_force);
        }
        (decision.time, decision.target) = (self.field.now, target);
        (decision.chosen, decision.thwarted) = (chosen, None);
        if self.is_logging()
            && let Some(decision) = self.state.last_decision(self.field.library)
        {
            let (agent, decision) = (self.id, Box::new(decision));
            self.raise(CombatEvent::Decided { agent, decision });
        }
    }

    fn choose(
        &mut self,
        place: usize,
        target: Option<ActorId>,
        context: Option<Box<AbilityContext>>,
    ) -> RunHandle {
        let handle = self.state.new_handle();
        self.state.chosen = Some(Chosen {
            handle,
            place,
            target,
            context,
            is_follow_up: false,
        });
        self.outbox.request_action(self.id);
        handle
    }
}
