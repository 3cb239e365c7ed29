//! Navmeshes, exact paths and batched rays for Foeman.

mod draws;
mod flat;
mod host;
mod scratch;
mod steering;

pub use host::{
    Capability, Collision, Grid, Layers, Measure, NavFilter, NavHit, NavPoint, Navigation, Path,
    PathFan, PathLink, PathRequest, PathStatus, PolygonId, Projection, Ray, RayFilter, Search,
    Shape, Travel, Wall,
};
pub use scratch::Scratch;
pub use steering::{MoveStatus, MovementProfile, Nudge, Steering, SteeringScene, SteeringState};
