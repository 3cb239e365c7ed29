//! Turns a body's path into a velocity for each tick.

mod avoid;
mod contact;
mod dodge;
mod follow;
mod goal;
mod journey;
mod link;
mod neighbours;
mod nudge;
mod output;
mod profile;
mod queue;
mod scene;
mod skirt;
mod state;
mod way;

pub use nudge::Nudge;
pub use output::{MoveStatus, Steering};
pub use profile::MovementProfile;
pub use scene::SteeringScene;
pub use state::SteeringState;
