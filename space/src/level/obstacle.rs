use crate::{Layers, Shape};
use foeman_core::{ActorId, Name};
use foeman_store::{stored_newtype, stored_struct};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Names an obstacle in one level. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObstacleId(pub(super) u64);

stored_newtype!(ObstacleId as u64);

impl ObstacleId {
    /// The id as a number, which is never 0.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that gave this number.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl fmt::Display for ObstacleId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "obstacle {}", self.0)
    }
}

/// A solid that comes and goes at run time: a door, a crate, a body. It blocks rays by its shape,
/// and paths by the areas and links that it closes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its shape.
    pub shape: Shape,
    /// Where its centre is.
    pub centre: Vec3,
    /// What it counts as.
    pub layers: Layers,
    /// Rays that ignore this actor pass through.
    pub owner: Option<ActorId>,
    /// The areas and links that are shut for as long as it exists, wherever it is.
    pub closes: Vec<Name>,
}

stored_struct!(Obstacle as Obstacle { shape, centre, layers, owner, closes });

impl Obstacle {
    /// An obstacle on [`Layers::OBSTACLES`] that closes nothing.
    pub fn new(shape: Shape, centre: Vec3) -> Self {
        Self {
            shape,
            centre,
            layers: Layers::OBSTACLES,
            owner: None,
            closes: Vec::new(),
        }
    }

    /// Puts it on other layers.
    pub fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Makes it an actor's body.
    pub fn owned_by(self, actor: ActorId) -> Self {
        let owner = Some(actor);
        Self { owner, ..self }
    }

    /// Makes it shut an area, a named link or a kind of link.
    pub fn closing(mut self, name: impl Into<Name>) -> Self {
        self.closes.push(name.into());
        self
    }
}
