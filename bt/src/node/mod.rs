//! The traits through which standard nodes and a game's own are written.

mod behaviour;
mod composite;
mod condition;
mod decorator;
mod service;
mod state;
mod status;
mod task;

pub(crate) use behaviour::Behaviour;
pub(crate) use composite::CompositeNode;
pub use composite::{Composite, CompositeDef};
pub(crate) use condition::ConditionNode;
pub use condition::{Condition, ConditionDef};
pub(crate) use decorator::DecoratorNode;
pub use decorator::{Decorator, DecoratorDef};
pub(crate) use service::{Schedule, ServiceNode};
pub use service::{Service, ServiceDef};
pub use state::{Memory, NodeState};
pub(crate) use state::{Slot, StateType};
pub use status::{Ending, Outcome, Signal, Status};
pub(crate) use task::TaskNode;
pub use task::{Task, TaskDef};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

/// The parameters of a node, as authored. Doc comments on the struct and its fields become the
/// node's description in the schema and the reference.
pub trait Parameters: DeserializeOwned + JsonSchema + 'static {}

impl<T: DeserializeOwned + JsonSchema + 'static> Parameters for T {}
