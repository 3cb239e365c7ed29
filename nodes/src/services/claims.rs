//! Claims on points, as a service of the world.

use super::{Departure, Marks, Seen, ServiceContext, WorldService};
use crate::agent::AgentState;
use foeman_core::ActorId;
use foeman_eqs::Claims;
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// While a run holds this, the agent's queries claim what they pick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClaimLease {
    pub radius: f32,
}

stored_struct!(ClaimLease as ClaimLease { radius });

pub enum ClaimOrder {
    Release,
}

impl WorldService for Claims {
    type Order = ClaimOrder;
    type Lease = ClaimLease;

    fn carry_out(
        &mut self,
        agent: ActorId,
        ClaimOrder::Release: ClaimOrder,
        _: &mut ServiceContext<'_>,
    ) {
        self.release(agent);
    }

    fn release(_: ClaimLease, state: &AgentState) -> Option<ClaimOrder> {
        state
            .claim_radius()
            .is_none()
            .then_some(ClaimOrder::Release)
    }

    fn release_actor(&mut self, actor: ActorId, why: Departure, _: &mut ServiceContext<'_>) {
        if why != Departure::Regrouped {
            self.release(actor);
        }
    }

    fn record(&self, actor: &Seen<'_>, marks: &mut Marks) {
        marks.reserved = self.get(actor.id).map(|claim| (claim.point, claim.radius));
    }
}

impl AgentState {
    /// The radius of the innermost `claim` that is active.
    pub fn claim_radius(&self) -> Option<f32> {
        Some(self.leases_from::<Claims>().next_back()?.radius)
    }
}
