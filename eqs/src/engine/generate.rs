use super::run::{Halt, Run, checked_only};
use super::scratch::at_least;
use super::state::{Phase, Stage};
use crate::compile::Plan;
use crate::{Generation, Inputs, MAX_ITEMS, Member, QueryError};
use foeman_core::Rng;

const MAX_PAIRS: u64 = 1_000_000_000;
const MAX_READINGS: u64 = 2_000_000;

/// How many items an option will make, and the work of making them.
pub(super) fn estimate_generation(plan: &Plan, inputs: &Inputs) -> (f64, f64) {
    if checked_only(inputs.request).is_some() {
        return (1.0, 1.0);
    }
    plan.generators
        .iter()
        .fold((0.0, 0.0), |(items, work), generator| {
            let size = (generator.size)(inputs) * inputs.members(generator.around).len() as f64;
            (items + size, work + size * f64::from(generator.cost))
        })
}

impl Run<'_> {
    pub(super) fn generate(&mut self) -> Result<Phase, Halt> {
        let request = self.job.request;
        let (size, work) = estimate_generation(self.plan, &self.inputs);
        if size > MAX_ITEMS as f64 {
            return Err(Halt::Failed(QueryError::TooManyItems(size)));
        }
        self.meter.pay(work as u64).ok_or(Halt::OutOfBudget)?;
        if checked_only(request).is_none() {
            self.call_generators();
        }
        let state = &mut *self.state;
        let incumbent = request.settings.incumbent.map(|incumbent| incumbent.item);
        if let Some(item) = incumbent.filter(|item| item.option as usize == state.option) {
            state.incumbent = Some(state.items.points.len() as u32);
            state.items.push(Member {
                actor: item.actor,
                facing: item.facing,
                ..Member::at(item.position)
            });
        }
        let len = state.items.points.len();
        if state.items.is_overfull() {
            return Err(Halt::Failed(QueryError::TooManyItems(
                len as f64 + state.items.excess as f64,
            )));
        }
        let mut steps = self.plan.steps.iter();
        if let Some(step) =
            steps.find(|step| step.pairings(request).saturating_mul(len as u64) > MAX_PAIRS)
        {
            return Err(Halt::Failed(QueryError::TooManyPairs(step.name.clone())));
        }
        let readings = (len * self.plan.steps.len()) as u64;
        if request.settings.explains_items && readings > MAX_READINGS {
            return Err(Halt::Failed(QueryError::TooMuchToExplain(readings)));
        }
        state.columns.resize(len * self.plan.steps.len(), f32::NAN);
        let can_wait = self.plan.steps.iter().any(|step| step.can_wait(request));
        if can_wait && !request.settings.explains_items && self.batch_len(0) < len / 2 {
            self.state.shortlist.stage = Stage::Before;
        }
        self.report_option();
        Ok(Phase::Project { next: 0 })
    }

    fn call_generators(&mut self) {
        let (inputs, items) = (self.inputs, &mut self.state.items);
        let workspace = &mut at_least(&mut self.buffers.lanes, 1)[0].workspace;
        let draws = Rng::new(inputs.request.settings.seed).keyed(self.state.option as u64);
        for (generator, index) in self.plan.generators.iter().zip(0..) {
            for (centre, member) in inputs.members(generator.around).iter().zip(0..) {
                let seed = draws.keyed(index).keyed(member).next_u64();
                let generation = Generation {
                    inputs,
                    around: generator.around,
                    centre,
                    seed,
                };
                let first = items.points.len();
                (generator.generate)(&generation, workspace, items);
                if items.is_overfull() {
                    return;
                }
                if self.plan.follows_ground && !generator.has_heights {
                    items.adjust_loose(first, |points| {
                        let (navigation, scratch) = (inputs.navigation(), &mut workspace.space);
                        navigation.follow_ground(centre.position, points, inputs.filter(), scratch)
                    });
                }
            }
        }
    }
}
