use crate::LevelError;
use crate::bounds::{Bounds, in_range};
use crate::error::refuse;
use glam::Vec3;

/// How a bake goes about its work, apart from the agent that it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakeSettings {
    tile_cells: u32,
    threads: usize,
    bounds: Option<[Vec3; 2]>,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            tile_cells: 160,
            threads: 0,
            bounds: None,
        }
    }
}

impl BakeSettings {
    /// The width of a tile in cells, from 16 to 1,024. The default is 160. Smaller tiles bake again
    /// sooner during play, and make more polygons.
    pub fn with_tile_cells(self, tile_cells: u32) -> Self {
        Self { tile_cells, ..self }
    }

    /// The default, 0, is one thread for each core. The result is the same on any number.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Keeps only the ground within a box. It runs right up to the box's sides, so the bakes of
    /// boxes that touch will join.
    pub fn with_bounds(self, min: Vec3, max: Vec3) -> Self {
        Self {
            bounds: Some([min, max]),
            ..self
        }
    }
}

#[cfg_attr(not(feature = "bake"), expect(dead_code))]
impl BakeSettings {
    pub(crate) fn tile_cells(&self) -> u32 {
        self.tile_cells
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn checked_bounds(&self) -> Result<Option<Bounds>, LevelError> {
        match self.bounds {
            Some([min, max]) if !(in_range(min) && in_range(max) && min.cmplt(max).all()) => {
                refuse!(
                    "the bounds are from {min} to {max}, and need `min` below `max` and both in range"
                )
            }
            bounds => Ok(bounds.map(|[min, max]| Bounds { min, max })),
        }
    }
}
