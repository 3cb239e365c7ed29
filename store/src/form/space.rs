//! Obstacles, spots, areas and links.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct LevelState {
    pub obstacles: Vec<(ObstacleId, Obstacle)>,
    pub last_id: u64,
    pub closed: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub struct Obstacle {
    pub shape: Shape,
    pub centre: Vec3,
    pub layers: Layers,
    pub owner: Option<ActorId>,
    pub closes: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Sphere { radius: f32 },
    Box { half_size: Vec3, yaw: f32 },
    Capsule { radius: f32, height: f32 },
}

#[derive(Serialize, Deserialize)]
pub struct Spot {
    pub position: Vec3,
    pub facing: Option<Vec3>,
    pub tags: Vec<Tag>,
}

#[derive(Serialize, Deserialize)]
pub struct NavFilter {
    pub radius: f32,
    pub height: f32,
    pub costs: Option<Vec<(Name, Option<f32>)>>,
}

#[derive(Serialize, Deserialize)]
pub struct NavPoint {
    pub position: Vec3,
    pub polygon: PolygonId,
}

#[derive(Serialize, Deserialize)]
pub struct AgentDef {
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    pub slope: f32,
    pub cell_size: f32,
    pub cell_height: f32,
}

#[derive(Serialize, Deserialize)]
pub struct AreaDef {
    pub name: Name,
    pub cost: f32,
    pub volumes: Vec<VolumeDef>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VolumeDef {
    Box {
        min: Vec3,
        max: Vec3,
    },
    Prism {
        outline: Vec<Vec2>,
        bottom: f32,
        top: f32,
    },
}

#[derive(Serialize, Deserialize)]
pub struct LinkDef {
    pub kind: Name,
    pub from: Vec3,
    pub to: Vec3,
    pub name: Option<Name>,
    pub one_way: bool,
    pub cost: f32,
    pub max_radius: Option<f32>,
}
