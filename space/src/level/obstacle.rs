use crate::bounds::Bounds;
use crate::collide::Solid;
use crate::error::refuse;
use crate::{Layers, LevelError, Shape};
use foeman_core::{ActorId, Name};
use foeman_store::{stored_newtype, stored_struct};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// One that carves is rebuilt within a single tick, so it may be no wider than this, in metres.
const WIDEST_CARVING: f32 = 200.0;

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
/// and paths by the areas and links that it closes, or by carving the navmeshes.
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
    /// Whether it takes the ground that it stands on out of every navmesh, with room for the agent.
    #[serde(default)]
    pub carves: bool,
    /// Offsets from its centre. If there are any, it is their convex hull, and `shape` is only a box round that.
    #[serde(default)]
    pub hull: Option<Arc<[Vec3]>>,
}

stored_struct!(Obstacle as Obstacle { shape, centre, layers, owner, closes, carves, hull });

impl Obstacle {
    /// An obstacle on [`Layers::OBSTACLES`] that closes nothing.
    pub fn new(shape: Shape, centre: Vec3) -> Self {
        Self {
            shape,
            centre,
            layers: Layers::OBSTACLES,
            owner: None,
            closes: Vec::new(),
            carves: false,
            hull: None,
        }
    }

    /// The convex hull of 1 to 1,024 offsets from `centre`.
    pub fn hull(offsets: impl IntoIterator<Item = impl Into<Vec3>>, centre: Vec3) -> Self {
        let offsets: Arc<[Vec3]> = offsets.into_iter().map(Into::into).collect();
        let half_size = offsets
            .iter()
            .fold(Vec3::ZERO, |most, offset| most.max(offset.abs()));
        Self {
            hull: Some(offsets),
            ..Self::new(
                Shape::Box {
                    half_size,
                    yaw: 0.0,
                },
                centre,
            )
        }
    }

    /// Makes it carve the navmeshes.
    pub fn carving(self) -> Self {
        Self {
            carves: true,
            ..self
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

    pub(super) fn solid(&self) -> Result<(Solid, Bounds), LevelError> {
        let Self { shape, centre, .. } = self;
        let solid = match &self.hull {
            Some(points) => Solid::hull(points, *centre).ok_or_else(|| {
                let count = points.len();
                format!("a hull of {count} points at {centre}: it needs 1 to 1,024, and all numbers finite and in range")
            }),
            None => Solid::new(shape, *centre).ok_or_else(|| format!("{shape:?} at {centre}: a number is negative, too large or not finite")),
        };
        let solid = solid
            .map_err(|cause| LevelError::new(format_args!("an obstacle cannot be {cause}")))?;
        let bounds = solid.bounds();
        let width = bounds.size().with_y(0.0).max_element();
        if self.carves && width > WIDEST_CARVING {
            refuse!(
                "an obstacle that carves may be 200 m wide, and this is {width:.0}; make it a chunk"
            );
        }
        Ok((solid, bounds))
    }
}
