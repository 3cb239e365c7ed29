//! The calls that are timed on our side.

use crate::Result;
use foeman_core::Vec3;
use foeman_space::{AgentDef, BakeSettings, Geometry, NavMeshDef, Obstacle, Shape};

/// Our default, which the peer is given too.
pub const TILE_CELLS: u32 = 160;

/// Cells that follow from the agent, as for a user who gives none.
pub const DEFAULT_CELLS: [f32; 2] = [0.0; 2];

/// For the default agent, with cells of this width and height.
pub fn bake(geometry: &Geometry, cells: [f32; 2], threads: usize) -> Result<NavMeshDef> {
    let mut agent = AgentDef::default();
    [agent.cell_size, agent.cell_height] = cells;
    let settings = BakeSettings::default()
        .with_tile_cells(TILE_CELLS)
        .with_threads(threads);
    let def = NavMeshDef::bake_with(geometry, &agent, &[], &settings, &mut |_| {})?;
    Ok(def)
}

pub fn obstacle(centre: Vec3, half_size: Vec3) -> Obstacle {
    let yaw = 0.0;
    Obstacle::new(Shape::Box { half_size, yaw }, centre).carving()
}
