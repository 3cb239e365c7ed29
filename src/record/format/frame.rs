//! One tick of a recording.

use super::{Fact, Micros, Patch, Plan, Point, QueryPicture, Scenery, TreePicture, Who};
use foeman_core::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub title: String,
    pub plan: Plan,
}

/// What changed in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub time: Micros,
    /// A key frame says everything again, so a recording can begin with it.
    pub is_key: bool,
    /// Trees that no frame since the last key frame has described.
    pub trees: Vec<TreePicture>,
    pub scenery: Option<Scenery>,
    pub moves: Vec<Move>,
    pub facts: Vec<(Who, Fact)>,
    pub entries: Vec<Entry>,
}

/// An actor's new pose. In a file, `who` counts on from the move before it and the rest from the
/// actor's last pose, which leaves small numbers that repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub who: Who,
    pub position: Point,
    pub heading: i32,
}

impl Move {
    /// This move as it is stored.
    pub fn relative_to(self, last_pose: Self, previous_mover: Who) -> Self {
        Self {
            who: self.who.wrapping_sub(previous_mover),
            position: [0, 1, 2]
                .map(|axis| self.position[axis].wrapping_sub(last_pose.position[axis])),
            heading: self.heading.wrapping_sub(last_pose.heading),
        }
    }
}

/// Turns stored moves back into poses.
#[derive(Default)]
pub struct PoseCoder(BTreeMap<Who, Move>);

impl PoseCoder {
    pub fn resolve(&mut self, frame: &mut Frame) {
        if frame.is_key {
            self.0.clear();
        }
        let mut who: Who = 0;
        for step in &mut frame.moves {
            who = who.wrapping_add(step.who);
            let pose = self.0.entry(who).or_default();
            *pose = Move {
                who,
                position: [0, 1, 2]
                    .map(|axis| pose.position[axis].wrapping_add(step.position[axis])),
                heading: pose.heading.wrapping_add(step.heading),
            };
            *step = *pose;
        }
    }
}

/// An event, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub who: Option<Who>,
    pub name: Name,
    pub text: String,
    pub detail: Option<Detail>,
}

impl Entry {
    pub const ABORTED: &str = "aborted";
    pub const EXPLAINED: &str = "explained";
    pub const INFLUENCE: &str = "influence";
    pub const LEVEL: &str = "level";
    pub const NOISE: &str = "noise";
    pub const QUERY: &str = "query";
}

/// What an event has to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    Noise {
        position: Point,
        loudness: f32,
    },
    Query(Box<QueryPicture>),
    /// The parts of the level that have changed. In a key frame, all that differ from the header.
    Level(Vec<Patch>),
    /// Every influence map that holds anything.
    Influence(Vec<LayerPicture>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerPicture {
    pub name: Name,
    /// In centimetres.
    pub cell_size: f32,
    /// A point of each cell's ground, and its value in hundredths.
    pub cells: Vec<(Point, i32)>,
}
