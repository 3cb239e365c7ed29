//! The cover that agents have reserved.

use super::{Departure, Marks, RunLease, Seen, ServiceContext, WorldService};
use crate::EventKind;
use crate::agent::AgentState;
use foeman_core::math::flat;
use foeman_core::{ActorId, Vec3};
use foeman_space::Cover;
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Two agents' hide and peek points keep this many metres apart, so that bodies which stop short still have a metre.
const ROOM: f32 = 1.4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Covers {
    by_agent: BTreeMap<ActorId, HeldCover>,
}

stored_struct!(Covers as Covers { by_agent });

#[derive(Clone, Serialize, Deserialize)]
pub struct HeldCover {
    pub run: u32,
    pub cover: Cover,
    /// Where the threat was when the cover was last judged.
    pub threat: Vec3,
    pub stature: f32,
}

stored_struct!(HeldCover as HeldCover { run, cover, threat, stature });

pub enum CoverOrder {
    Reserve(HeldCover),
    /// The threat has moved, and the cover still holds.
    Update(HeldCover),
    Leave {
        run: u32,
        cause: &'static str,
    },
}

fn places_used(cover: &Cover) -> impl Iterator<Item = Vec3> {
    cover
        .peek_points()
        .first()
        .copied()
        .into_iter()
        .chain([cover.hide_point()])
}

/// Hide and peek points that are reserved.
#[derive(Default)]
pub(crate) struct Taken(Vec<Vec3>);

impl Taken {
    pub fn leaves_room_for(&self, cover: &Cover) -> bool {
        let is_clear = |own: Vec3| {
            self.0
                .iter()
                .all(|it| it.distance_squared(own) >= ROOM * ROOM)
        };
        places_used(cover).all(is_clear)
    }
}

impl Covers {
    pub fn of(&self, agent: ActorId) -> Option<&HeldCover> {
        self.by_agent.get(&agent)
    }

    /// What others hold that could crowd a cover whose hide point is within `radius` of `centre`.
    pub(crate) fn taken_near(&self, agent: Option<ActorId>, centre: Vec3, radius: f32) -> Taken {
        let reach = radius + Cover::MOST_METRES_TO_PEEK + ROOM;
        let others = self
            .by_agent
            .iter()
            .filter(|(holder, _)| Some(**holder) != agent);
        let taken = others.flat_map(|(_, held)| places_used(&held.cover));
        Taken(
            taken
                .filter(|place| flat(*place - centre).length() <= reach)
                .collect(),
        )
    }

    fn leave(&mut self, agent: ActorId, cause: &str, cx: &mut ServiceContext<'_>) {
        if let Some(held) = self.by_agent.remove(&agent) {
            let (position, cause) = (held.cover.hide_point(), cause.into());
            cx.raise(agent, EventKind::CoverLeft { position, cause });
        }
    }
}

impl WorldService for Covers {
    type Order = CoverOrder;
    type Lease = RunLease;

    fn carry_out(&mut self, agent: ActorId, order: CoverOrder, cx: &mut ServiceContext<'_>) {
        let holds = |run: u32| self.of(agent).is_some_and(|held| held.run == run);
        match order {
            CoverOrder::Reserve(held) => {
                let taken = self.taken_near(Some(agent), held.cover.hide_point(), 0.0);
                if taken.leaves_room_for(&held.cover) {
                    self.leave(agent, "left", cx);
                    let (position, low) = (held.cover.hide_point(), held.cover.is_low());
                    cx.raise(agent, EventKind::CoverTaken { position, low });
                    self.by_agent.insert(agent, held);
                }
                cx.wake(agent);
            }
            CoverOrder::Update(held) if holds(held.run) => drop(self.by_agent.insert(agent, held)),
            CoverOrder::Leave { run, cause } if holds(run) => self.leave(agent, cause, cx),
            CoverOrder::Update(_) | CoverOrder::Leave { .. } => {}
        }
    }

    fn release(RunLease { run }: RunLease, _: &AgentState) -> Option<CoverOrder> {
        Some(CoverOrder::Leave { run, cause: "left" })
    }

    fn release_actor(&mut self, actor: ActorId, why: Departure, cx: &mut ServiceContext<'_>) {
        if why != Departure::Regrouped {
            self.leave(actor, "left", cx);
        }
    }

    fn record(&self, actor: &Seen<'_>, marks: &mut Marks) {
        let Some(HeldCover { cover, .. }) = self.of(actor.id) else {
            return;
        };
        let height = if cover.is_low() { "low" } else { "high" };
        let peeks = ["no peek point", "one peek point", "two peek points"]
            [cover.peek_points().len().min(2)];
        marks
            .notes
            .push(("cover", format!("{height}, with {peeks}")));
        marks.places.push(("cover", cover.hide_point()));
        marks
            .places
            .extend(cover.peek_points().iter().map(|peek| ("peek", *peek)));
    }
}
