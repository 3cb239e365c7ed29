use super::for_each_shard;
use crate::World;
use crate::world::mind::{self, WorldView};
use crate::world::minds::{ActorsInKeys, Shard, Slots};
use foeman_core::ActorId;
use foeman_perception::SenseContext;
use std::any::Any;
use std::mem::take;

impl World {
    pub(super) fn sense(&mut self, game: &(dyn Any + Sync)) {
        let world = self.shared.view(game);
        let context = SenseContext::new(world.actors, world.now)
            .with_collision(world.collision)
            .with_navigation(world.navigation);
        let (context, removed) = (
            context.with_budget(self.state.budgets.sight_rays.is_some()),
            &self.state.removed,
        );
        for_each_shard(
            &mut self.minds,
            &self.workers,
            &mut self.scratch.threads,
            |scratch, shard| {
                if !removed.is_empty() {
                    shard.unset_removed(removed, &world);
                }
                let found = &mut scratch.found;
                for slot in Slots::due(&shard.sense_due[..shard.minds.len()], world.now) {
                    if let Some(mind) = &mut shard.minds[slot] {
                        mind::sense(
                            mind,
                            &world,
                            &context,
                            &mut scratch.space,
                            found,
                            &mut shard.outbox,
                        );
                    }
                    shard.refresh(slot);
                }
                shard.output.calls.append(&mut found.calls);
                shard.output.ray_requests.append(&mut found.ray_requests);
                shard.output.scans += take(&mut found.scans);
                shard.output.rays += take(&mut found.rays);
            },
        );
        self.state.removed.clear();
    }
}

impl Shard {
    /// Unsets the keys that hold a removed actor. `departed` is sorted.
    fn unset_removed(&mut self, removed: &[ActorId], world: &WorldView<'_>) {
        let is_gone = |id: &ActorId| removed.binary_search(id).is_ok();
        for slot in 0..self.minds.len() {
            let may_hold_one = match self.actors_in_keys[slot] {
                ActorsInKeys::Nobody => false,
                ActorsInKeys::One(id) => is_gone(&id),
                ActorsInKeys::Several => true,
            };
            let Some(mind) = self.minds[slot].as_mut().filter(|_| may_hold_one) else {
                continue;
            };
            if let Some(tree) = &mut mind.tree {
                let gone: Vec<ActorId> = tree.blackboard().actors().filter(is_gone).collect();
                gone.into_iter()
                    .for_each(|id| tree.blackboard_mut().forget_actor(id));
            }
            mind::report(mind, world.now, &mut self.outbox);
            self.refresh_with_keys(slot);
        }
    }
}
