//! The seats of smart objects that agents have reserved.

use super::{Departure, Marks, RunLease, Seen, ServiceContext, WorldService};
use crate::EventKind;
use crate::agent::AgentState;
use foeman_core::{ActorId, GameTime, Name};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Seats {
    taken: Vec<Seat>,
    /// Things that have been used, and when they can be again.
    cooling: Vec<(ActorId, GameTime)>,
}

stored_struct!(Seats as Seats { taken, cooling });

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub user: ActorId,
    pub run: u32,
    pub thing: ActorId,
    pub object: Name,
    pub index: u32,
}

stored_struct!(Seat as TakenSeat { user, run, thing, object, index });

pub enum SeatOrder {
    /// The first of these things' seats that is free.
    Take {
        run: u32,
        object: Name,
        wanted: Vec<(ActorId, u32)>,
    },
    /// The object's effect is due.
    Use {
        run: u32,
    },
    Leave {
        run: u32,
    },
}

impl Seats {
    /// The seat that an agent took last.
    pub fn of(&self, user: ActorId) -> Option<&Seat> {
        self.taken.iter().rfind(|seat| seat.user == user)
    }

    pub(crate) fn held_by(&self, user: ActorId, run: u32) -> Option<&Seat> {
        self.taken
            .iter()
            .find(|seat| seat.user == user && seat.run == run)
    }

    pub(crate) fn is_free(&self, (thing, index): (ActorId, u32), now: GameTime) -> bool {
        !self
            .taken
            .iter()
            .any(|seat| seat.thing == thing && seat.index == index)
            && !self
                .cooling
                .iter()
                .any(|&(used, until)| used == thing && now < until)
    }

    fn leave(&mut self, is_meant: impl Fn(&Seat) -> bool, cx: &mut ServiceContext<'_>) {
        for Seat {
            user,
            thing,
            object,
            index,
            ..
        } in self.taken.extract_if(.., |seat| is_meant(seat))
        {
            cx.raise(
                user,
                EventKind::SeatLeft {
                    object,
                    thing,
                    seat: index + 1,
                },
            );
            cx.wake(user);
        }
    }
}

impl WorldService for Seats {
    type Order = SeatOrder;
    type Lease = RunLease;

    fn carry_out(&mut self, user: ActorId, order: SeatOrder, cx: &mut ServiceContext<'_>) {
        match order {
            SeatOrder::Take {
                run,
                object,
                wanted,
            } => {
                if let Some((thing, index)) =
                    wanted.into_iter().find(|&seat| self.is_free(seat, cx.now))
                {
                    cx.raise(
                        user,
                        EventKind::SeatTaken {
                            object: object.clone(),
                            thing,
                            seat: index + 1,
                        },
                    );
                    self.taken.push(Seat {
                        user,
                        run,
                        thing,
                        object,
                        index,
                    });
                }
                cx.wake(user);
            }
            SeatOrder::Use { run } => {
                let Some(Seat { thing, object, .. }) = self.held_by(user, run).cloned() else {
                    return;
                };
                let cooldown = cx
                    .library
                    .tactics()
                    .objects
                    .get(&object)
                    .map(|def| def.cooldown);
                self.cooling.retain(|(_, until)| cx.now < *until);
                self.cooling
                    .extend(cooldown.map(|cooldown| (thing, cx.now.deadline(cooldown))));
                cx.output.used.push((user, thing, object));
            }
            SeatOrder::Leave { run } => self.leave(|seat| seat.user == user && seat.run == run, cx),
        }
    }

    fn release(RunLease { run }: RunLease, _: &AgentState) -> Option<SeatOrder> {
        Some(SeatOrder::Leave { run })
    }

    fn release_actor(&mut self, actor: ActorId, why: Departure, cx: &mut ServiceContext<'_>) {
        let (is_gone, is_out) = (why == Departure::Removed, why != Departure::Regrouped);
        self.leave(
            |seat| (seat.user == actor && is_out) || (seat.thing == actor && is_gone),
            cx,
        );
    }

    fn record(&self, actor: &Seen<'_>, marks: &mut Marks) {
        for seat in &self.taken {
            if seat.user == actor.id {
                marks.notes.push((
                    "seat",
                    format!("{} of {}", seat.index + 1, actor.name_of(seat.thing)),
                ));
                marks.places.extend(
                    actor
                        .actors
                        .get(seat.thing)
                        .map(|it| ("object", it.position())),
                );
            } else if seat.thing == actor.id {
                marks
                    .notes
                    .push(("reserved by", actor.name_of(seat.user).into()));
            }
        }
    }
}
