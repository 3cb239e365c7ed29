//! Taking an agent out of one world, and into another or the same.

use super::{AgentStatus, Mind};
use crate::agent::{Frozen, Outbox};
use foeman_core::{ActorId, GameTime};

#[doc(hidden)]
impl Mind {
    /// Lets go of all that ties it to its world. Its tree will start at the root.
    pub fn withdraw(&mut self, world: &Frozen<'_>, outbox: &mut Outbox) {
        if matches!(self.own.status, AgentStatus::Active | AgentStatus::Paused) {
            self.act(world, outbox, |tree, agent| {
                agent.stop_body();
                tree.into_iter()
                    .for_each(|tree| tree.restart(agent, world.now));
            });
        }
        self.own.inbox.clear();
        self.own.drop_percepts(self.own.percepts.len());
    }

    /// Takes a new id, and forgets those whose ids no longer name them.
    pub fn rejoin(&mut self, id: ActorId, strangers: &[ActorId]) {
        self.own.body = self.own.body.reissued(id);
        self.own.leases.clear();
        for stranger in strangers {
            self.own.perception.forget(*stranger, &mut Vec::new());
            self.tree
                .iter_mut()
                .for_each(|tree| tree.blackboard_mut().forget_actor(*stranger));
        }
        self.own.perception.wake();
        (self.own.is_reassigned, self.own.next_turn) = (true, GameTime::ZERO);
    }

    /// Drops all that holds a time, for a world whose clock is behind its own. Its keys stay.
    pub fn forget_times(&mut self) {
        (self.own.perception, self.own.fighter) = Default::default();
        if let Some(old) = self.tree.take() {
            let mut fresh = foeman_bt::TreeState::new(
                old.tree(),
                foeman_core::Rng::new(self.own.rng.next_u64()),
            );
            for (key, _) in old.blackboard().keys() {
                // The two boards have the same layout, so this cannot fail.
                let _ = fresh
                    .blackboard_mut()
                    .write(key, old.blackboard().read(key).clone());
            }
            self.tree = Some(fresh);
        }
    }

    /// Frees what the runs of a tree that it no longer has were holding.
    pub fn release_leases(&mut self, world: &Frozen<'_>, outbox: &mut Outbox) {
        self.act(world, outbox, |_, agent| {
            while let Some((run, _)) = agent.own.leases.last() {
                agent.release(*run);
            }
        });
    }
}
