//! Checking, selecting and executing reactions.

use super::runs::Run;
use super::selection::check_context;
use super::weigh::{Row, Veto, check_gates, check_tags};
use super::{Cause, Fighter, ReactionChoice, RunHandle};
use crate::sets::{Reaction, ReactionSet};
use crate::{Denial, SetKind, Situation, Step};
use foeman_core::{EndReason, Name, Rank, Stimulus};
use std::mem;

impl<'a> Fighter<'a> {
    /// Whether a reaction passes its gates. Starting it can still fail under `reaction.blocked`, in a
    /// stagger, or while another runs. Nothing changes.
    pub fn can_react<'c>(&self, id: &str, cause: impl Into<Cause<'c>>) -> Result<(), Denial> {
        self.eligible_reaction(id, cause.into()).map(drop)
    }

    /// Starts a reaction that passes its gates. Its category, priority, weight and scorers play no part.
    pub fn react<'c>(
        &mut self,
        id: &str,
        cause: impl Into<Cause<'c>>,
    ) -> Result<RunHandle, Denial> {
        let cause = cause.into();
        self.explain_call(cause, |fighter| {
            let reaction = fighter.eligible_reaction(id, cause)?;
            fighter.execute(reaction, cause, None)
        })
    }

    /// Draws a reaction without starting it.
    pub fn select_reaction<'c>(
        &mut self,
        among: &ReactionChoice,
        cause: impl Into<Cause<'c>>,
    ) -> Result<Name, Denial> {
        let cause = cause.into();
        self.explain_call(cause, |fighter| {
            Ok(fighter.select(among, cause)?.entry.id.clone())
        })
    }

    /// Draws a reaction and starts it.
    pub fn react_among<'c>(
        &mut self,
        among: &ReactionChoice,
        cause: impl Into<Cause<'c>>,
    ) -> Result<RunHandle, Denial> {
        let cause = cause.into();
        self.explain_call(cause, |fighter| {
            fighter.check_free_to_react()?;
            let reaction = fighter.select(among, cause)?;
            fighter.execute(reaction, cause, None)
        })
    }

    pub(super) fn reaction_set(&self) -> Result<&'a ReactionSet, Denial> {
        if !self.is_alive() {
            return Err(Denial::AgentGone);
        }
        let set = self
            .field
            .library
            .reaction_set(self.state.reactions.chain.in_force.as_ref());
        set.ok_or(Denial::NoSet(SetKind::Reactions))
    }

    /// Distances and angles are to the stimulus's source, else to the opponent.
    pub(super) fn reaction_situation<'s>(
        &'s self,
        stimulus: &'s Stimulus,
    ) -> Result<Situation<'s>, Denial> {
        let situation = self.situation_against(stimulus.source.or(self.opponent));
        Ok(situation.ok_or(Denial::AgentGone)?.with_stimulus(stimulus))
    }

    fn check_reaction(&self, reaction: &Reaction, situation: &Situation<'_>) -> Result<(), Veto> {
        self.check_readiness(SetKind::Reactions, &reaction.entry)?;
        check_tags(&reaction.entry, situation)?;
        check_gates(&reaction.entry, situation)
    }

    fn eligible_reaction(&self, id: &str, cause: Cause<'_>) -> Result<&'a Reaction, Denial> {
        let reaction = self.reaction_set()?.find(id);
        let reaction = reaction.ok_or_else(|| Denial::UnknownId(Name::new(id)))?;
        let stimulus = cause.stimulus(&self.field.library.blank_stimulus);
        let checked = self.check_reaction(reaction, &self.reaction_situation(&stimulus)?);
        checked.map_err(|veto| veto.spell_out(&reaction.entry))?;
        Ok(reaction)
    }

    pub(super) fn select(
        &mut self,
        among: &ReactionChoice,
        cause: Cause<'_>,
    ) -> Result<&'a Reaction, Denial> {
        let reactions = &self.reaction_set()?.reactions;
        let stimulus = cause.stimulus(&self.field.library.blank_stimulus);
        let mut tally = mem::take(&mut self.outbox.tally);
        tally.clear();
        let situation = self.reaction_situation(&stimulus)?;
        for (place, reaction) in reactions.iter().enumerate() {
            if let Some(weight) = among.weight_of(reaction) {
                let weight = self.check_reaction(reaction, &situation).map(|()| weight);
                tally.score(place, &reaction.entry, weight, &situation);
            }
        }

        let priority = |row: &Row| reactions[row.place()].priority;
        let scoring = tally.rows.iter().filter(|row| row.weight() > 0.0);
        let highest = scoring.map(priority).max();
        let weight = |row: &Row| {
            if Some(priority(row)) == highest {
                row.weight()
            } else {
                0.0
            }
        };
        let drawn = self.rng.weighted(tally.rows.iter().map(weight));
        let winner = drawn.map(|index| &reactions[tally.rows[index].place()]);

        for considered in tally.spell_out(|place| Some(&reactions[place].entry)) {
            self.note(Step::Considered(considered));
        }
        self.outbox.tally = tally;
        let winner = winner.ok_or(Denial::NothingEligible)?;
        self.note(Step::Selected(winner.entry.id.clone()));
        Ok(winner)
    }

    pub(super) fn check_free_to_react(&self) -> Result<(), Denial> {
        let blocked = &self.field.library.reaction_blocked;
        if self
            .situation()
            .is_some_and(|situation| situation.has_tag(blocked))
        {
            Err(Denial::AgentHas(blocked.clone()))
        } else if self.state.reactions.running.is_some() {
            Err(Denial::Busy)
        } else {
            Ok(())
        }
    }

    /// Starts a reaction that has passed its gates.
    pub(super) fn execute(
        &mut self,
        reaction: &Reaction,
        cause: Cause<'_>,
        rule: Option<&Name>,
    ) -> Result<RunHandle, Denial> {
        let (entry, now) = (&reaction.entry, self.field.now);
        self.check_free_to_react()?;
        self.body
            .can_start(Rank::Reaction, &entry.ability)
            .map_err(Denial::Body)?;
        let mut request = entry.request(cause.context(self.opponent));
        check_context(&request.context)?;
        if reaction.cancel_action {
            self.stop_run(SetKind::Actions, EndReason::Interrupted, false);
        }
        request.alongside = !reaction.cancel_action;
        let mut context = Box::new(request.context.clone());
        context.fill_in(self.id, self.field.actors);
        let command = self
            .body
            .start_ability(Rank::Reaction, request, now)
            .map_err(Denial::Body)?;
        if !reaction.blocks_actions {
            self.body.let_others_run(command);
        }

        let handle = self.state.new_handle();
        let run = Run {
            target: context.target,
            context: Some(context),
            wait_for_end: reaction.wait_for_end,
            rule: rule.cloned(),
            ..Run::new(entry, handle, command, now)
        };
        self.begin_run(SetKind::Reactions, run);
        self.note(Step::Started(entry.id.clone()));
        Ok(handle)
    }
}
