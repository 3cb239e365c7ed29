use foeman_store::{stored_newtype, stored_struct};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU64;

/// An opaque handle to a piece of navmesh. Only the [`Navigation`](crate::Navigation) that made
/// it knows what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PolygonId(NonZeroU64);

stored_newtype!(PolygonId as NonZeroU64);

impl PolygonId {
    /// For hosts that have no handles, and for points whose polygon is not known. The built-in
    /// level looks such a point up by its position.
    pub const UNKNOWN: Self = Self(NonZeroU64::MAX);

    /// Wraps a host's own handle. The two largest values both mean [`Self::UNKNOWN`].
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(bits))
    }

    /// The value given to [`Self::from_bits`].
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0.get() - 1
    }
}

/// A point on walkable ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NavPoint {
    /// Where it is.
    pub position: Vec3,
    /// What it lies on, which saves later calls from looking it up.
    pub polygon: PolygonId,
}

stored_struct!(NavPoint as NavPoint { position, polygon });

impl NavPoint {
    /// A point on a known polygon.
    #[inline]
    pub const fn new(position: Vec3, polygon: PolygonId) -> Self {
        Self { position, polygon }
    }

    /// A point whose polygon is not known.
    #[inline]
    pub const fn at(position: Vec3) -> Self {
        Self::new(position, PolygonId::UNKNOWN)
    }
}

/// How far projection may move a point, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Projection {
    /// Seen from above.
    pub sideways: f32,
    /// To ground that lies higher than the point.
    pub up: f32,
    /// To ground that lies lower than the point.
    pub down: f32,
}

impl Projection {
    /// 0.5 m sideways, 1 m up and 3 m down.
    pub const DEFAULT: Self = Self::new(0.5, 1.0, 3.0);

    /// The three limits.
    pub const fn new(sideways: f32, up: f32, down: f32) -> Self {
        Self { sideways, up, down }
    }
}

impl Default for Projection {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A level, square lattice of points. Columns run along +X and rows along +Z, and point number
/// `row * columns + column` is [`Self::point`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The point in column 0 and row 0.
    pub first: Vec3,
    /// Metres between neighbours.
    pub spacing: f32,
    /// Points along X.
    pub columns: u32,
    /// Points along Z.
    pub rows: u32,
}

impl Grid {
    /// How many points it has.
    pub fn len(&self) -> usize {
        (self.columns as usize).saturating_mul(self.rows as usize)
    }

    /// Whether it has no point.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One point. Projecting the grid gives the same bits as projecting each of these.
    #[inline]
    pub fn point(&self, column: u32, row: u32) -> Vec3 {
        Vec3::new(
            self.first.x + column as f32 * self.spacing,
            self.first.y,
            self.first.z + row as f32 * self.spacing,
        )
    }

    /// Every point, in order.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + use<> {
        let grid = *self;
        (0..grid.rows).flat_map(move |row| (0..grid.columns).map(move |at| grid.point(at, row)))
    }
}

/// A stretch of the edge of walkable ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// One end.
    pub start: Vec3,
    /// The other end.
    pub end: Vec3,
    /// A level unit vector that points away from the wall, into the open.
    pub normal: Vec3,
    /// The polygon that the wall bounds.
    pub polygon: PolygonId,
}

/// Where a straight walk along the ground ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavHit {
    /// The last point on the ground.
    pub end: NavPoint,
    /// The normal of the wall that stopped the walk, or `None` if it went all the way.
    pub wall_normal: Option<Vec3>,
}
