//! What the host reports as having happened.

use crate::{ActorId, Seconds, Tag};
use foeman_store::stored_struct;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A sound, heard within a listener's range times the loudness.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Noise {
    /// Where it was made.
    pub position: Vec3,
    /// 1 is an ordinary noise.
    pub loudness: f32,
    /// Who made it.
    pub source: Option<ActorId>,
    /// What kind of noise it is.
    pub tag: Option<Tag>,
}

stored_struct!(Noise as Noise { position, loudness, source, tag });

impl Noise {
    /// An ordinary noise that nobody made.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self {
            position: position.into(),
            loudness: 1.0,
            source: None,
            tag: None,
        }
    }

    /// Sets the loudness.
    pub fn with_loudness(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }

    /// Sets who made it.
    pub fn with_source(self, source: ActorId) -> Self {
        let source = Some(source);
        Self { source, ..self }
    }

    /// Sets its kind.
    pub fn with_tag(self, tag: impl Into<Tag>) -> Self {
        let tag = Some(tag.into());
        Self { tag, ..self }
    }
}

/// A hit that has landed. The host has already taken it off the victim's vitals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    /// How much, 0 or more.
    pub amount: f32,
    /// Who dealt it.
    pub source: Option<ActorId>,
    /// What kind it is, such as `damage.melee`.
    pub tags: Vec<Tag>,
}

stored_struct!(Damage as Damage { amount, source, tags });

impl Damage {
    /// Damage that nobody dealt, such as a fall.
    pub fn new(amount: f32) -> Self {
        Self {
            amount,
            source: None,
            tags: Vec::new(),
        }
    }

    /// Sets who dealt it.
    pub fn with_source(self, source: ActorId) -> Self {
        let source = Some(source);
        Self { source, ..self }
    }

    /// Adds a tag.
    pub fn with_tag(mut self, tag: impl Into<Tag>) -> Self {
        self.tags.push(tag.into());
        self
    }
}

/// Something that an agent may react to: a wind-up, a hit, a grenade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stimulus {
    /// What it is, such as [`Tag::ATTACK_TELEGRAPHED`].
    pub tag: Tag,
    /// Who caused it.
    pub source: Option<ActorId>,
    /// Where it comes from.
    pub origin: Option<Vec3>,
    /// The direction that it arrives from: from the receiver towards the danger.
    pub direction: Option<Vec3>,
    /// The damage of a hit, or the charge of a wind-up from 0 to 1.
    pub magnitude: f32,
    /// Zero for a hit that has landed.
    pub time_to_impact: Seconds,
    /// More about it, such as [`Tag::UNBLOCKABLE`].
    pub context_tags: Vec<Tag>,
    /// The tags of the noticing filters that do not apply to it.
    pub bypass: Vec<Tag>,
}

stored_struct!(Stimulus as Stimulus {
    tag, source, origin, direction, magnitude, time_to_impact, context_tags, bypass,
});

impl Stimulus {
    /// A stimulus of this kind, with nothing else known.
    pub fn new(tag: impl Into<Tag>) -> Self {
        Self {
            tag: tag.into(),
            source: None,
            origin: None,
            direction: None,
            magnitude: 0.0,
            time_to_impact: Seconds::ZERO,
            context_tags: Vec::new(),
            bypass: Vec::new(),
        }
    }

    /// Sets who caused it.
    pub fn with_source(self, source: ActorId) -> Self {
        let source = Some(source);
        Self { source, ..self }
    }

    /// Sets where it comes from.
    pub fn with_origin(self, origin: impl Into<Vec3>) -> Self {
        let origin = Some(origin.into());
        Self { origin, ..self }
    }

    /// Sets the direction that it arrives from.
    pub fn with_direction(self, direction: impl Into<Vec3>) -> Self {
        let direction = Some(direction.into());
        Self { direction, ..self }
    }

    /// Sets the magnitude.
    pub fn with_magnitude(self, magnitude: f32) -> Self {
        Self { magnitude, ..self }
    }

    /// Sets the time to impact.
    pub fn with_time_to_impact(self, time_to_impact: Seconds) -> Self {
        Self {
            time_to_impact,
            ..self
        }
    }

    /// Adds a context tag.
    pub fn with_context_tag(mut self, tag: impl Into<Tag>) -> Self {
        self.context_tags.push(tag.into());
        self
    }

    /// Lets it past the noticing filters that carry `tag`.
    pub fn bypassing(mut self, tag: impl Into<Tag>) -> Self {
        self.bypass.push(tag.into());
        self
    }
}
