use crate::{AgentDef, AreaDef, LinkDef};
use foeman_core::Name;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A navmesh as plain arrays. Polygons are convex seen from above and may wind either way. They
/// are joined wherever their edges meet, even if they do not share vertices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NavMeshDef {
    /// The body that it is for.
    pub agent: AgentDef,
    /// The corners of all polygons.
    pub vertices: Vec<Vec3>,
    /// The walkable surface.
    pub polygons: Vec<PolygonDef>,
    /// The areas that polygons name, and those that take polygons by volume.
    pub areas: Vec<AreaDef>,
    /// Jumps, ladders and the like.
    pub links: Vec<LinkDef>,
    /// Baked polygons already share their vertices, and a flaw in one is not the user's to fix.
    pub(crate) is_baked: bool,
}

/// One convex polygon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PolygonDef {
    /// Indices of 3 to 256 vertices, in order round the polygon.
    pub corners: Vec<u32>,
    /// Its area, or `None` for plain ground.
    pub area: Option<Name>,
    /// Triangles that cover it and give the ground's true height. Without any, the corners do.
    pub detail: Vec<[Vec3; 3]>,
    /// Where a file defined it.
    #[serde(skip)]
    pub(crate) line: Option<u32>,
}

impl NavMeshDef {
    /// Plain ground for the default agent, from vertices and each polygon's indices into them.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        polygons: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Self {
        Self {
            vertices: vertices.into_iter().map(Into::into).collect(),
            polygons: polygons.into_iter().map(PolygonDef::new).collect(),
            ..Self::default()
        }
    }
}

impl PolygonDef {
    /// A polygon of plain ground.
    pub fn new(corners: impl IntoIterator<Item = u32>) -> Self {
        Self {
            corners: corners.into_iter().collect(),
            ..Self::default()
        }
    }
}
