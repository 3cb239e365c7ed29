use super::for_each_shard;
use crate::World;
use crate::world::mind;
use crate::world::minds::{SHARD_SIZE, Slots};
use std::any::Any;

impl World {
    pub(super) fn think(&mut self, game: &(dyn Any + Sync)) {
        if let Some(budget) = self.state.budgets.thinks {
            self.defer_thinkers(budget.get());
        }
        let world = self.shared.view(game);
        for_each_shard(
            &mut self.minds,
            &self.workers,
            &mut self.scratch.threads,
            |_, shard| {
                let due = Slots::due(&shard.think_due[..shard.minds.len()], world.now);
                for slot in due.without(std::mem::take(&mut shard.deferred)) {
                    let ran_tree = shard.minds[slot]
                        .as_mut()
                        .is_some_and(|mind| mind::think(mind, &world, &mut shard.outbox));
                    if ran_tree {
                        shard.refresh_with_keys(slot);
                    } else {
                        shard.refresh(slot);
                    }
                    shard.output.thinks += 1;
                }
            },
        );
    }

    /// Marks those who are past the budget. The next tick starts with the first of them, so all get a turn.
    fn defer_thinkers(&mut self, budget: u32) {
        let (first, now) = (self.state.first_thinker as usize, self.shared.now);
        let mut left = budget;
        for has_wrapped in [false, true] {
            for (index, shard) in self.minds.shards.iter_mut().enumerate() {
                let due = Slots::due(&shard.think_due[..shard.minds.len()], now);
                for slot in due.filter(|slot| (index * SHARD_SIZE + slot < first) == has_wrapped) {
                    if left > 0 {
                        left -= 1;
                        continue;
                    }
                    if self.stats.thinks_waiting == 0 {
                        self.state.first_thinker = (index * SHARD_SIZE + slot) as u32;
                    }
                    shard.deferred.set(slot, true);
                    self.stats.thinks_waiting += 1;
                }
            }
        }
    }
}
