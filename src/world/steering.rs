//! What a world that steers tells its host.

use super::minds::address;
use super::{Call, World};
use crate::Result;
use foeman_core::{ActorId, Vec3};
use foeman_space::Steering;

impl World {
    /// The velocity and facing that take an agent along its path and round other bodies. It is idle
    /// unless the world was built with [`steering`](crate::WorldBuilder::steering).
    #[inline]
    pub fn steering(&self, id: ActorId) -> Result<Steering> {
        match self.shared.actors.get(id).and(self.minds.walker(id)) {
            Some(walker) => Ok(self.frame.steering_to_host(walker.output())),
            None => self.mind(id).map(|_| Steering::default()),
        }
    }

    /// The [steering](Self::steering) velocity of every agent, at its [`ActorId::index`]. Other places
    /// hold zero. It is empty unless the world steers.
    pub fn velocities(&self) -> &[Vec3] {
        &self.minds.velocities
    }

    /// As [`World::velocities`], for the direction to turn towards. Zero leaves the facing alone.
    pub fn facings(&self) -> &[Vec3] {
        &self.minds.facings
    }

    /// Whether an agent has come to rest at the edge of the crowd round its goal.
    #[doc(hidden)]
    pub fn is_resting(&self, id: ActorId) -> bool {
        let walker = self.minds.walker(id);
        walker.is_some_and(|walker| walker.state.rest_goal().is_some())
    }

    /// Reports that the host has taken a body along a link, and says whether it was at one. Steering
    /// also notices by itself when the body stands at the far end.
    pub fn finish_link(&mut self, id: ActorId) -> Result<bool> {
        self.log_call(|| Call::FinishLink(id));
        self.mind(id)?;
        let (shard, slot) = address(id);
        Ok(self.minds.shards[shard]
            .walkers
            .get_mut(slot)
            .is_some_and(|walker| walker.state.finish_link()))
    }

    /// Puts a restored agent's steering into the slices.
    pub(super) fn publish_steering(&mut self, id: ActorId) {
        if let Some(walker) = self.minds.walker(id) {
            let output = self.frame.steering_to_host(walker.output());
            self.minds.velocities[id.index()] = output.velocity;
            self.minds.facings[id.index()] = output.facing.unwrap_or_default();
        }
    }
}
