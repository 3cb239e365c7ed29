//! What a world reports.

mod convert;
mod field;
mod kind;
mod points;

pub use field::Field;
pub use kind::EventKind;
pub use points::map_points;

use foeman_core::{ActorId, GameTime, Vec3};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// Something that happened in a world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    time: GameTime,
    agent: Option<ActorId>,
    kind: EventKind,
}

stored_struct!(Event as Event { time, agent, kind });

impl Event {
    /// Every kind of event, for reference pages and for checking names in files.
    pub const CATALOG: &[EventInfo] = kind::CATALOG;

    /// An event at `time` that is about `agent`.
    pub fn new(time: GameTime, agent: Option<ActorId>, kind: EventKind) -> Self {
        Self { time, agent, kind }
    }

    /// The time of the tick in which it happened, or of the last tick if it came of a call.
    pub fn time(&self) -> GameTime {
        self.time
    }

    /// The actor that it is about, if it is about one.
    pub fn agent(&self) -> Option<ActorId> {
        self.agent
    }

    /// What happened.
    pub fn kind(&self) -> &EventKind {
        &self.kind
    }

    /// The event with every position in it converted.
    #[doc(hidden)]
    pub fn with_points(mut self, convert: impl Fn(Vec3) -> Vec3) -> Self {
        self.kind.convert_points(&convert);
        self
    }

    /// Its name in logs and scenes, such as `key_changed`.
    pub fn name(&self) -> &'static str {
        self.kind.name()
    }
}

/// The description of one kind of event.
#[derive(Clone, Copy, Debug)]
pub struct EventInfo {
    name: &'static str,
    summary: &'static str,
    fields: &'static [&'static str],
}

impl EventInfo {
    /// Describes a kind of event, such as a host's own.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        fields: &'static [&'static str],
    ) -> Self {
        Self {
            name,
            summary,
            fields,
        }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// When it is raised.
    pub fn summary(&self) -> &'static str {
        self.summary.trim()
    }

    /// The names of its fields, besides `time`, `event` and `agent`.
    pub fn fields(&self) -> &'static [&'static str] {
        self.fields
    }
}
