//! `benches/compare battle`: a real fight on a real level, with everything on and within budgets.

use foeman::space::LevelDef;
use foeman::{Budgets, Level, Phase};
use foeman_arena::{Arena, Scene};
use foeman_bench_trees::meter::{Clock, Meter, PARTS, Times, median};
use foeman_bench_trees::yardstick::Peer;
use foeman_bench_trees::{Result, exit_code, heap, rounded};
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;

/// Every run does the same work, so the least time of each tick leaves the machine's noise out.
const RUNS: usize = 5;
/// In the first tick every agent starts its tree and its first scan, which no later tick does.
const FIRST_TICKS: usize = 1;
/// Buffers have grown after this many.
const WARM_TICKS: usize = 900;
const TICKS_A_PEER_ROUND: usize = 300;

/// A little over what an average tick needs.
fn budgets() -> Budgets {
    let mut budgets = Budgets::default();
    budgets.path_units = NonZero::new(2_000);
    budgets.query_units = NonZero::new(10_000);
    budgets.sight_rays = NonZero::new(450);
    budgets.thinks = NonZero::new(200);
    budgets
}

fn start(scene: &Scene, level: &Level, budgets: Budgets) -> Result<Arena> {
    let mut arena = Arena::builder(scene).level(level.clone()).start()?;
    arena.world_mut().set_budgets(budgets);
    Ok(arena)
}

/// The times of each tick, at its least over the runs.
fn time_ticks(
    scene: &Scene,
    level: &Level,
    budgets: Budgets,
    peer: &mut Peer,
) -> Result<Vec<Times>> {
    let mut least: Vec<Times> = Vec::new();
    for _ in 0..RUNS {
        let (mut arena, meter) = (start(scene, level, budgets)?, Meter::new(Clock::Thread));
        let hook = meter.clone();
        arena
            .world_mut()
            .set_phase_hook(move |phase| hook.switch(phase.map(Phase::as_str)));
        for tick in 0.. {
            if arena.is_over() {
                break;
            }
            arena.step()?;
            let times = meter.take();
            match least.get_mut(tick) {
                Some(least) if times.total() < least.total() => *least = times,
                Some(_) => {}
                None => least.push(times),
            }
            if tick % TICKS_A_PEER_ROUND == 0 {
                peer.round();
            }
        }
    }
    Ok(least)
}

/// Prints what the fight was like, and gives the allocations of each warm tick.
fn count(scene: &Scene, level: &Level) -> Result<Vec<f64>> {
    let mut arena = start(scene, level, budgets())?;
    arena
        .world_mut()
        .set_phase_hook(|phase| heap::set_counting(phase.is_some()));
    let (mut allocations, mut sums, mut longest_wait) = (Vec::new(), [0; 8], 0);
    while !arena.is_over() {
        arena.step()?;
        allocations.push(heap::allocations() as f64);
        let it = arena.world().stats();
        let done = [it.scans, it.thinks, it.queries, it.paths];
        let waiting = [
            it.scans_waiting,
            it.thinks_waiting,
            it.queries_waiting,
            it.paths_waiting,
        ];
        sums.iter_mut()
            .zip(done.iter().chain(&waiting))
            .for_each(|(sum, count)| *sum += count);
        longest_wait = longest_wait.max(it.longest_path_wait);
    }
    for (at, name) in ["scans", "thinks", "queries", "paths"]
        .into_iter()
        .enumerate()
    {
        let [done, waiting] =
            [sums[at], sums[at + 4]].map(|sum| sum as f64 / allocations.len() as f64);
        println!("{name}: {done:.1} a tick, with {waiting:.1} waiting");
    }
    println!("longest wait for a path: {longest_wait} ticks");
    for event in [
        "ability_started",
        "reaction_started",
        "hit",
        "token_claimed",
    ] {
        let records = arena
            .records()
            .iter()
            .filter(|record| record.event() == event);
        println!("{event}: {}", records.count());
    }
    Ok(allocations.split_off(WARM_TICKS))
}

/// Prints them, and gives the median and the worst in seconds.
fn summary(label: &str, ticks: &[Times]) -> [f64; 2] {
    let (first, rest) = ticks.split_at(FIRST_TICKS);
    let middle = median(rest.iter().map(Times::total).collect());
    let worst = rest
        .iter()
        .enumerate()
        .max_by(|a, b| a.1.total().total_cmp(&b.1.total()));
    let (at, worst) = worst.map_or((0, Times::default()), |(at, times)| {
        (at + FIRST_TICKS, *times)
    });
    println!(
        "{label}: median {:.3} ms, worst {:.3} ms in tick {at}, first tick {:.3} ms",
        middle * 1e3,
        worst.total() * 1e3,
        first[0].total() * 1e3
    );
    for (name, times) in [("mean", Times::mean(rest)), ("worst", worst)] {
        let parts = PARTS.iter().filter(|(part, _)| times.of(part) > 0.0);
        let parts: Vec<_> = parts
            .map(|(part, _)| format!("{part} {:.0}", times.of(part) * 1e6))
            .collect();
        println!("  {name:<5} µs: {}", parts.join(", "));
    }
    [middle, worst.total()]
}

fn compare() -> Result<()> {
    let data = std::env::var_os("FOEMAN_TEST_DATA");
    let data = data.ok_or("set FOEMAN_TEST_DATA to the folder that holds levels/")?;
    let mut def = LevelDef::default();
    (def.geometry, def.scale) = (Some(Path::new(&data).join("levels/pandora.obj")), 0.1);
    let level = def.load()?;
    let scene = Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../battle/scene.yaml"))?;
    let agents = start(&scene, &level, budgets())?.world().agents().count();

    let allocations = count(&scene, &level)?;
    let mean_allocations = allocations.iter().sum::<f64>() / allocations.len() as f64;
    let mut peer = Peer::warmed_up();
    summary(
        "no budgets",
        &time_ticks(&scene, &level, Budgets::default(), &mut peer)?,
    );
    let [middle, worst] = summary(
        "budgets on",
        &time_ticks(&scene, &level, budgets(), &mut peer)?,
    );
    println!(
        "bonsai-bt's tree tick under churn: {:.1} ns an agent",
        peer.nanos_per_agent()
    );
    let figures = serde_json::json!({
        "worst_over_median": rounded(worst / middle),
        "median_vs_bonsai": rounded(middle * 1e9 / agents as f64 / peer.nanos_per_agent()),
        "allocations": median(allocations),
        "mean_allocations": rounded(mean_allocations),
    });
    println!("{figures}");
    Ok(())
}

fn main() -> ExitCode {
    exit_code(compare())
}
