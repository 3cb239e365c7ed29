use super::Actors;
use foeman_store::{stored_enum, stored_struct};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::NonZeroU32;

/// Names one actor of one world. After the actor is removed its id never names another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId {
    pub(super) index: u32,
    pub(super) generation: NonZeroU32,
}

stored_struct!(ActorId as ActorId { index, generation });

impl ActorId {
    /// A small number for tables beside the actors'. A later actor may get the same one.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The id as a number that is never 0.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }

    /// The id that [`ActorId::to_bits`] gave this number for.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self {
            index: bits as u32,
            generation: NonZeroU32::new((bits >> 32) as u32)?,
        })
    }
}

impl fmt::Display for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Debug for ActorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A fixed point, or wherever an actor is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// A fixed point.
    Point(Vec3),
    /// Wherever this actor is.
    Actor(ActorId),
}

stored_enum!(Place as Place { Point(point), Actor(actor) });

impl Place {
    /// Where it is now, unless it is an actor that has been removed.
    #[inline]
    pub fn position(self, actors: &Actors) -> Option<Vec3> {
        match self {
            Self::Point(point) => Some(point),
            Self::Actor(id) => actors.get(id).map(|actor| actor.position()),
        }
    }

    /// The actor, if it is one.
    #[inline]
    pub fn actor(self) -> Option<ActorId> {
        match self {
            Self::Point(_) => None,
            Self::Actor(id) => Some(id),
        }
    }
}

impl From<Vec3> for Place {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl From<ActorId> for Place {
    fn from(id: ActorId) -> Self {
        Self::Actor(id)
    }
}
