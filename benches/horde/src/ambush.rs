//! The worst tick: every enemy spots a player at the same moment.

use crate::Result;
use crate::horde::{Horde, Layout, TICKS_A_SECOND, map_for};
use foeman::{Budgets, Workers};
use foeman_bench_trees::meter::{Clock, median};
use std::num::{NonZeroU32, NonZeroU64};

const WATCHED_TICKS: usize = 5 * TICKS_A_SECOND;
/// Every run does the same work, so the least time of each tick leaves the machine's noise out.
const RUNS: usize = 3;

pub struct Spike {
    pub longest: f64,
    pub median: f64,
    /// The share of the enemies that had a target one sight interval after the players appeared.
    pub spotted: f64,
    pub longest_path_wait: u64,
}

/// About twice what a fight of all these agents needs in an average tick.
pub fn budgets(agents: usize) -> Budgets {
    let mut budgets = Budgets::default();
    budgets.paths = NonZeroU32::new(agents as u32 / 20);
    budgets.query_units = NonZeroU64::new(agents as u64 * 80);
    budgets.thinks = NonZeroU32::new(agents as u32 / 10);
    budgets.sight_rays = NonZeroU32::new(agents as u32 / 3);
    budgets
}

pub fn spike(agents: usize, budgets: Budgets) -> Result<Spike> {
    let map = map_for(agents)?;
    let (mut least, mut spotted, mut longest_path_wait) =
        (vec![f64::INFINITY; WATCHED_TICKS], 0.0, 0);
    for _ in 0..RUNS {
        let mut horde = Horde::new(
            &map,
            agents,
            Layout::Ambush,
            Workers::inline(),
            Clock::Thread,
        )?;
        horde.world.set_budgets(budgets);
        horde.play(TICKS_A_SECOND)?;
        horde.reveal_players()?;
        let mut frames = horde.play(TICKS_A_SECOND / 5 + 1)?;
        spotted = horde.fighting_share();
        frames.extend(horde.play(WATCHED_TICKS - frames.len())?);
        least
            .iter_mut()
            .zip(frames)
            .for_each(|(least, frame)| *least = least.min(frame.total()));
        longest_path_wait = horde.counts.longest_path_wait;
    }
    let longest = least.iter().copied().fold(0.0, f64::max);
    Ok(Spike {
        longest,
        median: median(least),
        spotted,
        longest_path_wait,
    })
}
