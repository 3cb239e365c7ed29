use crate::services::ServiceOrder;
use crate::{Event, EventKind};
use foeman_bt::{Message, RunId};
use foeman_core::{ActorId, GameTime, Noise, Tag};
use foeman_eqs::{Request, Ticket};
use foeman_perception::{PerceptionEvent, Sensed};
use foeman_space::Scratch;

/// What agents ask of the world while they think. The serial settle phase carries it out.
#[derive(Default)]
#[doc(hidden)]
pub struct Outbox {
    pub events: Vec<Event>,
    pub orders: Vec<(ActorId, Order)>,
    /// What targeting must hear of.
    pub percepts: Vec<(ActorId, PerceptionEvent)>,
    pub combat: foeman_combat::Outbox,
    /// Settled requests come back here, so that asking allocates nothing.
    pub spare_requests: Vec<Box<Request>>,
    /// For nodes that ask the level.
    pub(super) scratch: Option<Box<Scratch>>,
}

#[doc(hidden)]
impl Outbox {
    /// Moves the combat services' events in among the others.
    pub fn gather_combat_events(&mut self, now: GameTime) {
        let converted = self
            .combat
            .drain_events()
            .filter_map(|event| Event::of_combat(now, event));
        self.events.extend(converted);
    }

    pub fn trim(&mut self) {
        self.events.shrink_to_fit();
        self.orders.shrink_to_fit();
        self.percepts.shrink_to_fit();
    }

    pub fn raise_death(&mut self, now: GameTime, actor: ActorId) {
        self.raise(now, actor, EventKind::Died {});
    }

    pub fn raise(&mut self, now: GameTime, agent: ActorId, kind: EventKind) {
        self.events.push(Event::new(now, Some(agent), kind));
    }
}

#[doc(hidden)]
pub enum Order {
    Query {
        run: RunId,
        request: Box<Request>,
        priority: u8,
    },
    CancelQuery(Ticket),
    Service(ServiceOrder),
    Send(Message),
    Noise(Noise),
    /// The agent has seen a thing, of which its group may know by now.
    Notice(Box<Sensed>),
    /// The agent has written shared keys.
    ShareKeys,
    Reselect,
    ForceRole {
        role: Option<Tag>,
        lock: bool,
    },
    UnlockRole,
    /// The agent has failed, and must not keep a role from the others.
    LeaveTargeting,
    SetBudget {
        tag: Tag,
        budget: u32,
    },
    /// Without a budget, the override is cleared.
    SetOverride {
        target: ActorId,
        tag: Tag,
        budget: Option<u32>,
    },
}
