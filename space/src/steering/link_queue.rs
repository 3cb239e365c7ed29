//! Taking turns at links. Bodies cross one way at a time, nearest first, and those who wait leave room
//! for those who land.

use foeman_core::ActorId;
use foeman_store::{stored_enum, stored_struct};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A body this many metres along its path from a link is in the link's queue.
pub(super) const QUEUE_LENGTH: f32 = 12.0;
/// A body this near, in its own radii, is ready to cross.
pub(super) const READY: f32 = 9.0;
/// One way keeps the link for at most this many seconds while somebody is ready at the other end.
const LONGEST_TURN: f32 = 6.0;

/// What a body in a link's queue may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    /// It is next.
    Go,
    /// It waits behind another.
    #[default]
    Follow,
    /// Bodies are coming the other way.
    MakeRoom,
}

stored_enum!(Turn as LinkTurn { Go, Follow, MakeRoom });

impl Turn {
    /// How far from the link's start it waits, in its own radii.
    pub(super) fn distance(self) -> f32 {
        match self {
            Self::Go => 0.0,
            Self::Follow => 2.5,
            Self::MakeRoom => 6.0,
        }
    }
}

/// A body that is on a link or in its queue, on one tick.
#[derive(Clone, Copy, Debug)]
pub struct LinkVisit {
    pub(super) agent: ActorId,
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    pub(super) stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Queueing { distance: f32, is_ready: bool },
    Starting,
    Crossing,
}

impl LinkVisit {
    /// The link's ends in a fixed order, and whether the body goes from the first to the second.
    fn link(&self) -> ([[u32; 3]; 2], bool) {
        let [from, to] = [self.from, self.to].map(|end| end.to_array().map(f32::to_bits));
        ([from.min(to), from.max(to)], from < to)
    }

    /// Those on the link come first.
    fn distance(&self) -> f32 {
        match self.stage {
            Stage::Queueing { distance, .. } => distance,
            _ => -1.0,
        }
    }
}

/// Which way each link that is in use is being crossed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LinkQueues {
    /// Sorted by their ends.
    passages: Vec<Passage>,
    #[serde(skip)]
    spare: Vec<Passage>,
}

stored_struct!(LinkQueues as LinkQueues { passages } except { spare });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Passage {
    /// The bits of their coordinates.
    ends: [[u32; 3]; 2],
    is_forward: bool,
    /// Seconds for which somebody has been ready to go the other way.
    opposed: f32,
}

stored_struct!(Passage as LinkPassage { ends, is_forward, opposed });

impl LinkQueues {
    /// Empties this tick's `visits`. Each body in a queue is told its turn, and whether the queue has moved.
    pub fn take_turns(
        &mut self,
        visits: &mut Vec<LinkVisit>,
        dt: f32,
        mut tell: impl FnMut(ActorId, Turn, bool),
    ) {
        visits.sort_unstable_by(|a, b| {
            let by_distance = a.distance().total_cmp(&b.distance());
            a.link()
                .0
                .cmp(&b.link().0)
                .then(by_distance)
                .then(a.agent.cmp(&b.agent))
        });
        for visitors in visits.chunk_by(|a, b| a.link().0 == b.link().0) {
            let (ends, is_forward) = visitors[0].link();
            let known = self.passages.binary_search_by_key(&ends, |it| it.ends);
            let new = Passage {
                ends,
                is_forward,
                opposed: 0.0,
            };
            let mut passage = known.map_or(new, |index| self.passages[index]);
            passage.take_turns(visitors, dt, &mut tell);
            self.spare.push(passage);
        }
        visits.clear();
        self.passages.clear();
        std::mem::swap(&mut self.passages, &mut self.spare);
    }
}

impl Passage {
    /// `visitors` come nearest first.
    fn take_turns(
        &mut self,
        visitors: &[LinkVisit],
        dt: f32,
        tell: &mut impl FnMut(ActorId, Turn, bool),
    ) {
        let is_anyone_ready = |is_forward: bool| {
            let mut side = visitors.iter().filter(|it| it.link().1 == is_forward);
            side.any(|it| matches!(it.stage, Stage::Queueing { is_ready: true, .. }))
        };
        let is_in_use = visitors[0].distance() < 0.0;
        let is_opposed = is_anyone_ready(!self.is_forward);
        self.opposed = if is_opposed { self.opposed + dt } else { 0.0 };
        let mut is_closing =
            is_opposed && (self.opposed > LONGEST_TURN || !is_anyone_ready(self.is_forward));
        if is_closing && !is_in_use {
            (self.is_forward, self.opposed, is_closing) = (!self.is_forward, 0.0, false);
        }
        let has_moved = visitors.iter().any(|it| it.stage == Stage::Starting);
        let mut is_first = !is_closing;
        for visitor in visitors.iter().filter(|it| it.distance() >= 0.0) {
            let turn = match visitor.link().1 == self.is_forward {
                true if std::mem::take(&mut is_first) => Turn::Go,
                true => Turn::Follow,
                false => Turn::MakeRoom,
            };
            tell(visitor.agent, turn, has_moved);
        }
    }
}
