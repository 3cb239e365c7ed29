//! Both sides bake one level, and their meshes are compared.

use crate::figures::{flat_length, median};
use crate::maps::Map;
use crate::ours::{self, TILE_CELLS};
use crate::peer::{PARTITIONS, Peer};
use crate::{Result, timing};
use cpu_time::ProcessTime;
use foeman_core::Vec3;
use foeman_space::{Geometry, Level, NavFilter, NavMesh, NavMeshDef, Navigation};
use foeman_space::{Path, PathRequest, Projection, Scratch};
use std::time::Instant;

pub struct Baking {
    /// The width and height of both sides' cells.
    pub cells: [f32; 2],
    /// Milliseconds, ours and then the peer's.
    pub times: [f64; 2],
    pub partition: &'static str,
    /// Our area of ground over the peer's.
    pub area_ratio: f64,
    /// The share of pairs that both sides join, or that neither does.
    pub agreement: f64,
    /// The median of our path's length over the peer's.
    pub length_ratio: f64,
}

/// Also gives the level that we baked, so that it need not be baked again.
pub fn compare(
    map: &Map,
    cells: [f32; 2],
    peer: &mut Peer,
    rounds: usize,
) -> Result<(Baking, Level)> {
    let def = ours::bake(&map.geometry, cells, 1)?;
    let used = [def.agent.cell_size, def.agent.cell_height];
    let times = timing::in_turns(1 + PARTITIONS.len(), 1, rounds, |side, _| {
        if let Some(partition) = side.checked_sub(1) {
            return Ok(peer.bake(used, TILE_CELLS, partition)?[0]);
        }
        // The whole process's time, in case the baker hands its work to another thread.
        let start = ProcessTime::now();
        let _kept_until_timed = ours::bake(&map.geometry, cells, 1)?;
        Ok(start.elapsed().as_secs_f64())
    })?;
    let quicker = |&a: &usize, &b: &usize| times[1 + a].total_cmp(&times[1 + b]);
    let partition = (0..PARTITIONS.len()).min_by(quicker).unwrap_or_default();
    let [_, peer_area] = peer.bake(used, TILE_CELLS, partition)?;
    let level = level_of(&map.geometry, def)?;
    let (mut agreed, mut ratios) = (0, Vec::new());
    for &ends in &map.pairs {
        let (ours, theirs) = (our_path(&level, ends), peer.path(ends)?);
        agreed += u32::from(ours.is_some() != theirs.is_empty());
        if let Some(ours) = ours.filter(|_| theirs.len() > 1) {
            ratios.push(f64::from(ours.flat_length()) / flat_length(&theirs));
        }
    }
    let baking = Baking {
        cells: used,
        times: [times[0] / 1e3, times[1 + partition] / 1e3],
        partition: PARTITIONS[partition],
        area_ratio: ground_area(&level.navmeshes()[0]) / peer_area,
        agreement: f64::from(agreed) / map.pairs.len() as f64,
        length_ratio: median(ratios),
    };
    Ok((baking, level))
}

pub fn level_of(geometry: &Geometry, def: NavMeshDef) -> Result<Level> {
    Ok(Level::new(
        Some(geometry.clone()),
        vec![NavMesh::new(def)?],
    )?)
}

fn our_path(level: &Level, ends: [Vec3; 2]) -> Option<Path> {
    let (reach, mut path) = (Projection::new(0.5, 1.0, 1.0), Path::default());
    let [from, to] = ends.map(|end| level.project(end, &reach, &NavFilter::DEFAULT));
    let request = PathRequest::new(from?, to?);
    level.find_path(
        &request,
        &NavFilter::DEFAULT,
        &mut Scratch::new(),
        &mut path,
    );
    path.is_complete().then_some(path)
}

fn ground_area(mesh: &NavMesh) -> f64 {
    let area = |corners: Vec<Vec3>| {
        let slice = |side: &[Vec3]| f64::from((side[0] - corners[0]).cross(side[1] - corners[0]).y);
        corners.windows(2).map(slice).sum::<f64>().abs() / 2.0
    };
    mesh.outlines().map(|outline| area(outline.collect())).sum()
}

/// Our rate of baking on all cores, over that of as many independent bakes on a thread each.
pub fn thread_efficiency(geometry: &Geometry, cells: [f32; 2], rounds: usize) -> Result<f64> {
    let cores = std::thread::available_parallelism()?.get();
    let rate = |threads| -> Result<f64> {
        let start = Instant::now();
        let _kept_until_timed = ours::bake(geometry, cells, threads)?;
        Ok(start.elapsed().as_secs_f64().recip())
    };
    let (mut together, mut apart) = (0f64, 0f64);
    for _ in 0..rounds {
        together = together.max(rate(cores)?);
        // Each counts at its own rate, so that a slow core does not hold the others back.
        let joint_rate = std::thread::scope(|scope| {
            let bakes: Vec<_> = (0..cores).map(|_| scope.spawn(|| rate(1))).collect();
            let rates = bakes
                .into_iter()
                .map(|bake| bake.join().map_err(|_| "a bake panicked")?);
            rates.sum::<Result<f64>>()
        });
        apart = apart.max(joint_rate?);
    }
    Ok(together / apart)
}
