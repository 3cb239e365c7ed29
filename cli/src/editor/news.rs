//! What a scene and an attached game have in common: orders go in, and news comes out.

use super::drafts::Drafts;
use foeman::Name;
use foeman::attach::protocol::{self, EditorEnd, Hit, Notice, Report};
use foeman::record::format::{Frame, Plan, PoseCoder};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::mpsc::TryRecvError;

/// An answer ends after this many moves and facts, so that the page can draw in between.
const MAX_PARTS: usize = 100_000;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Reload(Drafts),
    Control(Option<String>),
    Steer {
        direction: [f32; 2],
        is_running: bool,
        aim: Option<[f32; 3]>,
    },
    Use(Name),
    Noise {
        at: [f32; 3],
        loudness: f32,
    },
    Obstacle {
        at: [f32; 3],
        size: f32,
    },
    ClearObstacles,
    #[serde(untagged)]
    Debug(protocol::Order),
}

#[derive(Default, Serialize)]
pub struct News {
    pub opening: Option<Opening>,
    frames: Vec<Frame>,
    pub hit: Option<Hit>,
    pub notices: Vec<Notice>,
    pub status: Status,
    #[serde(skip)]
    pub nodes: Option<String>,
    #[serde(skip)]
    parts: usize,
}

#[derive(Serialize)]
pub struct Opening {
    title: String,
    plan: Plan,
    pub scene: Option<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Running,
    Paused,
    Over,
    Gone,
}

impl News {
    pub fn is_full(&self) -> bool {
        self.hit.is_some() || self.parts > MAX_PARTS
    }

    pub fn complain(&mut self, cause: impl ToString) {
        self.notices.push(Notice::of(Err::<String, _>(cause)));
    }
}

/// The editor's end of a world.
pub struct Watch {
    end: EditorEnd,
    poses: PoseCoder,
    status: Status,
}

impl Watch {
    pub fn new(end: EditorEnd) -> Self {
        Self {
            end,
            poses: PoseCoder::default(),
            status: Status::Running,
        }
    }

    pub fn send(&self, order: protocol::Order, news: &mut News) {
        if !self.end.send(order) {
            news.complain("The game takes no orders: it has gone, or it neither ticks nor asks whether to pause.");
        }
    }

    pub fn gather(&mut self, news: &mut News) {
        while !news.is_full() {
            match self.end.next_report() {
                Ok(Report::Opening(header)) => {
                    (news.frames, news.parts) = (Vec::new(), 0);
                    news.opening = Some(Opening {
                        title: header.title,
                        plan: header.plan,
                        scene: None,
                    });
                }
                Ok(Report::Frame(mut frame)) => {
                    self.poses.resolve(&mut frame);
                    news.parts += 1 + frame.moves.len() + frame.facts.len() + frame.entries.len();
                    news.frames.push(frame);
                }
                Ok(Report::Hit(hit)) => (news.hit, self.status) = (Some(hit), Status::Paused),
                Ok(Report::Nodes(nodes)) => news.nodes = Some(nodes),
                Ok(Report::Notice(notice)) => news.notices.push(notice),
                Ok(Report::Refused(cause)) => news.complain(cause),
                Ok(Report::Paused(true)) => self.status = Status::Paused,
                Ok(Report::Paused(false)) => self.status = Status::Running,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.status = Status::Gone;
                    break;
                }
            }
        }
        news.status = self.status;
    }
}
