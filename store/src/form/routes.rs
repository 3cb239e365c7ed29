//! Moves that wait for paths, and the searches that are under way.

use super::*;

/// Who waits for a path, each with the tick in which it asked.
#[derive(Serialize, Deserialize)]
pub struct PathQueue(pub Vec<(ActorId, u64)>);

/// The same for paths that need a long search.
#[derive(Serialize, Deserialize)]
pub struct LongPaths {
    pub searching: Option<(ActorId, u64)>,
    pub waiting: Vec<(ActorId, u64)>,
    pub routes: Routes,
}

#[derive(Serialize, Deserialize)]
pub struct Routes {
    pub fields: Vec<GoalField>,
    pub sliced: Option<SlicedSearch>,
    pub restarts: u8,
}

#[derive(Serialize, Deserialize)]
pub struct GoalField {
    pub filter: NavFilter,
    pub goal: NavPoint,
    pub slices: u32,
    pub earned: u32,
    pub wanted: u64,
}

#[derive(Serialize, Deserialize)]
pub struct SlicedSearch {
    pub filter: NavFilter,
    pub from: NavPoint,
    pub to: NavPoint,
    pub is_quick: bool,
    pub slices: u32,
}
