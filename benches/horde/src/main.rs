//! `benches/compare horde`: whole agents by the thousand, against bonsai-bt's bare tree tick.

mod ambush;
mod body;
mod horde;
mod map;
mod saving;
mod scale;
mod soak;
mod threads;

use foeman_bench_trees::yardstick::Peer;
use foeman_bench_trees::{Result, exit_code, rounded};
use horde::{Layout, TICKS_A_SECOND};
use scale::Run;
use std::process::ExitCode;

/// Long enough for the fights to have started and drifted out of step.
const WARM_UP_TICKS: usize = 10 * TICKS_A_SECOND;
/// Of one game second each.
const ROUNDS: usize = 9;
const HEADLINE_AGENTS: usize = 10_000;

/// The sides take turns, so that they meet the same noise.
fn in_turns(hordes: &[(usize, Layout)], rounds: usize) -> Result<(Vec<Run>, Peer)> {
    let mut peer = Peer::warmed_up();
    let mut runs = hordes
        .iter()
        .map(|(agents, layout)| Run::warmed_up(*agents, *layout))
        .collect::<Result<Vec<_>>>()?;
    for _ in 0..rounds {
        peer.round();
        runs.iter_mut().try_for_each(Run::round)?;
    }
    scale::print(&runs);
    println!(
        "bonsai-bt's tree tick under churn: {:.1} ns an agent\n",
        peer.nanos_per_agent()
    );
    Ok((runs, peer))
}

fn print_spike(label: &str, spike: &ambush::Spike) {
    println!(
        "ambush, {label}: {:.0} % spot a player; longest tick {:.2} ms, median {:.2} ms; longest wait for a path {} ticks",
        spike.spotted * 100.0,
        spike.longest * 1e3,
        spike.median * 1e3,
        spike.longest_path_wait
    );
}

fn compare() -> Result<()> {
    println!(
        "One thread; the median of {ROUNDS} game seconds in thread CPU time. The first two columns are not steered, and the last has tiers."
    );
    let hordes = [
        (HEADLINE_AGENTS, Layout::Patrols),
        (10 * HEADLINE_AGENTS, Layout::Patrols),
        (HEADLINE_AGENTS, Layout::Steered),
        (10 * HEADLINE_AGENTS, Layout::Steered),
        (10 * HEADLINE_AGENTS, Layout::Tiered),
    ];
    let (runs, peer) = in_turns(&hordes, ROUNDS)?;
    let (plain, steered) = (&runs[0], &runs[2]);
    let over_peer =
        |run: &Run, seconds| rounded(run.nanos_per_agent(seconds) / peer.nanos_per_agent());
    let whole = |run: &Run| over_peer(run, run.typical().total());
    let mut figures = serde_json::json!({
        "cost_vs_bonsai": whole(plain),
        "steered_vs_bonsai": whole(steered),
        "lod_vs_bonsai": whole(&runs[4]),
        "growth_10x": rounded(runs[3].typical().total() / steered.typical().total()),
        "serial_share": rounded(steered.typical().serial_share()),
        "bytes_per_agent": steered.bytes_per_agent.ceil(),
        "avoidance_vs_bonsai": over_peer(steered, steered.typical().of("steer")),
    });
    drop((runs, peer));

    print_spike(
        "no budgets",
        &ambush::spike(HEADLINE_AGENTS, Default::default())?,
    );
    let spike = ambush::spike(HEADLINE_AGENTS, ambush::budgets(HEADLINE_AGENTS))?;
    print_spike("budgets on", &spike);
    saving::print(100)?;
    figures["longest_over_median"] = rounded(spike.longest / spike.median).into();
    figures["thread_efficiency"] = rounded(threads::efficiency(HEADLINE_AGENTS, ROUNDS)?).into();
    figures["small_world_pool_cost"] = rounded(threads::small_world(ROUNDS)?).into();
    println!("{figures}");
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = arguments.get(1).and_then(|number| number.parse().ok());
    let outcome = match (arguments.first().map(String::as_str), number) {
        (None, _) => compare(),
        (Some("--profile"), Some(agents @ 1..)) => {
            in_turns(&[(agents, Layout::Steered)], 2 * ROUNDS).map(drop)
        }
        (Some("--profile-tiers"), Some(agents @ 1..)) => {
            in_turns(&[(agents, Layout::Tiered)], ROUNDS).map(drop)
        }
        (Some("--soak"), Some(hours @ 1..)) => soak::run(100, hours * 3600),
        _ => {
            eprintln!(
                "usage: benches/compare horde [--profile AGENTS | --profile-tiers AGENTS | --soak HOURS]"
            );
            return ExitCode::from(2);
        }
    };
    exit_code(outcome)
}
