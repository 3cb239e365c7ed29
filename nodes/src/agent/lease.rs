use super::{Agent, Order};
use crate::services::ServiceLease;
use foeman_bt::RunId;
use foeman_combat::RunHandle;
use foeman_core::{CommandHandle, EndReason, Tag};
use foeman_eqs::{Item, Ticket};
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

/// Something that one run of a node holds. The engine frees it when the run ends, however it ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub enum Lease {
    /// A move, turn or ability, and once it is over, whether it succeeded.
    Command {
        handle: CommandHandle,
        outcome: Option<bool>,
    },
    Tag(Tag),
    Query(QueryLease),
    /// An action or a reaction that the node asked for.
    Run(RunHandle),
    /// Tokens around a branch, and once the claim is settled, whether it was granted.
    Tokens {
        granted: Option<bool>,
    },
    /// The run is woken by perception and by changes of target and role.
    Listening,
    Service(ServiceLease),
}

stored_enum!(Lease as Lease {
    Command { handle, outcome }, Tag(tag), Query(query), Run(handle), Tokens { granted }, Listening,
    Service(lease),
});

#[derive(Clone, Debug, Serialize, Deserialize)]
#[doc(hidden)]
pub enum QueryLease {
    /// The ticket comes in the settle phase.
    Asked {
        ticket: Option<Ticket>,
        claims: bool,
        wants_all: bool,
    },
    Answered {
        best: Option<Item>,
        all: Vec<Item>,
    },
}

stored_enum!(QueryLease as QueryLease {
    Asked { ticket, claims, wants_all }, Answered { best, all },
});

impl Agent<'_> {
    pub(super) fn lease(&mut self, run: RunId, lease: Lease) {
        foeman_core::memory::push_sparingly(&mut self.state.leases, (run, lease));
    }

    pub(super) fn leases_of(&self, run: RunId) -> impl Iterator<Item = &Lease> {
        let state = self
            .state
            .leases
            .iter()
            .filter(move |(holder, _)| *holder == run);
        state.map(|(_, lease)| lease)
    }

    pub(crate) fn release(&mut self, run: RunId) {
        self.release_if(run, |_| true);
    }

    pub(super) fn release_if(&mut self, run: RunId, chosen: impl Fn(&Lease) -> bool) {
        while let Some(index) = self
            .state
            .leases
            .iter()
            .rposition(|(holder, lease)| *holder == run && chosen(lease))
        {
            let (_, lease) = self.state.leases.remove(index);
            self.free(run, lease);
        }
    }

    fn free(&mut self, run: RunId, lease: Lease) {
        match lease {
            Lease::Command { handle, .. } => {
                self.state.body.cancel(handle, EndReason::Cancelled);
            }
            Lease::Tag(tag) => self.remove_tag(&tag),
            Lease::Run(handle) => drop(self.with_fighter(|fighter| fighter.cancel(handle))),
            Lease::Tokens { granted } => {
                self.state.awaits_tokens.take_if(|_| granted == Some(false));
                self.outbox
                    .combat
                    .release_hold(self.state.body.agent(), run.to_bits().into());
            }
            Lease::Query(QueryLease::Asked {
                ticket: Some(ticket),
                ..
            }) => self.order(Order::CancelQuery(ticket)),
            Lease::Query(QueryLease::Asked { ticket: None, .. }) => {
                let id = self.id();
                let is_this = |order: &(_, Order)| matches!(order, (agent, Order::Query { run: asker, .. }) if *agent == id && *asker == run);
                if let Some(index) = self.outbox.orders.iter().rposition(is_this) {
                    self.outbox.orders.remove(index);
                }
            }
            Lease::Service(lease) => {
                if let Some(order) = lease.release(self.state) {
                    self.order(Order::Service(order));
                }
            }
            Lease::Query(_) | Lease::Listening => {}
        }
    }
}
