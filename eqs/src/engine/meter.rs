use super::generate::estimate_generation;
use crate::compile::Plan;
use crate::{Environment, Inputs, Query, Request};

/// Work units for each item of the stages that every query has.
pub(super) const PROJECT_COST: u64 = 10;
pub(super) const RANK_COST: u64 = 2;

/// Counts a run's work against its allowance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meter {
    left: u64,
    /// Whether the first step may exceed the allowance, so that a run always gets somewhere.
    may_overrun: bool,
    pub spent: u64,
    /// The cost of the step that did not fit.
    pub wanted: u64,
}

impl Meter {
    pub fn new(allowance: u64, may_overrun: bool) -> Self {
        Self {
            left: allowance,
            may_overrun,
            ..Self::default()
        }
    }

    pub fn allowance(&self) -> u64 {
        self.left
    }

    /// Pays for a step that cannot be divided, if it fits.
    pub(super) fn pay(&mut self, cost: u64) -> Option<()> {
        if cost > self.left && !(self.may_overrun && self.spent == 0) {
            self.wanted = cost;
            return None;
        }
        self.left = self.left.saturating_sub(cost);
        self.spent = self.spent.saturating_add(cost);
        Some(())
    }

    /// Pays for as many of `count` things as fit, if that is at least `fewest` of them.
    pub(super) fn pay_for_some(
        &mut self,
        count: u64,
        each: u64,
        setup: u64,
        fewest: u64,
    ) -> Option<u64> {
        let cost = |count: u64| count.saturating_mul(each).saturating_add(setup);
        let taken = match cost(count) <= self.left {
            true => count,
            false => (self.left.saturating_sub(setup) / each)
                .max(fewest)
                .min(count),
        };
        self.pay(cost(taken)).map(|()| taken)
    }
}

/// About the most work that a request can take.
pub(crate) fn estimate(query: &Query, request: &Request) -> u64 {
    let inputs = Inputs::new(request, Environment::new(), None);
    let plan_cost = |plan: &Plan| {
        let (items, generating) = estimate_generation(plan, &inputs);
        let tests = plan.steps.iter().map(|step| {
            step.pairings(request) as f64
                * (f64::from(step.test.setup) + items * f64::from(step.test.cost))
        });
        generating + items * (PROJECT_COST + 4 * RANK_COST) as f64 + tests.sum::<f64>()
    };
    (query.plans.iter().map(plan_cost).sum::<f64>() as u64).max(1)
}
