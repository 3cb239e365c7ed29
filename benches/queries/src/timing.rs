//! Timing that other work on the machine does not skew.

use crate::Result;
use std::ops::Range;
use std::thread;

/// Queries in one turn.
const TURN: usize = 50;

/// Microseconds a query for each of `sides`, which `time` runs by number. The sides take short
/// turns on the same queries, and each turn counts at its best over the rounds.
pub fn in_turns(
    sides: usize,
    queries: usize,
    rounds: usize,
    mut time: impl FnMut(usize, Range<usize>) -> Result<f64>,
) -> Result<Vec<f64>> {
    let mut best = vec![vec![f64::INFINITY; queries.div_ceil(TURN)]; sides];
    for _ in 0..rounds {
        for (turn, first) in (0..queries).step_by(TURN).enumerate() {
            for (side, best) in best.iter_mut().enumerate() {
                best[turn] = best[turn].min(time(side, first..queries.min(first + TURN))?);
            }
        }
    }
    Ok(best
        .iter()
        .map(|turns| turns.iter().sum::<f64>() * 1e6 / queries as f64)
        .collect())
}

/// Runs `work`, and any process that it starts, on one core. On a shared machine two cores can
/// differ in speed by half for seconds at a time.
pub fn on_one_core<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let pinned = || {
        if let Some(&core) = core_affinity::get_core_ids().unwrap_or_default().last() {
            core_affinity::set_for_current(core);
        }
        work()
    };
    thread::scope(|scope| scope.spawn(pinned).join()).map_err(|_| "the benchmark panicked")?
}
