//! The seam for services that belong to the whole world, such as claims on points.
//!
//! A new one is a file here that implements [`WorldService`], a line in the list at the end, and its
//! forms in `foeman-store`. The world needs no change to tick, save, restore or record it.

mod claims;

pub(crate) use claims::ClaimLease;

use crate::agent::AgentState;
use foeman_core::{ActorId, Vec3};
use foeman_eqs::Claims;
use foeman_store::{Fault, Section, Sections, Stored, form, from_cbor, to_cbor};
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
    fn carry_out(&mut self, agent: ActorId, order: Self::Order);

    /// A run has ended, however it did. `state` has the agent's other leases. Gives what to ask for.
    fn release(lease: Self::Lease, state: &AgentState) -> Option<Self::Order>;

    /// Frees all that an actor holds, when it dies, is reset or is removed.
    fn release_actor(&mut self, actor: ActorId);

    /// Says what a recording shows of an actor.
    fn record(&self, actor: ActorId, marks: &mut Marks);
}

/// What services add to one actor in one frame of a recording.
#[derive(Default)]
pub struct Marks {
    /// The centre and radius of the ground that it has reserved.
    pub reserved: Option<(Vec3, f32)>,
}

/// Ties a service to its variants of [`ServiceOrder`] and [`ServiceLease`].
pub trait Listed: WorldService {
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

            #[allow(unreachable_patterns, reason = "the list may have one service")]
            fn own_lease(lease: &ServiceLease) -> Option<&Self::Lease> {
                match lease {
                    ServiceLease::$service(lease) => Some(lease),
                    _ => None,
                }
            }
        })*

        #[doc(hidden)]
        impl Services {
            pub fn carry_out(&mut self, agent: ActorId, order: ServiceOrder) {
                match order {
                    $(ServiceOrder::$service(order) => self.$field.carry_out(agent, order),)*
                }
            }

            pub fn release_actor(&mut self, actor: ActorId) {
                $(self.$field.release_actor(actor);)*
            }

            pub fn marks(&self, actor: ActorId) -> Marks {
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
}
