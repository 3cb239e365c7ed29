//! What a brain asks of its body. All of it is plain data.

use crate::{ActorId, Actors, Name, Place, Tag};
use foeman_store::{stored_enum, stored_struct};
use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// Names a command that takes time, so that the host can answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CommandHandle {
    agent: ActorId,
    serial: u32,
}

stored_struct!(CommandHandle as CommandHandle { agent, serial });

impl CommandHandle {
    /// Puts together what [`CommandHandle::agent`] and [`CommandHandle::serial`] gave.
    pub const fn from_parts(agent: ActorId, serial: u32) -> Self {
        Self { agent, serial }
    }

    /// Whose command it is.
    pub const fn agent(self) -> ActorId {
        self.agent
    }

    /// Which of that agent's commands it is.
    pub const fn serial(self) -> u32 {
        self.serial
    }
}

/// One order for one agent's body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// Whose body.
    pub agent: ActorId,
    /// What to do.
    pub kind: CommandKind,
}

stored_struct!(Command as Command { agent, kind });

/// What a body is to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CommandKind {
    /// Walk this path in place of any earlier one, and finish the handle on arrival.
    #[non_exhaustive]
    Move {
        /// For the answer.
        handle: CommandHandle,
        /// From where the body stands to the goal.
        path: Arc<[Waypoint]>,
        /// The body has arrived when this much of the path is left, in metres.
        stop_within: f32,
        /// Which way to face on arrival.
        arrive_facing: Option<Vec3>,
    },
    /// Keep facing this from now on. With `None`, face the way of travel.
    Face(Option<Place>),
    /// Turn towards this, whatever the focus. The world ends it when the body faces that way.
    #[non_exhaustive]
    Turn {
        /// For the answer.
        handle: CommandHandle,
        /// What to turn to.
        toward: Place,
    },
    /// Move at this pace from now on.
    SetGait(Gait),
    /// Play an ability. Accept or refuse the handle, and finish it when the ability is over.
    #[non_exhaustive]
    StartAbility {
        /// For the answers.
        handle: CommandHandle,
        /// Which one.
        ability: Ability,
        /// At whom, and why.
        context: Box<AbilityContext>,
    },
    /// Stop a move, turn or ability. It needs no answer.
    #[non_exhaustive]
    Stop {
        /// Which.
        handle: CommandHandle,
        /// Why.
        reason: EndReason,
    },
}

stored_enum!(CommandKind as CommandKind {
    Move { handle, path, stop_within, arrive_facing }, Face(place), Turn { handle, toward },
    SetGait(gait), StartAbility { handle, ability, context }, Stop { handle, reason },
});

/// A corner of a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is.
    pub position: Vec3,
    /// The kind of link, such as `ladder`, that leads here from the corner before. `None` is a walk.
    pub link: Option<Name>,
}

stored_struct!(Waypoint as Waypoint { position, link });

impl Waypoint {
    /// A corner that is walked to, or reached by a `link`.
    pub fn new(position: Vec3, link: Option<Name>) -> Self {
        Self { position, link }
    }
}

/// How fast a body moves. The host knows what each means in metres a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gait {
    /// Stand still.
    Idle,
    /// Walk. A body starts with this gait.
    #[default]
    Walk,
    /// Run.
    Run,
    /// Run flat out.
    Sprint,
}

stored_enum!(Gait as Gait { Idle, Walk, Run, Sprint });

/// Which of a body's abilities is meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ability {
    /// The one of this name.
    Named(Name),
    /// Whichever carries this tag.
    Tagged(Tag),
}

stored_enum!(Ability as Ability { Named(name), Tagged(tag) });

impl Ability {
    /// The name or the tag.
    pub fn label(&self) -> &Name {
        match self {
            Self::Named(name) => name,
            Self::Tagged(tag) => tag.name(),
        }
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label().fmt(f)
    }
}

/// What an ability is told as it starts. Begin with `default()` and set the fields that apply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AbilityContext {
    /// Whom it is aimed at.
    pub target: Option<ActorId>,
    /// Another actor that it concerns, such as a door or a projectile.
    pub object: Option<ActorId>,
    /// How strongly.
    pub magnitude: f32,
    /// The tag of the stimulus or event that caused it.
    pub event_tag: Option<Tag>,
    /// More about the cause.
    pub context_tags: Vec<Tag>,
    /// A direction that goes with it, such as where a blow comes from.
    pub direction: Option<Vec3>,
    /// A point that goes with it.
    pub point: Option<Vec3>,
    /// From centre to centre. The library fills it in.
    pub target_distance: Option<f32>,
    /// A unit vector from the agent to the target. The library fills it in.
    pub target_direction: Option<Vec3>,
    /// The agent's tags. The library fills them in.
    pub agent_tags: Vec<Tag>,
    /// The target's tags. The library fills them in.
    pub target_tags: Vec<Tag>,
}

stored_struct!(AbilityContext as AbilityContext {
    target, object, magnitude, event_tag, context_tags, direction, point, target_distance,
    target_direction, agent_tags, target_tags,
});

impl AbilityContext {
    /// A context with a target and nothing else.
    pub fn aimed_at(target: impl Into<Option<ActorId>>) -> Self {
        Self {
            target: target.into(),
            ..Self::default()
        }
    }

    /// Fills in the distance and direction to the target, and both sides' tags.
    #[doc(hidden)]
    pub fn fill_in(&mut self, agent: ActorId, actors: &Actors) {
        let (agent, target) = (actors.get(agent), self.target.and_then(|id| actors.get(id)));
        let offset = agent.zip(target).map(|(a, t)| t.position() - a.position());
        self.target_distance = offset.map(Vec3::length);
        self.target_direction = offset.and_then(Vec3::try_normalize);
        self.agent_tags = agent
            .iter()
            .flat_map(|a| a.tags().iter().cloned())
            .collect();
        self.target_tags = target
            .iter()
            .flat_map(|t| t.tags().iter().cloned())
            .collect();
    }
}

/// Why a command, an action or a reaction ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndReason {
    /// It ran to its end.
    Completed,
    /// Something else ended it: a higher rank, a stagger, a set swap, death.
    Interrupted,
    /// Its own branch was aborted, or it was stopped by hand.
    Cancelled,
    /// It was not answered, made no progress, or ran past its time limit.
    TimedOut,
}

stored_enum!(EndReason as EndReason { Completed, Interrupted, Cancelled, TimedOut });

impl EndReason {
    /// Its name in files and logs.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::Interrupted => "interrupted",
            Self::Cancelled => "cancelled",
            Self::TimedOut => "timed_out",
        }
    }
}

impl fmt::Display for EndReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TimedOut => "timed out",
            other => other.as_str(),
        })
    }
}
