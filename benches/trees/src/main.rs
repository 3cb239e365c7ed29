//! `benches/compare trees`: 10,000 agents on one thread, against bonsai-bt.

mod ours;

use cpu_time::ThreadTime;
use foeman_bench_trees::work::{AGENTS, PASSIVE, Scenario, Side, Tally};
use foeman_bench_trees::{bonsai, heap};
use foeman_core::Rng;
use ours::{Leaves, Ours};
use std::process::ExitCode;

const WARM_UP_TICKS: usize = 50;
const DEFAULT_ROUNDS: usize = 15;

struct Runner {
    side: Box<dyn Side>,
    tally: Tally,
    /// Nanoseconds for each agent and tick, one figure a round.
    times: Vec<f64>,
    bytes_per_agent: f64,
    allocations_per_tick: f64,
}

type Changes = [Vec<(usize, u8)>];

impl Runner {
    fn new(scenario: Scenario, build: fn() -> Box<dyn Side>) -> Self {
        let (side, usage) = heap::measure(build);
        let (tally, bytes_per_agent) = (Tally::new(scenario), usage.bytes as f64 / AGENTS as f64);
        Self {
            side,
            tally,
            times: Vec::new(),
            bytes_per_agent,
            allocations_per_tick: 0.0,
        }
    }

    fn warm_up(&mut self, changes: &Changes) {
        let ((), usage) = heap::measure(|| self.play(changes));
        self.bytes_per_agent += usage.bytes as f64 / AGENTS as f64;
    }

    fn play(&mut self, changes: &Changes) {
        for changes in changes {
            self.side.tick(changes, &mut self.tally);
            self.tally.tick += 1;
        }
    }

    fn time(&mut self, changes: &Changes) {
        let start = ThreadTime::now();
        self.play(changes);
        self.times
            .push(start.elapsed().as_nanos() as f64 / (changes.len() * AGENTS) as f64);
    }

    fn count_allocations(&mut self, changes: &Changes) {
        let ((), usage) = heap::measure(|| self.play(changes));
        self.allocations_per_tick = usage.allocations as f64 / changes.len() as f64;
    }

    fn median(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }
}

const SIDES: [&str; 3] = [
    "bonsai-bt",
    "foeman, sleeping leaves",
    "foeman, polled leaves",
];

/// The sides take turns in short rounds, so that they meet the same noise.
fn compare(scenario: Scenario, ticks: usize, rounds: usize) -> [Runner; 3] {
    let (mut states, mut rng) = (vec![PASSIVE; AGENTS], Rng::new(1));
    let mut next = |ticks| scenario.changes(ticks, &mut states, &mut rng);
    let builders: [fn() -> Box<dyn Side>; 3] = [
        || Box::new(bonsai::Bonsai::default()),
        || Box::new(Ours::new(Leaves::Sleeping)),
        || Box::new(Ours::new(Leaves::Polled)),
    ];
    let changes = next(WARM_UP_TICKS);
    // All are built before any runs, so that none is laid out in the holes that another has left.
    let mut runners = builders.map(|build| Runner::new(scenario, build));
    runners
        .iter_mut()
        .for_each(|runner| runner.warm_up(&changes));
    for _ in 0..rounds {
        let changes = next(ticks);
        runners.iter_mut().for_each(|runner| runner.time(&changes));
    }
    let changes = next(ticks);
    runners
        .iter_mut()
        .for_each(|runner| runner.count_allocations(&changes));
    runners
}

fn print(name: &str, runners: &[Runner; 3]) {
    println!(
        "\n{name:<24} {:>9} {:>8} {:>12} {:>12} {:>12}  checksum",
        "ns/agent", "speed-up", "bytes/agent", "allocs/tick", "leaf starts"
    );
    for (side, runner) in SIDES.iter().zip(runners) {
        println!(
            "{side:<24} {:>9.1} {:>8.1} {:>12.0} {:>12.0} {:>12}  {:016x}",
            runner.median(),
            runners[0].median() / runner.median(),
            runner.bytes_per_agent,
            runner.allocations_per_tick,
            runner.tally.starts,
            runner.tally.checksum,
        );
    }
}

fn main() -> ExitCode {
    let Ok(rounds @ 1..) = std::env::args()
        .nth(1)
        .map_or(Ok(DEFAULT_ROUNDS), |rounds| rounds.parse())
    else {
        eprintln!("usage: benches/compare trees [ROUNDS]");
        return ExitCode::from(2);
    };
    let nodes = Ours::new(Leaves::Sleeping).node_count();
    println!(
        "{AGENTS} agents, {nodes} nodes, one thread; the median of {rounds} rounds in thread CPU time"
    );
    let steady = compare(Scenario::Steady, 100, rounds);
    print("steady", &steady);
    let churn = compare(Scenario::Churn, 20, rounds);
    print("churn", &churn);

    let both = [&steady, &churn];
    let agree = both.iter().all(|sides| {
        sides
            .iter()
            .all(|side| side.tally.checksum == sides[0].tally.checksum)
    });
    println!(
        "\nthe checksums of leaf starts {}",
        if agree { "agree" } else { "DIFFER" }
    );
    let speed_up = |sides: &[Runner; 3], ours: usize| {
        (sides[0].median() / sides[ours].median() * 10.0).round() / 10.0
    };
    let worst = |figure: fn(&Runner) -> f64| {
        both.iter()
            .flat_map(|sides| &sides[1..])
            .map(figure)
            .fold(0.0, f64::max)
    };
    let figures = serde_json::json!({
        "steady": speed_up(&steady, 1),
        "churn": speed_up(&churn, 1),
        "steady_polled": speed_up(&steady, 2),
        "churn_polled": speed_up(&churn, 2),
        "bytes_per_agent": worst(|side| side.bytes_per_agent).ceil(),
        "allocations_per_tick": worst(|side| side.allocations_per_tick),
        "same_work": agree,
    });
    println!("{figures}");
    if agree {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
