//! What is true of an actor. A fact holds until another of its kind replaces it.

use super::{Micros, Point, QueryLimits, Who};
use foeman_core::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Identity(Identity),
    /// The actor was removed.
    Gone(()),
    Status(Status),
    Stance(Stance),
    Path(Vec<Point>),
    Claim(Option<Claim>),
    /// The token pools of a target.
    Pools(Vec<Pool>),
    Branch(Branch),
    /// The nodes that ended in this tick, in order. It holds for this tick alone.
    Endings(Vec<(u32, NodeEnding)>),
    /// It replaces only the fact about the same key.
    Key(Key),
    Knows(Vec<Known>),
    Threat(Threat),
    Cooldowns(Vec<Cooldown>),
    Decision(Decision),
    Tactics(Tactics),
    /// Why nodes are not running. It replaces only what was said of the same nodes. A node that has
    /// no cause and is not running has its parent's.
    Causes(Vec<(u32, Option<Cause>)>),
    /// Those of its tree's `cooldown` decorators.
    TreeCooldowns(Vec<Cooldown>),
    /// Those of its last query.
    QueryLimits(QueryLimits),
}

/// The one thing that last kept a node from running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    /// The node that is the subject of `text`.
    pub by: u32,
    pub kind: CauseKind,
    pub text: String,
    /// When this first was the cause.
    pub time: Micros,
    /// When it stops being so.
    pub until: Option<Micros>,
    /// A cooldown other than `by` that would turn it away, and when that is over.
    pub cooldown: Option<(u32, Micros)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CauseKind {
    /// A decorator did not let it in.
    Refused,
    Failed,
    /// It may yet start, without being tried again.
    Waiting,
    /// A sibling runs, or has succeeded, in its place.
    Outranked,
    /// An earlier step is running.
    Later,
    /// Its parent chose another child.
    PassedOver,
    Finished,
    Stopped,
    /// It was decided before the recording began.
    Unknown,
}

/// What an actor holds of the world's services.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tactics {
    /// Each a subject and a few words.
    pub notes: Vec<(String, String)>,
    /// Each with what it is: `slot`, `cover`, `peek` or `object`.
    pub places: Vec<(String, Point)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub name: Name,
    pub team: Option<u8>,
    pub radius: f32,
    pub is_agent: bool,
    /// Whether its mind is in the recording.
    pub is_watched: bool,
    pub sight: Option<Sight>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    pub radius: f32,
    pub half_angle: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub is_alive: bool,
    /// Each vital's name, amount and maximum.
    pub vitals: Vec<(Name, f32, f32)>,
    pub tags: Vec<Name>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    pub state: Option<Name>,
    pub role: Option<Name>,
    pub target: Option<Who>,
    pub ability: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub position: Point,
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub tag: Name,
    /// `None` is no limit.
    pub budget: Option<u32>,
    pub free: u32,
    pub cooling: u32,
    pub holders: Vec<Who>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// A [`TreePicture::id`].
    pub tree: u32,
    pub running: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeEnding {
    Succeeded,
    Failed,
    Aborted,
    Refused,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub name: Name,
    pub text: String,
    pub position: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    pub source: Who,
    /// In per cent.
    pub awareness: u8,
    pub level: Name,
    pub senses: Vec<Name>,
    /// When and where it was last sensed, unless it still is.
    pub memory: Option<(Micros, Point)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    pub target: Option<Who>,
    pub taunter: Option<Who>,
    pub rows: Vec<(Who, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cooldown {
    pub id: Name,
    pub is_reaction: bool,
    pub until: Micros,
    pub length: f32,
}

/// One weighing of an agent's actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub time: Micros,
    pub set: Name,
    pub chosen: Option<Name>,
    pub thwarted: Option<String>,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub id: Name,
    pub score: Option<f32>,
    /// Its factors, or what turned it down.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreePicture {
    /// Its number in this recording.
    pub id: u32,
    pub name: Name,
    pub keys: Vec<Name>,
    /// Each before its children.
    pub nodes: Vec<NodePicture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodePicture {
    pub depth: u16,
    pub label: String,
    /// What its author called it.
    pub name: Option<String>,
    /// Its file and line, and from version 2 its column.
    pub place: String,
    /// Whether it is a decorator or service that was written on the next node, whose depth it has.
    pub is_inline: bool,
}

impl NodePicture {
    /// Its file and its line.
    pub fn line(&self) -> &str {
        let without_column = self.place.rsplit_once(':').map(|(rest, _)| rest);
        let has_line = |rest: &&str| {
            let line = rest.rsplit_once(':');
            line.is_some_and(|(_, line)| line.parse::<u32>().is_ok())
        };
        without_column.filter(has_line).unwrap_or(&self.place)
    }
}
