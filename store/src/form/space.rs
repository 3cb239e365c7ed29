//! Obstacles, spots, areas and links.

use super::*;

#[derive(Serialize, Deserialize)]
pub struct LevelState {
    pub obstacles: Vec<(ObstacleId, Obstacle)>,
    pub last_id: u64,
    pub closed: Vec<Name>,
    #[serde(default)]
    pub ground: GroundState,
}

#[derive(Default, Serialize, Deserialize)]
pub struct GroundState {
    pub waiting: BTreeMap<ObstacleId, Option<Obstacle>>,
    pub last_carved: ObstacleId,
    pub loaded: Option<ChunkRoster>,
    pub loading: Option<Loading>,
    pub wanted: Option<ChunkRoster>,
    pub slots: Vec<Slots>,
    /// A baked level.
    pub replacement: Option<Bytes>,
}

/// Chunks by name. One that the level does not list comes with its baked bytes.
pub type ChunkRoster = BTreeMap<Name, Option<Bytes>>;
pub type Slots = BTreeMap<TileKey, u32>;

#[derive(Serialize, Deserialize)]
pub struct Loading {
    pub roster: ChunkRoster,
    pub steps_done: u64,
    pub slots: Vec<Slots>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TileKey {
    pub origin: Origin,
    pub sheet: u32,
    pub part: u64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Origin {
    Base,
    Rebaked([i32; 2]),
    Chunk(Name),
}

#[derive(Serialize, Deserialize)]
pub struct Obstacle {
    pub shape: Shape,
    pub centre: Vec3,
    pub layers: Layers,
    pub owner: Option<ActorId>,
    pub closes: Vec<Name>,
    #[serde(default)]
    pub carves: bool,
    #[serde(default)]
    pub hull: Option<Vec<Vec3>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Sphere { radius: f32 },
    Box { half_size: Vec3, yaw: f32 },
    Capsule { radius: f32, height: f32 },
    Cylinder { radius: f32, height: f32 },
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
