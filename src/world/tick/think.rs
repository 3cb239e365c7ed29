use super::for_each_shard;
use crate::World;
use crate::world::minds::Slots;
use std::any::Any;

impl World {
    pub(super) fn think(&mut self, game: &(dyn Any + Sync)) {
        let world = self.stage.frozen(game);
        for_each_shard(
            &mut self.minds,
            &self.workers,
            &mut self.workbench.threads,
            |_, shard| {
                for slot in Slots::due(&shard.think_due[..shard.minds.len()], world.now) {
                    let ran_tree = shard.minds[slot]
                        .as_mut()
                        .is_some_and(|mind| mind.think(&world, &mut shard.outbox));
                    if ran_tree {
                        shard.refresh_with_keys(slot);
                    } else {
                        shard.refresh(slot);
                    }
                    shard.made.thinks += 1;
                }
            },
        );
    }
}
