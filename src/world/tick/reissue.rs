//! Offering a freed slot, in the tick that frees it, to those who were refused it.

use crate::world::{Stream, mind};
use crate::{EventKind, World};
use foeman_core::ActorId;
use std::any::Any;
use std::mem;

impl World {
    /// Of the events from `first` on.
    pub(super) fn note_freed_pools(&mut self, first: usize) {
        for event in &self.outbox.events[first..] {
            if let EventKind::TokenAvailability {
                target,
                tag,
                free: 1..,
                ..
            } = event.kind()
                && !self
                    .state
                    .freed_pools
                    .iter()
                    .any(|pool| (&pool.0, &pool.1) == (target, tag))
            {
                self.state.freed_pools.push((*target, tag.clone()));
            }
        }
    }

    /// They think one at a time, in a seeded order, until the pool is full again.
    pub(super) fn reissue_tokens(&mut self, game: &(dyn Any + Sync)) {
        if self.state.freed_pools.is_empty() {
            return;
        }
        let (pools, mut waiters) = (
            mem::take(&mut self.state.freed_pools),
            mem::take(&mut self.scratch.waiters),
        );
        let order = self
            .state
            .seed
            .keyed(Stream::Reissuing as u64)
            .keyed(self.state.ticks);
        for (target, tag) in &pools {
            let has_room = |world: &Self| {
                let may_think = world
                    .state
                    .budgets
                    .thinks
                    .is_none_or(|most| world.stats.thinks < most.get().into());
                may_think && world.shared.tokens.free(*target, tag) != Some(0)
            };
            if has_room(self) {
                waiters.extend(
                    self.waiting_for(*target)
                        .map(|id| (order.keyed(id.to_bits()).next_u64(), id)),
                );
                waiters.sort_unstable();
            }
            for (_, id) in waiters.drain(..) {
                if !has_room(self) {
                    break;
                }
                let world = self.shared.view(game);
                self.minds.change(id, |mind| {
                    mind::offer_tokens(mind, &world, &mut self.outbox)
                });
                self.stats.thinks += 1;
                self.settle();
            }
        }
        (self.state.freed_pools, self.scratch.waiters) = (pools, waiters);
        self.state.freed_pools.clear();
    }

    fn waiting_for(&self, target: ActorId) -> impl Iterator<Item = ActorId> {
        let minds = self.minds.shards.iter().flat_map(|shard| {
            shard
                .awaiting_tokens
                .filter_map(|slot| shard.minds[slot].as_ref())
        });
        let waiting = minds.filter(move |mind| {
            mind.awaited_pool() == Some(target) && mind.status() == crate::AgentStatus::Active
        });
        waiting.map(|mind| mind.body().agent())
    }
}
