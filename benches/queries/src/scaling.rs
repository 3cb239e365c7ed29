//! How our cost changes with threads, with the size of the map and with the length of a path.

use crate::Result;
use crate::case::Case;
use crate::ours::Ours;
use crate::timing::in_turns;
use cpu_time::ThreadTime;
use foeman_core::{Vec3, Workers};
use foeman_eqs::{QueryScratch, Request};
use foeman_space::{
    Level, NavFilter, NavMesh, NavPoint, Navigation, Path, PathRequest, Scratch, Search,
};
use std::ops::Range;
use std::sync::Barrier;
use std::thread;
use std::time::Instant;

/// Queries that go to the pool at once, as in one busy tick.
const BATCH: usize = 500;

/// Our rate on all cores, over that of as many independent copies on a thread each.
pub fn thread_efficiency(case: &Case, rounds: usize) -> Result<f64> {
    let (workers, mut ours) = (Workers::with_threads(0), Ours::new(case, false)?);
    let requests: Vec<Request> = (0..case.places.len())
        .map(|index| ours.request(index).clone())
        .collect();
    let mut copies = (0..workers.threads())
        .map(|_| Ours::new(case, false))
        .collect::<Result<Vec<_>>>()?;
    let (mut scratch, mut answers) = (QueryScratch::default(), Vec::new());
    // As on one thread, each turn counts at its best over the rounds.
    let mut best = vec![[f64::INFINITY; 2]; requests.len().div_ceil(BATCH)];
    for _ in 0..8 * rounds {
        for (turn, batch) in requests.chunks(BATCH).enumerate() {
            let start = Instant::now();
            for _ in 0..copies.len() {
                ours.query.run_many(
                    batch,
                    &ours.environment,
                    &workers,
                    &mut scratch,
                    &mut answers,
                );
            }
            let [pooled, independent] = &mut best[turn];
            *pooled = pooled.min(start.elapsed().as_secs_f64());
            let first = turn * BATCH;
            *independent = independent.min(side_by_side(&mut copies, first..first + batch.len()));
        }
    }
    let total = |side: usize| best.iter().map(|turn| turn[side]).sum::<f64>();
    Ok(total(1) / total(0))
}

/// The seconds in which the copies, at their joint rate, run `queries` once each. Each counts at
/// its own rate, so that a slow core does not hold the others back.
fn side_by_side(copies: &mut [Ours], queries: Range<usize>) -> f64 {
    let (mut rates, ready) = (vec![0.0; copies.len()], Barrier::new(copies.len()));
    thread::scope(|scope| {
        for (copy, rate) in copies.iter_mut().zip(&mut rates) {
            scope.spawn(|| {
                ready.wait();
                let start = Instant::now();
                copy.time(queries.clone());
                *rate = start.elapsed().as_secs_f64().recip();
            });
        }
    });
    rates.len() as f64 / rates.iter().sum::<f64>()
}

/// The polygons and microseconds a query of the whole map, and then of a cutting that holds all
/// that the same queries can reach.
pub fn whole_and_cutting(mut whole: Case, rounds: usize) -> Result<[(usize, f64); 2]> {
    const HALF_WIDTH: f32 = 100.0;
    let centre = whole.places[0][0];
    whole
        .places
        .retain(|[querier, ..]| (querier - centre).abs().max_element() <= HALF_WIDTH);
    let mut def = whole.level.navmeshes()[0].def().clone();
    def.polygons.retain(|polygon| {
        let corners = polygon
            .corners
            .iter()
            .map(|&corner| def.vertices[corner as usize]);
        let (min, max) = (
            corners.clone().fold(Vec3::MAX, Vec3::min),
            corners.fold(Vec3::MIN, Vec3::max),
        );
        (centre.clamp(min, max) - centre).abs().max_element() <= HALF_WIDTH + 20.0
    });
    let cutting = Case {
        level: Level::new(None, vec![NavMesh::new(def)?])?,
        kind: whole.kind,
        places: whole.places.clone(),
    };
    let mut sides = [Ours::new(&whole, false)?, Ours::new(&cutting, false)?];
    let times = in_turns(2, whole.places.len(), 5 * rounds, |side, queries| {
        Ok(sides[side].time(queries))
    })?;
    let polygons = |case: &Case| case.level.navmeshes()[0].polygon_count();
    Ok([(polygons(&whole), times[0]), (polygons(&cutting), times[1])])
}

/// Microseconds for an exact and for a quick path between places anywhere on the level.
pub fn long_paths(case: &Case, rounds: usize) -> Result<Vec<f64>> {
    let (mut scratch, mut path) = (Scratch::new(), Path::default());
    let place = |index: usize| NavPoint::at(case.places[index % case.places.len()][0]);
    in_turns(2, case.places.len().min(500), rounds, |side, queries| {
        let start = ThreadTime::now();
        for index in queries {
            let request = PathRequest::new(place(index), place(index + 1));
            let request = request.with_search([Search::Exact, Search::Quick][side]);
            case.level
                .find_path(&request, &NavFilter::DEFAULT, &mut scratch, &mut path);
        }
        Ok(start.elapsed().as_secs_f64())
    })
}
