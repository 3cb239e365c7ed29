//! Who waits for a path.

use super::super::TICKS_A_TIER;
use crate::world::Minds;
use foeman_core::ActorId;
use foeman_space::Routes;
use foeman_store::{Fault, Sections, Stored, form};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The moves that wait for paths, and the searches that are under way for them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::world) struct Planner {
    /// Those that have had no attempt yet, and those for which a short search was too little.
    pub(super) new: PathQueue,
    pub(super) long: PathQueue,
    /// Whose search a budget has interrupted.
    pub(super) searching: Option<Waiting>,
    pub(super) routes: Routes,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Waiting {
    pub agent: ActorId,
    /// The tick in which it asked.
    pub asked: u64,
}

/// By tier and then by waiting time. Its order follows from who is in it, however they came.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Waiting>", into = "Vec<Waiting>")]
pub(super) struct PathQueue(BinaryHeap<Reverse<(u64, Waiting)>>);

impl Waiting {
    fn of((agent, asked): (ActorId, u64)) -> Self {
        Self { agent, asked }
    }

    fn form(self) -> (form::ActorId, u64) {
        (self.agent.to_form(), self.asked)
    }

    fn turn(self, tier: u8) -> Reverse<(u64, Self)> {
        let handicap = u64::from(TICKS_A_TIER) * u64::from(tier);
        Reverse((self.asked.saturating_add(handicap), self))
    }
}

impl PathQueue {
    pub fn push(&mut self, waiting: Waiting, tier: u8) {
        self.0.push(waiting.turn(tier));
    }

    pub fn pop(&mut self) -> Option<Waiting> {
        self.0.pop().map(|Reverse((_, waiting))| waiting)
    }

    pub fn reorder(&mut self, minds: &Minds) {
        let mut all = std::mem::take(&mut self.0).into_vec();
        for entry in &mut all {
            let Reverse((_, waiting)) = *entry;
            *entry = waiting.turn(minds.tier(waiting.agent));
        }
        self.0 = all.into();
    }

    fn iter(&self) -> impl Iterator<Item = Waiting> {
        self.0.iter().map(|Reverse((_, waiting))| *waiting)
    }

    fn to_form(&self) -> Vec<(form::ActorId, u64)> {
        Vec::from(self.clone())
            .into_iter()
            .map(Waiting::form)
            .collect()
    }

    fn from_form(form: Vec<(form::ActorId, u64)>) -> Result<Self, Fault> {
        Ok(Vec::from_iter(Vec::from_form(form)?.into_iter().map(Waiting::of)).into())
    }
}

/// It must be [reordered](PathQueue::reorder) before it is used.
impl From<Vec<Waiting>> for PathQueue {
    fn from(all: Vec<Waiting>) -> Self {
        Self(all.into_iter().map(|waiting| waiting.turn(0)).collect())
    }
}

impl From<PathQueue> for Vec<Waiting> {
    fn from(queue: PathQueue) -> Self {
        let mut all = Self::from_iter(queue.iter());
        all.sort_unstable_by_key(|waiting| (waiting.asked, waiting.agent));
        all
    }
}

impl Planner {
    pub fn waiting(&self) -> impl Iterator<Item = ActorId> {
        let all = self
            .new
            .iter()
            .chain(self.long.iter())
            .chain(self.searching);
        all.map(|waiting| waiting.agent)
    }

    pub(super) fn backlog(&self) -> usize {
        self.new.0.len() + self.long.0.len() + usize::from(self.searching.is_some())
    }

    /// The level has changed under them.
    pub fn forget_searches(&mut self) {
        self.routes.forget();
    }

    pub fn save(&self, sections: &mut Sections<'_>) -> Result<(), Fault> {
        sections.put(&form::PathQueue(self.new.to_form()))?;
        sections.put(&form::LongPaths {
            searching: self.searching.map(Waiting::form),
            waiting: self.long.to_form(),
            routes: self.routes.to_form(),
        })
    }

    pub fn load(sections: &mut Sections<'_>) -> Result<Self, Fault> {
        let mut planner = Self::default();
        if let Some(form::PathQueue(waiting)) = sections.take()? {
            planner.new = PathQueue::from_form(waiting)?;
        }
        if let Some(form::LongPaths {
            searching,
            waiting,
            routes,
        }) = sections.take()?
        {
            planner.searching = Option::from_form(searching)?.map(Waiting::of);
            planner.long = PathQueue::from_form(waiting)?;
            planner.routes = Stored::from_form(routes)?;
        }
        Ok(planner)
    }
}
