//! What a service sees of the world in a serial phase, and what it gives back.

use crate::{AgentStatus, Event, EventKind, Library, Mind};
use foeman_combat::{Targeting, Tokens};
use foeman_core::{ActorId, Actors, GameTime, Name, Rng};
use foeman_perception::SenseInput;
use foeman_space::{Navigation, Scratch};

#[doc(hidden)]
pub struct ServiceContext<'a> {
    pub now: GameTime,
    pub actors: &'a Actors,
    pub library: &'a Library,
    pub targeting: &'a Targeting,
    pub tokens: &'a Tokens,
    pub navigation: Option<&'a dyn Navigation>,
    pub minds: &'a dyn Fn(ActorId) -> Option<&'a Mind>,
    /// It follows from the world's seed and the time.
    pub rng: Rng,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut Vec<Event>,
    pub output: &'a mut ServiceOutput,
}

#[derive(Default)]
#[doc(hidden)]
pub struct ServiceOutput {
    /// Agents whose runs hold something that has changed.
    pub woken: Vec<ActorId>,
    pub told: Vec<(ActorId, SenseInput)>,
    /// Each user, the thing that it has used, and the kind of object that this is.
    pub used: Vec<(ActorId, ActorId, Name)>,
}

/// Why an actor must give back what it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(hidden)]
pub enum Departure {
    Paused,
    Died,
    Removed,
    Reset,
    /// It keeps what has nothing to do with its group.
    Regrouped,
}

impl<'a> ServiceContext<'a> {
    pub(super) fn raise(&mut self, agent: ActorId, kind: EventKind) {
        self.events.push(Event::new(self.now, Some(agent), kind));
    }

    pub(super) fn wake(&mut self, agent: ActorId) {
        self.output.woken.push(agent);
    }

    pub(super) fn active_mind(&self, agent: ActorId) -> Option<&'a Mind> {
        (self.minds)(agent).filter(|mind| mind.status() == AgentStatus::Active)
    }
}
