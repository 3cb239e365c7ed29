//! Baking a tile again when the geometry round it changes.

use super::Fixed;
use super::chunk::Content;
use super::loaded::Loaded;
use crate::bake::{Baker, TileScratch};
use crate::error::refuse;
use crate::navmesh::Ground;
use crate::{BakeSettings, LevelError, NavMeshDef};
use foeman_core::Name;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

/// So many tiles are kept, for other worlds, a rollback, or a chunk that comes back.
const KEPT_TILES: usize = 4096;
/// Baking this many cells takes about as long as carving one tile.
const CELLS_FOR_A_UNIT: usize = 500;
/// A chunk may have a say in this many tiles: 2 km square with the default cells.
const MOST_TILES: usize = 16_384;

/// The mesh, the tile, and the hashes of the chunks that it is baked with.
type Key = (usize, [i32; 2], Vec<u64>);

/// What is kept only saves time. A tile counts as the same work whether it is found here or baked.
#[derive(Default)]
pub struct Rebakes(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    tiles: BTreeMap<Key, (Arc<Ground>, u32)>,
    order: VecDeque<Key>,
    scratch: TileScratch,
}

fn baker(def: &NavMeshDef) -> Result<Baker<'_>, LevelError> {
    let settings = BakeSettings::default().with_tile_cells(def.tile_cells);
    let settings = def
        .bake_bounds
        .map_or(settings, |[min, max]| settings.with_bounds(min, max));
    Baker::new(&def.agent, &def.areas, &settings)
}

impl Fixed {
    pub(super) fn check_rebaking(&self, name: &Name, chunk: &Content) -> Result<(), LevelError> {
        let is_tiled = self
            .navmeshes
            .iter()
            .all(|mesh| mesh.def().lattice().is_some());
        let Some(surfaces) = self.surfaces.as_ref().filter(|_| is_tiled) else {
            refuse!(
                "the chunk `{name}` has geometry and no navmesh, so the level must be baked again round \
                 it. That needs a level that was baked in tiles from its geometry: bake an older one \
                 again, give the chunk a navmesh, or use an obstacle"
            );
        };
        surfaces.prepare_for_baking()?;
        for mesh in 0..self.navmeshes.len() {
            if self.tiles_to_rebake(mesh, chunk)?.len() > MOST_TILES {
                refuse!(
                    "the chunk `{name}` covers more than 16,384 baking tiles; check its scale, or divide it"
                );
            }
        }
        Ok(())
    }

    pub(super) fn tiles_to_rebake(
        &self,
        mesh: usize,
        chunk: &Content,
    ) -> Result<Vec<[i32; 2]>, LevelError> {
        match chunk.to_bake() {
            Some(surfaces) => baker(self.navmeshes[mesh].def())?.tiles_of(surfaces.for_baking()?.1),
            None => Ok(Vec::new()),
        }
    }

    /// A tile's ground with these chunks, or `None` if that is the level's own, and the work that it counts as.
    pub(super) fn rebaked(
        &self,
        mesh: usize,
        tile: [i32; 2],
        loaded: &Loaded,
    ) -> Result<(Option<Arc<Ground>>, u32), LevelError> {
        let baker = baker(self.navmeshes[mesh].def())?;
        let has_say = |chunk: &&Content| {
            let surfaces = chunk
                .to_bake()
                .filter(|surfaces| baker.has_say(surfaces.bounds, tile));
            let soup = surfaces.and_then(|surfaces| Some(surfaces.for_baking().ok()?.1));
            soup.is_some_and(|soup| soup.boxes().any(|bounds| baker.has_say(bounds, tile)))
        };
        let chunks: Vec<&Content> = loaded.contents().filter(has_say).collect();
        let key = (
            mesh,
            tile,
            chunks.iter().map(|chunk| chunk.hash).collect::<Vec<_>>(),
        );
        let at_first = self
            .chunks
            .values()
            .filter(|(_, is_loaded)| *is_loaded)
            .map(|(chunk, _)| &*chunk.0);
        if at_first.filter(has_say).map(|chunk| &chunk.hash).eq(&key.2) {
            return Ok((None, 0));
        }
        let kept = || {
            self.rebakes
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some((ground, work)) = kept().tiles.get(&key) {
            return Ok((Some(Arc::clone(ground)), *work));
        }
        let all = self
            .surfaces
            .as_deref()
            .into_iter()
            .chain(chunks.iter().filter_map(|chunk| chunk.to_bake()));
        let parts = all
            .map(|surfaces| surfaces.for_baking())
            .collect::<Result<Vec<_>, _>>()?;
        let mut scratch = std::mem::take(&mut kept().scratch);
        let def = baker.assemble(baker.bake_tile(&parts, tile, &mut scratch)?);
        let (ground, work) = (
            Arc::new(Ground::new(&def)?),
            (scratch.cells / CELLS_FOR_A_UNIT) as u32,
        );
        let mut kept = kept();
        kept.scratch = scratch;
        kept.tiles.insert(key.clone(), (Arc::clone(&ground), work));
        kept.order.push_back(key);
        if kept.order.len() > KEPT_TILES
            && let Some(oldest) = kept.order.pop_front()
        {
            kept.tiles.remove(&oldest);
        }
        Ok((Some(ground), work))
    }
}
