use foeman_core::ActorId;
use foeman_store::stored_newtype;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::ops::BitOr;

/// A set of collision layers, numbered 0 to 31.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Layers(pub u32);

stored_newtype!(Layers as u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Layer 0, where level geometry is unless it says otherwise.
    pub const LEVEL: Self = Self(1);
    /// Layer 1, where obstacles are unless they say otherwise.
    pub const OBSTACLES: Self = Self(2);

    /// One layer, or `None` past 31.
    pub fn single(layer: u32) -> Option<Self> {
        1u32.checked_shl(layer).map(Self)
    }

    /// Whether the two sets share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A line between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// One end.
    pub from: Vec3,
    /// The other end.
    pub to: Vec3,
    /// Actors that do not block this ray, as a rule those at its ends.
    pub ignore: [Option<ActorId>; 2],
}

impl Ray {
    /// A ray that ignores nobody.
    #[inline]
    pub const fn new(from: Vec3, to: Vec3) -> Self {
        Self {
            from,
            to,
            ignore: [None; 2],
        }
    }

    /// Lets the ray through the bodies of the two actors.
    #[inline]
    pub const fn ignoring(self, first: Option<ActorId>, second: Option<ActorId>) -> Self {
        Self {
            ignore: [first, second],
            ..self
        }
    }
}

/// What can block a batch of rays or overlap tests.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RayFilter<'a> {
    /// Only things on these layers count.
    pub layers: Layers,
    /// These actors' bodies do not count.
    pub ignore: &'a [ActorId],
}

impl<'a> RayFilter<'a> {
    /// Everything counts.
    pub const ALL: Self = Self::new(Layers::ALL, &[]);

    /// What is on `layers` counts, unless it belongs to one of `ignore`.
    pub const fn new(layers: Layers, ignore: &'a [ActorId]) -> Self {
        Self { layers, ignore }
    }
}
