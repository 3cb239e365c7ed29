//! The seam for services that belong to the whole world, such as claims on points.
//!
//! A new one is a file here that implements [`WorldService`], a line in the list at the end, and its
//! forms in `foeman-store`. The world needs no change to tick, save, restore or record it.

mod barks;
mod claims;
mod context;
mod covers;
mod discoveries;
mod influence;
mod marks;
mod seats;
mod shared_tokens;
mod slots;
mod squads;

pub use context::{Departure, ServiceContext, ServiceOutput};
pub use influence::{Stamp, StampBlend};
pub use marks::{Marks, Seen};
pub use squads::Squad;
pub(crate) use {barks::*, claims::ClaimLease, covers::*, influence::*, seats::*};
pub(crate) use {shared_tokens::*, slots::*, squads::*};

use crate::agent::AgentState;
use discoveries::Discoveries;
use foeman_core::ActorId;
use foeman_eqs::Claims;
use foeman_store::{Fault, Section, Sections, Stored, form, from_cbor, stored_struct, to_cbor};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// State that every agent reads while it thinks, as a field of [`Services`], and that only serial
/// phases write. Its form is its section of a save, and a save from before it existed gives its default.
pub trait WorldService: Default + Stored<Form: Section> {
    /// What an agent asks of it.
    type Order;
    /// What one run of a node holds of it.
    type Lease: Stored<Form: Serialize + DeserializeOwned> + 'static;

    /// Carries out an order in the settle phase. Orders come in the order of the agents.
    fn carry_out(&mut self, agent: ActorId, order: Self::Order, cx: &mut ServiceContext<'_>);

    /// Decides between the orders of one settling, once they have all come.
    fn resolve(&mut self, _cx: &mut ServiceContext<'_>) {}

    /// Runs once in each tick, before the agents think.
    fn advance(&mut self, _cx: &mut ServiceContext<'_>) {}

    /// A run has ended, however it did. `state` has the agent's other leases. Gives what to ask for.
    fn release(_lease: Self::Lease, _state: &AgentState) -> Option<Self::Order> {
        None
    }

    /// An agent has come into the world, or has a new life, group or archetype.
    fn admit(&mut self, _agent: ActorId, _cx: &mut ServiceContext<'_>) {}

    /// Frees what an actor holds.
    fn release_actor(&mut self, actor: ActorId, why: Departure, cx: &mut ServiceContext<'_>);

    /// Says what a recording shows of an actor.
    fn record(&self, actor: &Seen<'_>, marks: &mut Marks);
}

/// The lease of a service that knows what each run holds. Its holder is woken when that changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunLease {
    pub run: u32,
}

stored_struct!(RunLease as RunLease { run });

/// Ties a service to its variants of [`ServiceOrder`] and [`ServiceLease`].
pub trait Listed: WorldService {
    fn any_order(order: Self::Order) -> ServiceOrder;
    fn any_lease(lease: Self::Lease) -> ServiceLease;
    fn own_lease(lease: &ServiceLease) -> Option<&Self::Lease>;
}

macro_rules! services {
    ($($field:ident: $service:ident,)*) => {
        /// Every service of a world.
        #[doc(hidden)]
        #[derive(Clone, Default, Serialize, Deserialize)]
        pub struct Services {
            $(pub $field: $service,)*
        }

        pub enum ServiceOrder {
            $($service(<$service as WorldService>::Order),)*
        }

        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum ServiceLease {
            $($service(<$service as WorldService>::Lease),)*
        }

        $(impl Listed for $service {
            fn any_lease(lease: Self::Lease) -> ServiceLease {
                ServiceLease::$service(lease)
            }

            fn any_order(order: Self::Order) -> ServiceOrder {
                ServiceOrder::$service(order)
            }

            fn own_lease(lease: &ServiceLease) -> Option<&Self::Lease> {
                match lease {
                    ServiceLease::$service(lease) => Some(lease),
                    _ => None,
                }
            }
        })*

        #[doc(hidden)]
        impl Services {
            pub fn carry_out(&mut self, agent: ActorId, order: ServiceOrder, cx: &mut ServiceContext<'_>) {
                match order {
                    $(ServiceOrder::$service(order) => self.$field.carry_out(agent, order, cx),)*
                }
            }

            pub fn resolve(&mut self, cx: &mut ServiceContext<'_>) {
                $(self.$field.resolve(cx);)*
            }

            pub fn advance(&mut self, cx: &mut ServiceContext<'_>) {
                $(self.$field.advance(cx);)*
            }

            pub fn admit(&mut self, agent: ActorId, cx: &mut ServiceContext<'_>) {
                $(self.$field.admit(agent, cx);)*
            }

            pub fn release_actor(&mut self, actor: ActorId, why: Departure, cx: &mut ServiceContext<'_>) {
                $(self.$field.release_actor(actor, why, cx);)*
            }

            pub fn marks(&self, actor: &Seen<'_>) -> Marks {
                let mut marks = Marks::default();
                $(self.$field.record(actor, &mut marks);)*
                marks
            }

            pub fn save(&self, sections: &mut Sections<'_>) -> Result<(), Fault> {
                $(sections.put(&self.$field.to_form())?;)*
                Ok(())
            }

            pub fn load(sections: &mut Sections<'_>) -> Result<Self, Fault> {
                Ok(Self { $($field: Option::from_form(sections.take()?)?.unwrap_or_default(),)* })
            }
        }

        impl ServiceLease {
            pub(crate) fn release(self, state: &AgentState) -> Option<ServiceOrder> {
                match self {$(
                    Self::$service(lease) => {
                        <$service as WorldService>::release(lease, state).map(ServiceOrder::$service)
                    }
                )*}
            }
        }

        impl Stored for ServiceLease {
            type Form = form::ServiceLease;

            fn to_form(&self) -> Self::Form {
                let (service, held) = match self {
                    $(Self::$service(lease) => (<$service as Stored>::Form::NAME, to_cbor(&lease.to_form())),)*
                };
                let held = held.expect("plain data always encodes");
                form::ServiceLease { service: service.into(), held: held.into() }
            }

            fn from_form(form: Self::Form) -> Result<Self, Fault> {
                $(if form.service == <$service as Stored>::Form::NAME {
                    return Stored::from_form(from_cbor(&form.held)?).map(Self::$service);
                })*
                Err(Fault::damaged(format_args!("there is no service `{}`", form.service)))
            }
        }
    };
}

services! {
    claims: Claims,
    shared_tokens: SharedTokens,
    squads: Squads,
    barks: Barks,
    slots: Slots,
    covers: Covers,
    seats: Seats,
    influence: Influence,
    discoveries: Discoveries,
}
