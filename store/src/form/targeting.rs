//! Targets and roles.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct Targeting {
    pub roster: Roster,
    pub members: Vec<Option<Combatant>>,
    pub waiting: Vec<ActorId>,
    pub changes: Vec<TargetingChange>,
    pub cues: Vec<(ActorId, TargetingCue)>,
    pub unsettled: Vec<ActorId>,
    pub cycle: Cycle,
    pub rng: Rng,
}

#[derive(Serialize, Deserialize)]
pub struct Combatant {
    pub agent: ActorId,
    pub team: Team,
    pub target: Option<ActorId>,
    pub place: u32,
    pub is_new: bool,
    pub seat: Seat,
}

#[derive(Serialize, Deserialize)]
pub struct Seat {
    pub role: Option<Tag>,
    pub since: GameTime,
    pub is_forced: bool,
    pub is_locked: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Roster {
    pub pools: Vec<Option<TargetPool>>,
    pub by_order: Vec<(u64, ActorId)>,
    pub sides: Vec<Side>,
    pub registrations: u64,
}

#[derive(Serialize, Deserialize)]
pub struct TargetPool {
    pub target: ActorId,
    pub order: u64,
    pub team: Team,
    pub combatants: Vec<ActorId>,
    pub holders: Vec<(Tag, u32)>,
    pub is_unsettled: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Side {
    pub team: Team,
    pub by_order: Vec<(u64, ActorId)>,
    pub by_load: Vec<(u64, (u64, ActorId))>,
}

#[derive(Serialize, Deserialize)]
pub enum TargetingChange {
    Added(ActorId),
    Removed(ActorId),
    Actor(ActorId),
    Rules,
}

#[derive(Serialize, Deserialize)]
pub enum TargetingCue {
    Arrived,
    Aware,
    Faded(ActorId),
    Threat,
    Taunt { ended: Option<ActorId> },
    Changed,
}

#[derive(Serialize, Deserialize)]
pub struct Cycle {
    pub interval: Seconds,
    pub refreshes_targets: bool,
    pub began: GameTime,
    pub step: CycleStep,
}

#[derive(Serialize, Deserialize)]
pub enum CycleStep {
    Idle,
    Targets(u64),
    Roles(u64),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LossReason {
    Died,
    Despawned,
    Unregistered,
    TurnedFriendly,
    AwarenessFaded,
}

#[derive(Serialize, Deserialize)]
pub enum EvaluateRoles {
    Now,
    Later,
}
