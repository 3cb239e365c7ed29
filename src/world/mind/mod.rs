//! What the world does with one agent's mind. The rest of `world` reaches the hidden parts of
//! `foeman-nodes` through this module.

mod answers;
mod lifecycle;
mod think;
mod transfer;

pub use answers::*;
pub use foeman_nodes::engine::{
    AgentState, Archetype, CutOff, Departure, Lease, Order, Outbox, QueryLease, ServiceContext,
    ServiceOutput, Services, Tier, TierChoice, WorldView, start_query,
};
pub use lifecycle::*;
pub use think::*;
pub use transfer::*;

use foeman_nodes::engine::AgentInternals;
use foeman_nodes::{Agent, AgentStatus, EventKind, Game, Mind};
