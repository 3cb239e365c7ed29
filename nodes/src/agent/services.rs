//! How the standard nodes use the world's services.

use super::{Agent, Lease, Order};
use crate::prelude::*;
use crate::services::{Listed, RunLease, Services, Squad};
use foeman_bt::RunId;
use foeman_space::Scratch;

/// Has this run's holding of a service freed when the run ends, and gives the number that the service knows it by.
pub(crate) fn hold_service<S: Listed<Lease = RunLease>>(cx: &mut Cx) -> u32 {
    let id = cx.hold();
    if !cx.host.leases_of(id).any(is_from::<S>) {
        cx.host.lease(
            id,
            Lease::Service(S::any_lease(RunLease { run: id.to_bits() })),
        );
    }
    id.to_bits()
}

fn is_from<S: Listed>(lease: &Lease) -> bool {
    matches!(lease, Lease::Service(lease) if S::own_lease(lease).is_some())
}

impl<'a> Agent<'a> {
    /// Its squad, if its archetype names one.
    pub fn squad(&self) -> Option<&'a Squad> {
        self.world.services.squads.of(self.id())
    }

    pub(crate) fn services(&self) -> &'a Services {
        self.world.services
    }

    pub(crate) fn group(&self) -> Option<&Name> {
        self.state.group.as_ref()
    }

    pub(crate) fn ask<S: Listed>(&mut self, order: S::Order) {
        self.order(Order::Service(S::any_order(order)));
    }

    /// Whether the services have yet to see something that it has asked for. It is woken when they have.
    pub(crate) fn has_unsettled_orders(&self) -> bool {
        let latest = self.outbox.orders.iter().rev();
        let mut own = latest.take_while(|(agent, _)| *agent == self.id());
        own.any(|(_, order)| matches!(order, Order::Service(_)))
    }

    /// Frees what a run holds of a service before the run ends.
    pub(crate) fn drop_service<S: Listed>(&mut self, run: RunId) {
        self.release_if(run, is_from::<S>);
    }

    pub(crate) fn scratch(&mut self) -> &mut Scratch {
        self.outbox.scratch.get_or_insert_default()
    }

    /// Has a run woken as soon as one of the target's pools has room.
    pub(crate) fn await_tokens(&mut self, run: RunId, target: ActorId) {
        self.state.awaits_tokens = Some(target);
        self.lease(
            run,
            Lease::Tokens {
                granted: Some(false),
            },
        );
    }
}
