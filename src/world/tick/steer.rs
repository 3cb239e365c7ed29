use super::for_each_shard;
use crate::World;
use crate::world::mind;
use crate::world::minds::address;
use foeman_space::SteeringScene;
use std::mem::discriminant;

impl World {
    pub(super) fn steer(&mut self) {
        if !self.state.steers {
            return;
        }
        let (world, state, yielding) = (
            self.shared.view(&()),
            &self.state,
            &mut self.scratch.yielding,
        );
        yielding.clear();
        yielding.extend(self.minds.shards.iter().map(|shard| shard.yielding));
        let yields = |id| {
            yielding
                .get(address(id).0)
                .is_some_and(|slots| slots.has(address(id).1))
        };

        for_each_shard(
            &mut self.minds,
            &self.workers,
            &mut self.scratch.threads,
            |scratch, shard| {
                let open = SteeringScene::new(world.actors, state.last_dt, &yields)
                    .with_largest_radius(state.largest_radius);
                for slot in shard.steered {
                    let (Some(mind), walker) = (&mut shard.minds[slot], &mut shard.walkers[slot])
                    else {
                        continue;
                    };
                    let scene = world.navigation.map_or(open, |navigation| {
                        open.with_navigation(navigation, &mind.state.filter)
                    });
                    let was_on_link = mind.state.body.is_on_link();
                    let mut output = walker.state.steer(
                        &mut mind.state.body,
                        &mind.archetype.movement,
                        &scene,
                        &mut scratch.space,
                    );
                    shard.output.nudges.extend(output.nudge.take());
                    if discriminant(&output.status) != discriminant(&walker.output.status) {
                        mind::steering_changed(
                            mind,
                            output.status,
                            &walker.state,
                            &world,
                            &mut shard.outbox,
                        );
                    }
                    walker.output = output;
                    shard.steered.set(slot, walker.state.is_active(mind.body()));
                    if was_on_link != mind.body().is_on_link() {
                        shard.unflushed.set(slot, true);
                    }
                    shard.refresh(slot);
                }
            },
        );

        for index in 0..self.minds.shards.len() {
            self.outbox
                .events
                .append(&mut self.minds.shards[index].outbox.events);
            while let Some(nudge) = self.minds.shards[index].output.nudges.pop() {
                if let Some((shard, slot)) = self.minds.find(nudge.target()) {
                    shard.walkers[slot].state.nudge(nudge);
                    shard.steered.set(slot, true);
                }
            }
        }
    }
}
