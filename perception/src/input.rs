use crate::{RayGrant, TeamCall};
use foeman_core::Vec3;
use foeman_core::{ActorId, Damage, Name, Noise, Seconds, Tag};
use foeman_store::{stored_enum, stored_struct};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// One entry of an agent's inbox. An entry with a NaN or out-of-range number is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SenseInput {
    /// A noise that it may hear. [`Earshot`](crate::Earshot) finds whom to give one to.
    Noise(Noise),
    /// A hit. [`ThreatModifiers::damage`](crate::ThreatModifiers::damage) makes one.
    Damage {
        /// The hit.
        damage: Damage,
        /// The threat that it adds, after modifiers.
        threat: f32,
    },
    /// It and this actor bumped.
    Touch(ActorId),
    /// An ally's call.
    Call(TeamCall),
    /// A taunt.
    Taunt {
        /// Who taunts.
        source: ActorId,
        /// How long the taunter is the preferred target. May be zero.
        duration: Seconds,
    },
    /// Threat without damage. [`ThreatModifiers::threat`](crate::ThreatModifiers::threat) makes one.
    Threat {
        /// Whose row.
        source: ActorId,
        /// How much, after modifiers. A negative amount lowers the row, as far as 0.
        amount: f32,
    },
    /// A stimulus for any sense by name, such as a game's own.
    Signal(Signal),
    /// Leave to cast rays, from a [`RayBudget`](crate::RayBudget).
    Rays(RayGrant),
    /// A noise whose way along the navmesh [`Earshot::spread`](crate::Earshot::spread) has measured.
    Heard {
        /// The noise.
        noise: Noise,
        /// The length of its way, in metres.
        walk: f32,
    },
}

stored_enum!(SenseInput as SenseInput {
    Noise(noise), Damage { damage, threat }, Touch(actor), Call(call), Taunt { source, duration },
    Threat { source, amount }, Signal(signal), Rays(grant), Heard { noise, walk },
});

impl From<Noise> for SenseInput {
    fn from(noise: Noise) -> Self {
        Self::Noise(noise)
    }
}

/// A hit that adds its own amount of threat.
impl From<Damage> for SenseInput {
    fn from(damage: Damage) -> Self {
        let threat = damage.amount;
        Self::Damage { damage, threat }
    }
}

impl From<Signal> for SenseInput {
    fn from(signal: Signal) -> Self {
        Self::Signal(signal)
    }
}

/// A one-off stimulus, before a sense has judged it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signal {
    /// The sense that it is for. An agent without that sense ignores it.
    pub sense: Name,
    /// Who caused it.
    pub source: Option<ActorId>,
    /// Where it was. Without one it gives away where its source is and how that moves.
    pub position: Option<Vec3>,
    /// How fast the source moved at `position`.
    pub velocity: Vec3,
    /// Its size in the sense's own terms, 0 or more: a loudness, an amount of damage.
    pub magnitude: f32,
    /// What kind it is.
    pub tags: SmallVec<[Tag; 2]>,
    /// The length of a noise's way along the navmesh, if that is known.
    #[serde(skip)]
    pub(crate) walk: Option<f32>,
}

stored_struct!(Signal as Signal { sense, source, position, velocity, magnitude, tags } except { walk });

impl Signal {
    /// A signal of magnitude 1 for this sense.
    pub fn new(sense: impl Into<Name>) -> Self {
        Self {
            sense: sense.into(),
            source: None,
            position: None,
            velocity: Vec3::ZERO,
            magnitude: 1.0,
            tags: SmallVec::new(),
            walk: None,
        }
    }

    /// Sets who caused it.
    pub fn with_source(self, source: ActorId) -> Self {
        let source = Some(source);
        Self { source, ..self }
    }

    /// Sets where it was.
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        let position = Some(position.into());
        Self { position, ..self }
    }

    /// Sets its size.
    pub fn with_magnitude(self, magnitude: f32) -> Self {
        Self { magnitude, ..self }
    }

    /// Adds a tag.
    pub fn with_tag(mut self, tag: impl Into<Tag>) -> Self {
        self.tags.push(tag.into());
        self
    }
}
