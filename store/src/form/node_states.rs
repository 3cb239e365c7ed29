//! What the standard nodes keep.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct ParallelState {
    pub succeeded: u32,
    pub failed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct PatrolState {
    pub stage: PatrolStage,
    pub failures_in_a_row: u64,
}

/// In postcard the first two are the `false` and `true` that the first release stored.
#[derive(Serialize, Deserialize)]
pub enum PatrolStage {
    Pausing,
    Walking,
    Stopped(StopState),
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

#[derive(Serialize, Deserialize)]
pub struct StopState {
    pub point: u32,
    pub stage: StopStage,
}

#[derive(Serialize, Deserialize)]
pub enum StopStage {
    Using(Visit),
    Turning,
}

#[derive(Serialize, Deserialize)]
pub enum Visit {
    Unbegun,
    Asking,
    Walking,
    Turning,
    Playing,
    Staying,
}

#[derive(Serialize, Deserialize)]
pub enum CoverSearch {
    Querying { tries: u8 },
    Reserving { tries: u8 },
    Holding { blind_since: Option<GameTime> },
}
