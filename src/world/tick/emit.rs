use super::for_each_shard;
use crate::World;
use crate::world::minds::Shard;
use foeman_core::{ActorId, Actors};
use foeman_nodes::AgentStatus;
use std::mem;

impl World {
    pub(super) fn emit(&mut self) {
        for finished in self.books.scheduler.finished() {
            let Some((shard, slot)) =
                ActorId::from_bits(finished.owner).and_then(|id| self.minds.find(id))
            else {
                continue;
            };
            if let Some(mind) = &mut shard.minds[slot] {
                mind.query_finished(
                    &finished,
                    &mut self.stage.claims,
                    self.stage.now,
                    &mut self.desk,
                );
            }
            shard.refresh(slot);
        }
        self.hand_out_paths();

        let actors = &self.stage.actors;
        for_each_shard(
            &mut self.minds,
            &self.workers,
            &mut self.workbench.threads,
            |_, shard| {
                mem::take(&mut shard.unflushed).for_each(|slot| shard.flush(slot, actors));
            },
        );
        let views = &mut self.books.changed_views;
        views.clear();
        for made in self.minds.shards.iter_mut().map(|shard| &mut shard.made) {
            self.commands.append(&mut made.commands);
            views.append(&mut made.changed_views);
        }
        views.sort_unstable();
        views.dedup();
    }
}

impl Shard {
    fn flush(&mut self, slot: usize, actors: &Actors) {
        let Some(mind) = &mut self.minds[slot] else {
            return;
        };
        let body = &mut mind.own.body;
        body.flush(actors, &mut self.made.commands);
        if mind
            .own
            .fighter
            .as_mut()
            .is_some_and(|fighter| fighter.take_view_changed())
        {
            self.made.changed_views.push(body.agent());
        }
        if let Some(walker) = self.walkers.get(slot) {
            self.steered.set(slot, walker.state.is_active(body));
            let is_free = mind.own.status == AgentStatus::Active
                && !body.taken_channels().has_move()
                && !body.is_on_link();
            self.yielding
                .set(slot, is_free && mind.traits.movement.avoids());
        }
        self.refresh(slot);
    }
}
