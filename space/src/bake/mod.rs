//! From triangles to a navmesh, one tile at a time.
//!
//! A tile's triangles are sampled into cells that keep their true heights. The floors among those
//! are linked, worn back by the agent's radius, and gathered into regions that never lie over
//! themselves. Each region's outline is simplified and filled with convex polygons.

mod assemble;
mod contours;
mod detail;
mod field;
mod raster;
mod regions;
mod soup;
mod tile;
mod triangulate;

pub use soup::Soup;
pub use tile::{Baker, TileScratch};

use crate::error::refuse;
use crate::{AgentDef, AreaDef, BakeSettings, Geometry, LevelError, NavMeshDef};
use foeman_core::Workers;

/// A square of 8 km with the default cells.
const MAX_TILES: usize = 250_000;
/// With no more tiles than this, starting threads costs more than it saves.
const FEW_TILES: usize = 2;

impl NavMeshDef {
    /// Finds where `agent` can walk on `geometry`, with polygons cut along the volumes of `areas`.
    /// `progress` hears of each stage as it starts. It works on all cores.
    pub fn bake(
        geometry: &Geometry,
        agent: &AgentDef,
        areas: &[AreaDef],
        progress: &mut dyn FnMut(&str),
    ) -> Result<Self, LevelError> {
        Self::bake_with(geometry, agent, areas, &BakeSettings::default(), progress)
    }

    /// [`Self::bake`], with settings.
    pub fn bake_with(
        geometry: &Geometry,
        agent: &AgentDef,
        areas: &[AreaDef],
        settings: &BakeSettings,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Self, LevelError> {
        let baker = Baker::new(agent, areas, settings)?;
        progress("finding solids");
        let soup = Soup::new(geometry)?;
        let def = baker.bake_all(&[(geometry, &soup)], settings, progress)?;
        def.check_floor(geometry)?;
        Ok(def)
    }

    /// Refuses a bake of `geometry` that has found nothing.
    pub(crate) fn check_floor(&self, geometry: &Geometry) -> Result<(), LevelError> {
        if geometry.triangles().len() == 0 {
            refuse!("the level has no triangles");
        }
        if self.polygons.is_empty() {
            let size = geometry.extent().size();
            refuse!(
                "the level has no floor for an agent {} m tall and {} m in radius. It measures \
                 {:.1} by {:.1} m and is {:.1} m high: check the scale and the up axis, and that \
                 the floors face up",
                self.agent.height,
                self.agent.radius,
                size.x,
                size.z,
                size.y
            );
        }
        Ok(())
    }
}

impl Baker<'_> {
    /// The tiles that some triangles have a say in, sorted.
    pub fn tiles_of(&self, soup: &Soup) -> Result<Vec<[i32; 2]>, LevelError> {
        let mut tiles = std::collections::BTreeSet::new();
        for bounds in soup.boxes() {
            let [first, last] = self.tile_range(bounds);
            for tile in (first[0]..=last[0]).flat_map(|x| (first[1]..=last[1]).map(move |z| [x, z]))
            {
                tiles.insert(tile);
                check_tile_count(tiles.len(), self)?;
            }
        }
        Ok(tiles.into_iter().collect())
    }

    pub fn bake_all(
        &self,
        parts: &[(&Geometry, &Soup)],
        settings: &BakeSettings,
        progress: &mut dyn FnMut(&str),
    ) -> Result<NavMeshDef, LevelError> {
        let mut tiles = Vec::new();
        for (_, soup) in parts {
            tiles.extend(self.tiles_of(soup)?);
        }
        tiles.sort_unstable();
        tiles.dedup();
        check_tile_count(tiles.len(), self)?;
        let workers = Workers::with_threads(if tiles.len() > FEW_TILES {
            settings.threads()
        } else {
            1
        });
        let mut scratches: Vec<TileScratch> = (0..workers.threads())
            .map(|_| TileScratch::default())
            .collect();
        let (mut patches, batch_len) =
            (Vec::new(), (tiles.len() / 100).max(128 * workers.threads()));
        for (batch, done) in tiles.chunks(batch_len).zip((0..).step_by(batch_len)) {
            progress(&format!("baking tiles, {done} of {} done", tiles.len()));
            let mut baked = vec![Ok(Vec::new()); batch.len()];
            workers.for_each_with(
                &mut scratches,
                batch.iter().zip(&mut baked),
                |scratch, (&tile, out)| {
                    *out = self.bake_tile(parts, tile, scratch);
                },
            );
            for tile in baked {
                patches.extend(tile?);
            }
            NavMeshDef::check_size(patches.len())?;
        }
        drop(scratches);
        progress("joining tiles");
        Ok(self.assemble(patches))
    }
}

fn check_tile_count(count: usize, baker: &Baker) -> Result<(), LevelError> {
    if count > MAX_TILES {
        refuse!(
            "the level is too large to bake: it covers more than 250,000 tiles of {:.1} m. Check \
             the scale, use larger cells, or bake it in parts with `bounds`",
            baker.lattice.tile_size()
        );
    }
    Ok(())
}
