use super::Assigner;
use super::def::CYCLE;
use foeman_core::{GameTime, Seconds};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};

/// A cycle in a larger world carries on in the next ticks, so that it makes no long one.
const AGENTS_PER_TICK: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Step {
    Idle,
    /// Running selectors, from this index on.
    Targets(usize),
    /// Evaluating roles, from this place in the order of registration on.
    Roles(u64),
}

stored_enum!(Step as CycleStep { Idle, Targets(number), Roles(number) });

/// The periodic reassignment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Cycle {
    pub interval: Seconds,
    pub refreshes_targets: bool,
    /// When the last one began.
    began: GameTime,
    step: Step,
}

stored_struct!(Cycle as Cycle { interval, refreshes_targets, began, step });

impl Default for Cycle {
    fn default() -> Self {
        Self {
            interval: CYCLE,
            refreshes_targets: false,
            began: GameTime::ZERO,
            step: Step::Idle,
        }
    }
}

impl Assigner<'_> {
    pub(super) fn run_cycle(&mut self) {
        let (cycle, now) = (&mut self.state.cycle, self.world.now);
        if cycle.step == Step::Idle && now >= cycle.began.deadline(cycle.interval) {
            (cycle.began, cycle.step) = (now, Step::Targets(0));
        }
        if let Step::Targets(from) = cycle.step {
            self.state.cycle.step = self.refresh_targets(from);
        }
        if let Step::Roles(from) = self.state.cycle.step {
            self.state.cycle.step = self.review_roles(from);
        }
    }

    fn refresh_targets(&mut self, from: usize) -> Step {
        if !self.state.cycle.refreshes_targets || self.state.targets().len() < 2 {
            return Step::Roles(0);
        }
        let (all, end) = (
            self.state.members.0.len(),
            from.saturating_add(AGENTS_PER_TICK),
        );
        for index in from..end.min(all) {
            if let Some(agent) = self.redistributable(index) {
                self.select(agent);
            }
        }
        if end < all {
            Step::Targets(end)
        } else {
            Step::Roles(0)
        }
    }

    fn review_roles(&mut self, from: u64) -> Step {
        let targets = self.state.roster.in_order();
        let mut index = targets.partition_point(|(order, _)| *order < from);
        let mut work = 0;
        while let Some(&(order, target)) = self.state.roster.in_order().get(index) {
            if work >= AGENTS_PER_TICK {
                return Step::Roles(order);
            }
            work += self.state.combatants(target).len();
            self.mark_roles_dirty(target);
            index += 1;
        }
        Step::Idle
    }
}
