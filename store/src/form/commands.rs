//! Commands to bodies, and the host's answers.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct CommandHandle {
    pub agent: ActorId,
    pub serial: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Command {
    pub agent: ActorId,
    pub kind: CommandKind,
}

#[derive(Serialize, Deserialize)]
pub enum CommandKind {
    Move {
        handle: CommandHandle,
        path: Vec<Waypoint>,
        stop_within: f32,
        arrive_facing: Option<Vec3>,
    },
    Face(Option<Place>),
    Turn {
        handle: CommandHandle,
        toward: Place,
    },
    SetGait(Gait),
    StartAbility {
        handle: CommandHandle,
        ability: Ability,
        context: AbilityContext,
    },
    Stop {
        handle: CommandHandle,
        reason: EndReason,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Waypoint {
    pub position: Vec3,
    pub link: Option<Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gait {
    Idle,
    Walk,
    Run,
    Sprint,
}

#[derive(Serialize, Deserialize)]
pub enum Ability {
    Named(Name),
    Tagged(Tag),
}

#[derive(Serialize, Deserialize)]
pub struct AbilityContext {
    pub target: Option<ActorId>,
    pub object: Option<ActorId>,
    pub magnitude: f32,
    pub event_tag: Option<Tag>,
    pub context_tags: Vec<Tag>,
    pub direction: Option<Vec3>,
    pub point: Option<Vec3>,
    pub target_distance: Option<f32>,
    pub target_direction: Option<Vec3>,
    pub agent_tags: Vec<Tag>,
    pub target_tags: Vec<Tag>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    Completed,
    Interrupted,
    Cancelled,
    TimedOut,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Accepted,
    Refused(Name),
    WindowOpened(Name),
    WindowClosed(Name),
    Succeeded,
    Failed,
    Interrupted,
}
