//! What the standard nodes keep.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct ParallelState {
    pub succeeded: u32,
    pub failed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct PatrolState {
    pub walking: bool,
    pub failures_in_a_row: u64,
}

#[derive(Serialize, Deserialize)]
pub struct PlaceOnRoute {
    pub route: Option<Route>,
    pub step: u64,
}

#[derive(Serialize, Deserialize)]
pub struct PerceiveState {
    pub next_percept: u64,
    pub last_seen: Vec<(u64, LastSeen)>,
}

#[derive(Serialize, Deserialize)]
pub struct LastSeen {
    pub source: ActorId,
    pub last_sensed: GameTime,
    pub position: Vec3,
    pub has_fired: bool,
}
