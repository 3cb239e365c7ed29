//! The game's own navmesh, physics and threads, as callbacks.

mod collision;
mod jobs;
mod navigation;

pub(crate) use collision::{FoemanCollision, FoemanRay, HostCollision};
pub(crate) use jobs::{FoemanJobSystem, workers};
pub(crate) use navigation::{FoemanNavigation, HostNavigation};
