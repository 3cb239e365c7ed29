//! What it costs to store a world in the middle of a fight, and to bring it back.

use crate::horde::{Horde, Layout, map_for};
use crate::{Result, WARM_UP_TICKS};
use foeman::{Workers, World};
use foeman_bench_trees::meter::{Clock, median};

const REPEATS: usize = 200;

fn micros(mut work: impl FnMut() -> foeman::Result) -> Result<f64> {
    let once = |_| {
        let start = Clock::Thread.seconds();
        work()?;
        Ok((Clock::Thread.seconds() - start) * 1e6)
    };
    Ok(median((0..REPEATS).map(once).collect::<Result<_>>()?))
}

pub fn print(agents: usize) -> Result<()> {
    let mut horde = Horde::new(
        &map_for(agents)?,
        agents,
        Layout::Steered,
        Workers::inline(),
        Clock::Thread,
    )?;
    horde.play(WARM_UP_TICKS)?;
    type Store = fn(&World, &mut Vec<u8>) -> foeman::Result;
    let forms: [(&str, Store); 2] = [
        ("snapshot", World::snapshot),
        ("save", |world, bytes| {
            world.save().map(|saved| *bytes = saved)
        }),
    ];
    for (name, store) in forms {
        let mut bytes = Vec::new();
        let storing = micros(|| store(&horde.world, &mut bytes))?;
        let restoring = micros(|| horde.world.restore(&bytes).map(drop))?;
        println!(
            "{name} of {agents} agents: {} bytes, {storing:.0} µs to make, {restoring:.0} µs to restore",
            bytes.len()
        );
    }
    Ok(())
}
