//! The cells and tiles of baking. They count from the origin, so all bakes for one agent agree.

use crate::bounds::Bounds;
use glam::{DVec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// In metres.
    pub cell: f64,
    /// The cells along a tile.
    pub tile_cells: i32,
}

impl Lattice {
    pub const TILE_CELLS: std::ops::RangeInclusive<u32> = 16..=1024;

    pub fn new(cell_size: f32, tile_cells: u32) -> Option<Self> {
        (cell_size > 0.0 && Self::TILE_CELLS.contains(&tile_cells)).then(|| Self {
            // In whole micrometres, so that ten cells of 0.1 make a metre.
            cell: (f64::from(cell_size) * 1e6).round() / 1e6,
            tile_cells: tile_cells as i32,
        })
    }

    pub fn tile_size(&self) -> f64 {
        self.cell * f64::from(self.tile_cells)
    }

    /// A corner of cells.
    #[cfg(feature = "bake")]
    pub fn point(&self, at: glam::IVec2, height: f32) -> Vec3 {
        crate::flat::lift(at.as_dvec2() * self.cell, height)
    }

    /// The column and row of the tile that a point is in.
    pub fn tile_at(&self, point: Vec3) -> [i32; 2] {
        (crate::flat::flat(point) / self.tile_size())
            .floor()
            .as_ivec2()
            .into()
    }

    /// All that lies over or under a tile, apart from its very edge.
    pub fn column(&self, [x, z]: [i32; 2]) -> Bounds {
        let min = DVec2::new(x.into(), z.into()) * self.tile_size() + self.cell / 4.0;
        let max = min + self.tile_size() - self.cell / 2.0;
        Bounds {
            min: crate::flat::lift(min, f32::MIN),
            max: crate::flat::lift(max, f32::MAX),
        }
    }
}
