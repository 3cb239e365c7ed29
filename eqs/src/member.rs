use foeman_core::math::is_sane;
use foeman_core::{Actor, ActorId, Actors, Place, Vec3};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};

/// One position or actor of a context, as it was when the request was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Where it is; for an actor, its feet.
    pub position: Vec3,
    /// Which way it faces, if it faces any.
    pub facing: Option<Vec3>,
    /// The actor, if it is one.
    pub actor: Option<ActorId>,
    /// The radius of its body or claim, in metres.
    pub radius: f32,
    /// A free number for tests to read, such as an amount of threat.
    pub value: f32,
}

stored_struct!(Member as Member { position, facing, actor, radius, value });

impl Member {
    /// A bare position.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    /// An actor as it is now.
    pub fn of_actor(id: ActorId, actor: &Actor) -> Self {
        Self {
            position: actor.position(),
            facing: Some(actor.facing()),
            actor: Some(id),
            radius: actor.radius(),
            value: 0.0,
        }
    }

    /// A point, or an actor as it is now unless it has been removed.
    pub fn of_place(place: impl Into<Place>, actors: &Actors) -> Option<Self> {
        match place.into() {
            Place::Point(point) => Some(Self::at(point)),
            Place::Actor(id) => Some(Self::of_actor(id, actors.get(id)?)),
        }
    }

    /// Sets which way it faces. The length does not matter.
    pub fn with_facing(self, facing: Vec3) -> Self {
        Self {
            facing: Some(facing),
            ..self
        }
    }

    /// Sets the actor that it stands for.
    pub fn with_actor(self, actor: ActorId) -> Self {
        Self {
            actor: Some(actor),
            ..self
        }
    }

    /// Sets its radius.
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets its free number.
    pub fn with_value(self, value: f32) -> Self {
        Self { value, ..self }
    }

    pub(crate) fn is_sane(&self) -> bool {
        is_sane(self.position)
            && self.facing.is_none_or(is_sane)
            && self.radius.is_finite()
            && self.value.is_finite()
    }
}

impl From<Vec3> for Member {
    fn from(position: Vec3) -> Self {
        Self::at(position)
    }
}
