//! What more threads gain in a horde, and what they cost in a small world.

use crate::horde::{Horde, Layout, TICKS_A_SECOND, map_for};
use crate::{Result, WARM_UP_TICKS};
use foeman::Workers;
use foeman_bench_trees::meter::{Clock, Times, median};
use std::thread;

fn warmed_up(agents: usize, workers: Workers) -> Result<Horde> {
    let mut horde = Horde::new(
        &map_for(agents)?,
        agents,
        Layout::Steered,
        workers,
        Clock::Wall,
    )?;
    horde.play(WARM_UP_TICKS)?;
    Ok(horde)
}

fn ticks_a_second(horde: &mut Horde, ticks: usize) -> Result<f64> {
    Ok(1.0 / Times::mean(&horde.play(ticks)?).total())
}

/// The rate of one world on all cores, over that of as many worlds on a thread each.
pub fn efficiency(agents: usize, rounds: usize) -> Result<f64> {
    let workers = Workers::with_threads(0);
    let mut copies = (0..workers.threads())
        .map(|_| warmed_up(agents, Workers::inline()))
        .collect::<Result<Vec<_>>>()?;
    let mut pooled = warmed_up(agents, workers)?;
    let round = |_| {
        let together = thread::scope(|scope| {
            let running: Vec<_> = copies
                .iter_mut()
                .map(|copy| scope.spawn(|| ticks_a_second(copy, TICKS_A_SECOND)))
                .collect();
            running
                .into_iter()
                .map(|copy| copy.join().expect("a copy panicked"))
                .sum::<Result<f64>>()
        })?;
        Ok(ticks_a_second(&mut pooled, TICKS_A_SECOND)? / together)
    };
    Ok(median((0..rounds).map(round).collect::<Result<_>>()?))
}

/// The tick time of ten agents with a pool, over that without one.
pub fn small_world(rounds: usize) -> Result<f64> {
    const TICKS: usize = 1000;
    let (mut pooled, mut alone) = (
        warmed_up(10, Workers::with_threads(0))?,
        warmed_up(10, Workers::inline())?,
    );
    let round = |_| Ok(ticks_a_second(&mut alone, TICKS)? / ticks_a_second(&mut pooled, TICKS)?);
    Ok(median((0..10 * rounds).map(round).collect::<Result<_>>()?))
}
