//! Keeping the record of how stimuli and calls to react were dealt with.

use super::state::MAX_STIMULI;
use super::{Cause, Fighter};
use crate::{CombatEvent, Denial, Explanation, Step};

/// How many explanations are kept from earlier ticks.
const KEPT: usize = 8;

impl Fighter<'_> {
    pub(super) fn note(&mut self, step: Step) {
        if let Some(newest) = self
            .state
            .explanations
            .back_mut()
            .filter(|_| self.explaining)
        {
            newest.steps.push(step);
        }
    }

    /// Runs a public call, and notes why it failed.
    pub(super) fn explain_call<T>(
        &mut self,
        cause: Cause<'_>,
        call: impl FnOnce(&mut Self) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        self.catch_up();
        self.explain(cause, |fighter| {
            call(fighter).inspect_err(|denial| fighter.note(Step::Denied(denial.clone())))
        })
    }

    /// Runs `work` under a new explanation. What a hook calls joins its stimulus's explanation.
    pub(super) fn explain<T>(&mut self, cause: Cause<'_>, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.explaining {
            return work(self);
        }
        let (time, kept) = (self.field.now, &mut self.state.explanations);
        let mut steps = Vec::new();
        while kept.len() >= KEPT && (kept[0].time != time || kept.len() >= 2 * MAX_STIMULI) {
            steps = kept.pop_front().map_or(steps, |oldest| oldest.steps);
        }
        steps.clear();
        let (stimulus, source) = (cause.tag().cloned(), cause.source());
        kept.push_back(Explanation {
            time,
            stimulus,
            source,
            steps,
        });

        self.explaining = true;
        let result = work(self);
        self.explaining = false;
        if let Some(newest) = self.state.explanations.back().filter(|_| self.is_logging()) {
            let (agent, explanation) = (self.id, Box::new(newest.clone()));
            self.raise(CombatEvent::Explained { agent, explanation });
        }
        result
    }
}
