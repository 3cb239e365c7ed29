//! Baked levels.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct Geometry {
    pub vertices: Packed<Vec3>,
    /// Each is three indices of vertices, and its layers.
    pub triangles: Packed<([u32; 3], Layers)>,
}

#[derive(Serialize, Deserialize)]
pub struct NavMeshes(pub Vec<NavMesh>);

#[derive(Serialize, Deserialize)]
pub struct NavMesh {
    pub agent: AgentDef,
    pub vertices: Packed<Vec3>,
    /// This and the next two have an entry for each polygon.
    pub polygon_corners: Packed<Vec<u32>>,
    pub polygon_areas: Packed<Option<Name>>,
    pub polygon_details: Packed<Vec<[Vec3; 3]>>,
    pub areas: Vec<AreaDef>,
    pub links: Vec<LinkDef>,
    pub is_baked: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Spots(pub Vec<Spot>);
