use super::for_each_shard;
use crate::World;
use crate::world::minds::{Mentions, Shard, Slots};
use foeman_core::ActorId;
use foeman_nodes::engine::Frozen;
use foeman_perception::SenseContext;
use std::any::Any;
use std::mem::take;

impl World {
    pub(super) fn sense(&mut self, game: &(dyn Any + Sync)) {
        let world = self.stage.frozen(game);
        let context = SenseContext::new(world.actors, world.now)
            .with_collision(world.collision)
            .with_navigation(world.navigation);
        let (context, departed) = (
            context.with_budget(self.books.budgets.sight_rays.is_some()),
            &self.books.departed,
        );
        for_each_shard(
            &mut self.minds,
            &self.workers,
            &mut self.workbench.threads,
            |scratch, shard| {
                if !departed.is_empty() {
                    shard.unset_departed(departed, &world);
                }
                let found = &mut scratch.found;
                for slot in Slots::due(&shard.sense_due[..shard.minds.len()], world.now) {
                    if let Some(mind) = &mut shard.minds[slot] {
                        mind.sense(
                            &world,
                            &context,
                            &mut scratch.space,
                            found,
                            &mut shard.outbox,
                        );
                    }
                    shard.refresh(slot);
                }
                shard.made.calls.append(&mut found.calls);
                shard.made.ray_requests.append(&mut found.ray_requests);
                shard.made.scans += take(&mut found.scans);
                shard.made.rays += take(&mut found.rays);
            },
        );
        self.books.departed.clear();
    }
}

impl Shard {
    /// Unsets the keys that hold a removed actor. `departed` is sorted.
    fn unset_departed(&mut self, departed: &[ActorId], world: &Frozen<'_>) {
        let is_gone = |id: &ActorId| departed.binary_search(id).is_ok();
        for slot in 0..self.minds.len() {
            let may_hold_one = match self.mentions[slot] {
                Mentions::Nobody => false,
                Mentions::One(id) => is_gone(&id),
                Mentions::Several => true,
            };
            let Some(mind) = self.minds[slot].as_mut().filter(|_| may_hold_one) else {
                continue;
            };
            if let Some(tree) = &mut mind.tree {
                let gone: Vec<ActorId> = tree.blackboard().actors().filter(is_gone).collect();
                gone.into_iter()
                    .for_each(|id| tree.blackboard_mut().forget_actor(id));
            }
            mind.report(world.now, &mut self.outbox);
            self.refresh_with_keys(slot);
        }
    }
}
