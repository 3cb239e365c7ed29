//! Path following and avoidance.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct SteeringState {
    pub asleep: bool,
    pub velocity: Vec2,
    #[serde(default)]
    pub polygon: Option<PolygonId>,
    #[serde(default)]
    pub cruise: Option<Cruise>,
    pub journey: Journey,
    pub avoidance: Avoidance,
}

#[derive(Serialize, Deserialize)]
pub struct Cruise {
    pub elapsed: f32,
    pub lasts: f32,
    pub gaze: Gaze,
    pub leg: Option<CruiseLeg>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gaze {
    Ahead,
    At(Place),
    Fixed(Option<Vec2>),
}

#[derive(Serialize, Deserialize)]
pub struct CruiseLeg {
    pub distance: f32,
    pub handover: f32,
    pub preferred: PreferredMotion,
}

#[derive(Serialize, Deserialize)]
pub struct PreferredMotion {
    pub direction: Vec2,
    pub speed: f32,
    pub velocity: Vec2,
    pub pace: f32,
    pub corner: Vec3,
    pub onward: Vec2,
    pub to_corner: f32,
    pub remaining: f32,
    pub stop: Vec3,
    pub stop_within: f32,
    pub ends_move: bool,
    pub destination: Vec3,
    pub followed: Option<ActorId>,
    pub stalled: f32,
    pub is_waiting: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Journey {
    pub handle: Option<CommandHandle>,
    pub destination: Vec3,
    pub cursor: PathCursor,
    pub nearest: f32,
    pub stalled: f32,
    pub blame: f32,
    pub turning: Option<f32>,
    pub crossing: Option<Crossing>,
    #[serde(default)]
    pub link_turn: LinkTurn,
    #[serde(default)]
    pub has_queue_moved: bool,
    #[serde(default)]
    pub queued: f32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkTurn {
    Go,
    #[default]
    Follow,
    MakeRoom,
}

#[derive(Serialize, Deserialize)]
pub struct LinkQueues {
    pub passages: Vec<LinkPassage>,
}

#[derive(Serialize, Deserialize)]
pub struct LinkPassage {
    pub ends: [[u32; 3]; 2],
    pub is_forward: bool,
    pub opposed: f32,
}

#[derive(Serialize, Deserialize)]
pub struct PathCursor {
    pub next: u32,
    pub stop: u32,
    pub beyond: f32,
    pub anchor: Vec2,
    pub until_look: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Crossing {
    pub kind: Name,
    pub from: Vec3,
    pub to: Vec3,
    pub seconds: f32,
    pub finished: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Avoidance {
    pub clearance: f32,
    pub until_look: f32,
    pub swerve: Option<Vec2>,
    pub insisting: f32,
    pub overlaps: bool,
    pub skirting: Skirting,
    pub way: RightOfWay,
    #[serde(default)]
    pub outermost: Option<f32>,
    #[serde(default)]
    pub scatter: Option<Vec2>,
    #[serde(default)]
    pub was_idle: bool,
    #[serde(default)]
    pub closing_speed: f32,
    #[serde(default)]
    pub goal: GoalCrowd,
    #[serde(default)]
    pub jam: Option<Jam>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct GoalCrowd {
    pub is_full: bool,
    pub rest_goal: Option<Vec3>,
}

#[derive(Serialize, Deserialize)]
pub struct Jam {
    pub at: Vec3,
    pub metres: f32,
    pub age: f32,
    pub is_avoided: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub struct Skirting {
    pub timer: f32,
    pub goes_left: bool,
}

#[derive(Serialize, Deserialize)]
pub struct RightOfWay {
    pub asked: Option<Nudge>,
    pub asked_in_queue: Option<Nudge>,
    pub place: Option<QueuePlace>,
    pub slowed: f32,
    pub asks: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Nudge {
    pub target: ActorId,
    pub sender: ActorId,
    pub rank: NudgeRank,
    pub place: Option<QueuePlace>,
    pub from: Vec2,
    pub heading: Vec2,
    pub seconds_left: f32,
}

#[derive(Serialize, Deserialize)]
pub struct NudgeRank {
    pub goal: i32,
    pub owner: ActorId,
    pub loans: u8,
}

#[derive(Serialize, Deserialize)]
pub struct QueuePlace {
    pub owner: ActorId,
    pub corner: Vec2,
    pub onward: Vec2,
    pub distance: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Steering {
    pub velocity: Vec3,
    pub facing: Option<Vec3>,
    pub status: MoveStatus,
    pub nudge: Option<Nudge>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveStatus {
    Idle,
    Following,
    Arrived,
    AtLink { from: Vec3, to: Vec3 },
    Held,
    Waiting,
    Stuck,
}

#[derive(Serialize, Deserialize)]
pub struct Walkers(pub Vec<Walker>);

#[derive(Serialize, Deserialize)]
pub struct Walker {
    pub agent: ActorId,
    pub state: SteeringState,
    pub output: Steering,
    pub is_steered: bool,
    pub is_yielding: bool,
}
