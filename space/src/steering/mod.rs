//! Turns a body's path into a velocity for each tick.

mod avoid;
mod contact;
mod crowd;
mod cruise;
mod dodge;
mod follow;
mod goal;
mod jam;
mod journey;
mod link;
mod link_queue;
mod mover;
mod neighbours;
mod nudge;
mod output;
mod pile;
mod profile;
mod queue;
mod scene;
mod skirt;
mod state;
mod way;

pub use crowd::Crowd;
pub use jam::queue_delay;
pub use link_queue::{LinkQueues, LinkVisit, Turn};
pub use neighbours::Neighbour;
pub use nudge::Nudge;
pub use output::{MoveStatus, Steering};
pub use profile::{AvoidanceQuality, MovementProfile};
pub use scene::SteeringScene;
pub use state::{Steered, SteeringState};
