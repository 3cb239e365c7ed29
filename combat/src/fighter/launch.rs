//! Starting the chosen action, during the settling.

use super::runs::Run;
use super::{Fighter, RunStatus};
use crate::sets::Action;
use crate::tokens::Cooling;
use crate::{Denial, SetKind};
use foeman_core::{AbilityContext, ActorId, EndReason, GameTime, Rank, Seconds};

impl Fighter<'_> {
    /// The place and target of the chosen action, if nothing has got in its way since the choice.
    pub(crate) fn confirm_choice(&mut self) -> Option<(usize, Option<ActorId>)> {
        let chosen = self.state.chosen.as_ref()?;
        let (place, target) = (chosen.place, chosen.target);
        let set = self.state.action_set(self.field.library);
        let action = set.and_then(|set| set.actions.get(place));
        let checked = action.ok_or(Denial::SetChanged).and_then(|action| {
            let checked = self.check_hard_gates(action, &self.action_situation(target)?);
            checked.map_err(|veto| veto.spell_out(&action.entry))
        });
        checked.map_err(|denial| self.drop_choice(denial)).ok()?;
        Some((place, target))
    }

    /// Gives up the chosen action, at no cost. The timer chooses again on the next tick.
    pub(crate) fn drop_choice(&mut self, denial: Denial) {
        let Some(chosen) = self.state.chosen.take() else {
            return;
        };
        self.state.decision.thwarted = Some(denial.clone());
        if !chosen.is_follow_up {
            self.state
                .record_outcome(chosen.handle, RunStatus::NotStarted(denial));
            if self.loadout.poll_interval.is_some() {
                self.state.next_poll = self.field.now + Seconds::from_nanos(1);
            }
        }
    }

    /// Sends the chosen action to the body. Its tokens have been claimed.
    pub(crate) fn launch_choice(&mut self, action: &Action) {
        let Some(chosen) = self.state.chosen.take() else {
            return;
        };
        let running = self.state.actions.running.as_ref();
        let (reason, success) = match running.and_then(|run| run.feints_at) {
            Some(GameTime::ZERO) => (EndReason::Cancelled, true),
            _ => (EndReason::Completed, true),
        };
        let before = self.close_run(SetKind::Actions, &RunStatus::Ended { reason, success });
        if let Some(before) = &before {
            self.body.cancel(before.command, reason);
        }
        let mut context = chosen
            .context
            .as_deref()
            .map_or_else(AbilityContext::default, Clone::clone);
        context.target = chosen.target;
        let (entry, now) = (&action.entry, self.field.now);
        let feint = action
            .feint
            .as_ref()
            .filter(|feint| self.rng.chance(feint.chance));
        context
            .context_tags
            .extend(feint.map(|feint| feint.tag.clone()));
        match self
            .body
            .start_ability(Rank::Action, entry.request(context), now)
        {
            Ok(command) => {
                let run = Run {
                    target: chosen.target,
                    context: chosen.context,
                    recovery: action.recovery,
                    feints_at: feint.map(|feint| now.deadline(feint.after)),
                    follows: before.map(|before| before.recovery_owed()),
                    ..Run::new(entry, chosen.handle, command, now)
                };
                self.begin_run(SetKind::Actions, run);
            }
            Err(refusal) => {
                self.outbox.release_action(self.id, Cooling::Skipped);
                self.state
                    .record_outcome(chosen.handle, RunStatus::NotStarted(Denial::Body(refusal)));
                self.restart_timer();
            }
        }
    }
}
