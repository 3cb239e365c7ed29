//! Hordes of several sizes on one thread, in turns with bonsai-bt.

use crate::horde::{Counts, Horde, Layout, TICKS_A_SECOND, map_for};
use crate::{Result, WARM_UP_TICKS};
use foeman::Workers;
use foeman_bench_trees::heap;
use foeman_bench_trees::meter::{Clock, PARTS, Times, median};

pub struct Run {
    pub horde: Horde,
    /// The mean frame of each round.
    rounds: Vec<Times>,
    pub bytes_per_agent: f64,
    pub least_fighting: f64,
}

impl Run {
    pub fn warmed_up(agents: usize, layout: Layout) -> Result<Self> {
        let map = map_for(agents)?;
        let (horde, usage) = heap::measure(|| -> Result<Horde> {
            let mut horde = Horde::new(&map, agents, layout, Workers::inline(), Clock::Thread)?;
            horde.play(WARM_UP_TICKS)?;
            Ok(horde)
        });
        let mut horde = horde?;
        horde.counts = Counts::default();
        let bytes_per_agent = (usage.bytes as f64 - horde.own_bytes() as f64) / agents as f64;
        Ok(Self {
            horde,
            rounds: Vec::new(),
            bytes_per_agent,
            least_fighting: 1.0,
        })
    }

    pub fn round(&mut self) -> Result<()> {
        self.rounds
            .push(Times::mean(&self.horde.play(TICKS_A_SECOND)?));
        self.least_fighting = self.least_fighting.min(self.horde.fighting_share());
        Ok(())
    }

    /// Seconds a tick.
    pub fn typical(&self) -> Times {
        Times(std::array::from_fn(|part| {
            median(self.rounds.iter().map(|round| round.0[part]).collect())
        }))
    }

    pub fn nanos_per_agent(&self, seconds: f64) -> f64 {
        seconds * 1e9 / self.horde.agents() as f64
    }
}

pub fn print(runs: &[Run]) {
    let row = |label: &str, digits: usize, figure: &dyn Fn(&Run) -> f64| {
        let cells: String = runs
            .iter()
            .map(|run| format!("{:>12.digits$}", figure(run)))
            .collect();
        println!("{label:<36}{cells}");
    };
    row("agents", 0, &|run| run.horde.agents() as f64);
    for (part, _) in PARTS {
        row(&format!("  {part}, ns an agent"), 1, &|run| {
            run.nanos_per_agent(run.typical().of(part))
        });
    }
    row("all, ns an agent", 1, &|run| {
        run.nanos_per_agent(run.typical().total())
    });
    row("all, ms a tick", 3, &|run| run.typical().total() * 1e3);
    row("serial share", 2, &|run| run.typical().serial_share());
    row("bytes an agent", 0, &|run| run.bytes_per_agent);
    row("share at full detail", 2, &|run| {
        run.horde.share_at_full_detail()
    });
    row("least share in a fight", 2, &|run| run.least_fighting);
    let rate = |label: &str, count: fn(&Counts) -> u64| {
        row(&format!("{label}, an agent and second"), 3, &|run| {
            let counts = &run.horde.counts;
            (count(counts) as usize * TICKS_A_SECOND) as f64
                / (counts.ticks as usize * run.horde.agents()) as f64
        });
    };
    rate("poses", |counts| counts.poses);
    rate("sight checks", |counts| counts.scans);
    rate("sight rays", |counts| counts.rays);
    rate("thinks", |counts| counts.thinks);
    rate("queries", |counts| counts.queries);
    rate("paths", |counts| counts.paths);
    rate("tokens", |counts| counts.tokens);
    row("longest wait for a path, ticks", 0, &|run| {
        run.horde.counts.longest_path_wait as f64
    });
    row("most queries left for a later tick", 0, &|run| {
        run.horde.counts.most_queries_waiting as f64
    });
}
