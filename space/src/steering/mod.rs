//! Turns a body's path into a velocity for each tick.

mod follow;
mod link;
mod nudge;
mod output;
mod profile;
mod scene;
mod state;

pub use nudge::Nudge;
pub use output::{MoveStatus, Steering};
pub use profile::MovementProfile;
pub use scene::SteeringScene;
pub use state::SteeringState;
