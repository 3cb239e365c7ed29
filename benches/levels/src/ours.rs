//! The calls that are timed on our side.

use crate::Result;
use foeman_core::Vec3;
use foeman_space::{AgentDef, Geometry, NavMeshDef, Obstacle, Shape};

/// Our default, which the peer is given too.
pub const TILE_CELLS: u32 = 160;

/// The default agent, with cells of this width and height.
pub fn agent([cell_size, cell_height]: [f32; 2]) -> AgentDef {
    let mut agent = AgentDef::default();
    (agent.cell_size, agent.cell_height) = (cell_size, cell_height);
    agent
}

/// The cells that a user gets who gives none.
pub const DEFAULT_CELLS: [f32; 2] = [0.15, 0.1];

pub fn bake(geometry: &Geometry, cells: [f32; 2], _threads: usize) -> Result<NavMeshDef> {
    Ok(NavMeshDef::bake(geometry, &agent(cells), &[], &mut |_| {})?)
}

pub fn obstacle(centre: Vec3, half_size: Vec3) -> Obstacle {
    Obstacle::new(
        Shape::Box {
            half_size,
            yaw: 0.0,
        },
        centre,
    )
}
