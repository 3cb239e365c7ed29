use super::measurer::{Measurer, StepFilter};
use super::run::{Run, checked_only};
use super::scratch::at_least;
use super::state::{Cursor, Phase, Stage, Tally};
use crate::compile::Step;
use std::ops::Range;

/// The fewest items worth a call that has a setup cost.
const FEWEST_PER_SETUP: u64 = 256;

impl Run<'_> {
    /// The phase that follows once the steps before `first` are done.
    pub(super) fn next_test(&self, first: usize) -> Phase {
        let (request, stage) = (self.job.request, self.state.shortlist.stage);
        let is_due = |step: &Step| {
            let is_now = stage == Stage::Off || step.can_wait(request) == (stage == Stage::Batches);
            is_now
                && step.pairings(request) > 0
                && (step.can_drop() || checked_only(request).is_none())
        };
        let mut steps = self.plan.steps.iter().enumerate().skip(first);
        match steps.find(|(_, step)| is_due(step)) {
            Some((step, _)) if !self.state.live.is_empty() => Phase::Test(Cursor {
                step,
                ..Cursor::default()
            }),
            _ if stage == Stage::Off => Phase::Pick,
            _ => Phase::Shortlist,
        }
    }

    /// Measures as much of one step as the budget allows, and applies its filter once it is whole.
    pub(super) fn measure(&mut self, cursor: Cursor) -> Option<Phase> {
        let len = self.state.live.len();
        let step = self
            .plan
            .steps
            .get(cursor.step)
            .filter(|_| cursor.row < len);
        let Some(step) = step.filter(|step| cursor.pairing < step.pairings(self.job.request))
        else {
            return Some(self.next_test(cursor.step.saturating_add(1)));
        };
        let all_pairings = step.pairings(self.job.request);
        let spent = self.meter.spent;
        let (pairings, rows) = self.pay_for_passes(step, cursor, all_pairings)?;
        let threads = self.threads_for(self.meter.spent - spent - u64::from(step.test.setup));
        let shares = if threads == 1 || step.test.setup > 0 {
            threads
        } else {
            4 * threads
        };
        let share = rows.len().div_ceil(shares);

        let state = &mut *self.state;
        let measurer = Measurer::new(step, self.inputs, &state.items);
        let lanes = at_least(&mut self.buffers.lanes, threads);
        let ids = state.live[rows.clone()].chunks(share);
        state.values.resize(len, 0.0);
        if all_pairings == 1 {
            let shares = ids.zip(state.values[rows.clone()].chunks_mut(share));
            self.job
                .workers
                .for_each_with(lanes, shares, |lane, (ids, values)| {
                    measurer.once(lane, ids, values)
                });
        } else {
            state.tallies.resize(len, Tally::default());
            let shares = ids.zip(state.tallies[rows.clone()].chunks_mut(share));
            self.job
                .workers
                .for_each_with(lanes, shares, |lane, (ids, tallies)| {
                    measurer.tally(lane, pairings.clone(), ids, tallies);
                });
        }

        Some(if rows.end < len {
            Phase::Test(Cursor {
                row: rows.end,
                ..cursor
            })
        } else if pairings.end < all_pairings {
            Phase::Test(Cursor {
                pairing: pairings.end,
                row: 0,
                ..cursor
            })
        } else {
            self.apply(cursor.step);
            self.next_test(cursor.step + 1)
        })
    }

    /// Pays for whole passes over the live items if it can, and else for part of one.
    fn pay_for_passes(
        &mut self,
        step: &Step,
        cursor: Cursor,
        all_pairings: u64,
    ) -> Option<(Range<u64>, Range<usize>)> {
        let Cursor { pairing, row, .. } = cursor;
        let (each, setup) = (u64::from(step.test.cost), u64::from(step.test.setup));
        let len = self.state.live.len();
        let pass = setup + each * len as u64;
        if row == 0 && pass <= self.meter.allowance() {
            let passes = self
                .meter
                .pay_for_some(all_pairings - pairing, pass, 0, 1)?;
            return Some((pairing..pairing + passes, 0..len));
        }
        let fewest = if setup > 0 { FEWEST_PER_SETUP } else { 1 };
        let rows = self
            .meter
            .pay_for_some((len - row) as u64, each, setup, fewest)?;
        Some((pairing..pairing + 1, row..row + rows as usize))
    }

    /// Stores a finished step's values, and drops the items that fail it.
    fn apply(&mut self, index: usize) {
        let step = &self.plan.steps[index];
        self.report_tested_items(step);
        let state = &mut *self.state;
        let (seen, len) = (state.live.len(), state.items.points.len());
        let filter = StepFilter::new(step, &self.inputs);
        for (value, tally) in state.values.iter_mut().zip(&state.tallies) {
            *value = tally.blended(step.blend());
        }
        if step.score.is_some() || self.job.request.settings.explains_items {
            let column = &mut state.columns[index * len..][..len];
            state
                .live
                .iter()
                .zip(&state.values)
                .for_each(|(&id, &value)| column[id as usize] = value);
        }
        if step.can_drop() && state.tallies.is_empty() {
            keep_where(
                &mut state.live,
                state.values.iter().map(|&value| filter.passes(value)),
            );
        } else if step.can_drop() {
            keep_where(
                &mut state.live,
                state.tallies.iter().map(|tally| filter.survives(tally)),
            );
        }
        state.values.clear();
        state.tallies.clear();
        self.report_test(step, seen);
    }
}

/// Has no branch on the answers, which a processor could not predict.
#[inline]
pub(super) fn keep_where(ids: &mut Vec<u32>, answers: impl Iterator<Item = bool>) {
    let (rows, mut kept) = (&mut ids[..], 0);
    for (row, keep) in (0..rows.len()).zip(answers) {
        rows[kept] = rows[row];
        kept += usize::from(keep);
    }
    ids.truncate(kept);
}
