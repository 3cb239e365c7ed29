//! Memory, awareness, threat, and the queue of sight rays.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct PerceptionState {
    pub next_due: GameTime,
    pub scanned: Option<GameTime>,
    pub updated: GameTime,
    pub known: Vec<Known>,
    pub threat: Option<ThreatState>,
    #[serde(default)]
    pub ray_need: RayNeed,
}

#[derive(Default, Serialize, Deserialize)]
pub struct RayNeed {
    pub rays: u16,
    pub nearest: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AwarenessLevel {
    Unaware,
    Suspicious,
    Aware,
}

#[derive(Serialize, Deserialize)]
pub enum Contact {
    Ongoing,
    Once,
    Lost,
}

#[derive(Serialize, Deserialize)]
pub struct Trace {
    pub sense: Name,
    pub position: Vec3,
    pub velocity: Vec3,
    pub time: GameTime,
    pub strength: f32,
    pub contact: Contact,
}

#[derive(Serialize, Deserialize)]
pub enum CallState {
    NotMade,
    Due(GameTime),
    Made,
}

#[derive(Serialize, Deserialize)]
pub struct Known {
    pub source: ActorId,
    pub attitude: Attitude,
    pub level: AwarenessLevel,
    pub awareness: f32,
    pub relevance: f32,
    pub position: Vec3,
    pub velocity: Vec3,
    pub time: GameTime,
    pub witnessed: GameTime,
    pub call: CallState,
    pub traces: Vec<Trace>,
}

#[derive(Serialize, Deserialize)]
pub struct ThreatRow {
    pub source: ActorId,
    pub amount: f32,
}

#[derive(Serialize, Deserialize)]
pub struct ThreatState {
    pub rows: Vec<ThreatRow>,
    pub target: Option<ActorId>,
    pub taunt: Option<(ActorId, GameTime)>,
}

#[derive(Serialize, Deserialize)]
pub struct ThreatModifiers {
    pub factors: BTreeMap<ActorId, f32>,
}

#[derive(Serialize, Deserialize)]
pub struct Sensed {
    pub sense: Name,
    pub source: Option<ActorId>,
    pub attitude: Attitude,
    pub position: Vec3,
    pub strength: f32,
    pub magnitude: f32,
    pub tags: Vec<Tag>,
    pub level: Option<AwarenessLevel>,
    pub is_new: bool,
}

#[derive(Serialize, Deserialize)]
pub enum PerceptionEvent {
    Sensed(Sensed),
    Lost {
        sense: Name,
        source: ActorId,
        attitude: Attitude,
        position: Vec3,
    },
    Forgotten {
        source: ActorId,
        attitude: Attitude,
        position: Vec3,
    },
    AwarenessChanged {
        source: ActorId,
        attitude: Attitude,
        position: Vec3,
        old: AwarenessLevel,
        new: AwarenessLevel,
    },
    ThreatTargetChanged {
        old: Option<ActorId>,
        new: Option<ActorId>,
    },
    TaunterChanged {
        old: Option<ActorId>,
        new: Option<ActorId>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum SenseInput {
    Noise(Noise),
    Damage { damage: Damage, threat: f32 },
    Touch(ActorId),
    Call(TeamCall),
    Taunt { source: ActorId, duration: Seconds },
    Threat { source: ActorId, amount: f32 },
    Signal(Signal),
    Rays(RayGrant),
    Heard { noise: Noise, walk: f32 },
}

#[derive(Serialize, Deserialize)]
pub struct Signal {
    pub sense: Name,
    pub source: Option<ActorId>,
    pub position: Option<Vec3>,
    pub velocity: Vec3,
    pub magnitude: f32,
    pub tags: Vec<Tag>,
}

#[derive(Serialize, Deserialize)]
pub struct TeamCall {
    pub caller: ActorId,
    pub range: f32,
    pub source: ActorId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub witnessed: GameTime,
}

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
pub struct SightPair {
    pub agent: ActorId,
    pub source: ActorId,
    pub sense: u64,
}

#[derive(Serialize, Deserialize)]
pub struct RayGrant {
    pub pair: SightPair,
    pub first: u32,
    pub count: u32,
    pub is_last: bool,
    pub begun: Option<GameTime>,
}

#[derive(Serialize, Deserialize)]
pub struct RayBudget {
    pub queue: BTreeMap<(GameTime, SightPair), RayGrant>,
    pub waiting: Vec<SightPair>,
}
