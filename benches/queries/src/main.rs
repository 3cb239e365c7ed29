//! Times three queries against the same ones written by hand on Detour and Embree.

mod case;
mod duel;
mod ours;
mod peer;
mod pieces;
mod scaling;
mod timing;

use case::{Case, Kind};
use clap::Parser;
use ours::Ours;
use peer::Peer;
use serde_json::{Map, Value, json};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Detour's paths are not always the shortest, so a few points fall on the other side of the limit.
const LEAST_AGREEMENT: f64 = 0.95;
/// The others pick the nearest point, where one detour of Detour's changes the answer.
const LEAST_OTHER_AGREEMENT: f64 = 0.9;
/// The cover and ring queries run from at most so many places.
const OTHER_PLACES: usize = 500;

/// Times three queries against Detour and Embree, on the levels in FOEMAN_TEST_DATA.
#[derive(Parser)]
struct Options {
    /// The peer's program, which `benches/compare queries` builds. Without it only Foeman runs, for profiling
    #[arg(long)]
    peer: Option<PathBuf>,
    /// The levels to run
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "dungeon,nav_test,undulating,pandora,iron_harvest"
    )]
    levels: Vec<String>,
    /// The query to run without a peer
    #[arg(long, value_enum, default_value = "vantage", conflicts_with = "peer")]
    query: Kind,
    /// Seeded places on each level
    #[arg(long, default_value = "2000")]
    places: NonZeroUsize,
    /// How often each query is timed
    #[arg(long, default_value = "5")]
    rounds: NonZeroUsize,
    /// 300 places and 2 rounds, for a rough figure in seconds
    #[arg(long, conflicts_with_all = ["places", "rounds"])]
    quick: bool,
    /// Hold Foeman's kernels, and not the peer, to narrower vectors: avx2, sse4.2 or baseline
    #[arg(long, default_value = "best")]
    vectors: String,
}

impl Options {
    fn places(&self) -> usize {
        if self.quick { 300 } else { self.places.get() }
    }

    fn rounds(&self) -> usize {
        if self.quick { 2 } else { self.rounds.get() }
    }

    fn case(&self, data: &Path, name: &str, places: usize) -> Result<Case> {
        let mut case = Case::load(data, name, places)?;
        let mut widths = case.level.at_each_vector_width().into_iter();
        let found = widths.find(|(width, _)| *width == self.vectors);
        (_, case.level) =
            found.ok_or_else(|| format!("this processor has no `{}`", self.vectors))?;
        Ok(case)
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    let outcome = match (std::env::var_os("FOEMAN_TEST_DATA"), &options.peer) {
        (None, _) => {
            Err("set FOEMAN_TEST_DATA to the folder that holds levels/ and navmeshes/".into())
        }
        (Some(data), Some(peer)) => compare(&options, data.as_ref(), peer),
        (Some(data), None) => alone(&options, data.as_ref()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn alone(options: &Options, data: &Path) -> Result<()> {
    for name in &options.levels {
        let case = options.case(data, name, options.places())?;
        let Some(case) = case.for_query(options.query)? else {
            continue;
        };
        let mut sides = [Ours::new(&case, false)?, Ours::new(&case, true)?];
        let time = |side: usize, queries| Ok(sides[side].time(queries));
        let times = timing::in_turns(2, case.places.len(), options.rounds(), time)?;
        println!(
            "{name:<13} all {:6.2} µs   best {:6.2} µs",
            times[0], times[1]
        );
    }
    Ok(())
}

fn rounded(value: f64) -> Value {
    json!((value * 100.0).round() / 100.0)
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The speed-up of another query than vantage, picking the best, if the level can serve it.
fn other_speedup(case: &Case, kind: Kind, peer: &Path, rounds: usize) -> Result<Option<f64>> {
    let Some(mut case) = case.for_query(kind)? else {
        return Ok(None);
    };
    case.places.truncate(OTHER_PLACES);
    let duel =
        timing::on_one_core(|| duel::run(&case, &mut Peer::start(peer, &case)?, true, rounds))?;
    print_duel(
        &format!("  {}", kind.name()),
        "best",
        &duel,
        LEAST_OTHER_AGREEMENT,
    )
    .map(Some)
}

/// Gives the speed-up over the quicker peer.
fn print_duel(name: &str, pick: &str, duel: &duel::Duel, least_agreement: f64) -> Result<f64> {
    let [flood, per_point] = [duel.flood, duel.path_per_point].map(|[peer, ours]| peer / ours);
    println!(
        "{name:<13} {pick:<5} {:7.1} {:7.1} {:8.2} {:10.1} {:8.2} {:8.1} %",
        duel.flood[1],
        duel.flood[0],
        flood,
        duel.path_per_point[0],
        per_point,
        100.0 * duel.agreement
    );
    if duel.agreement.is_nan() || duel.agreement < least_agreement {
        return Err(format!(
            "the two sides disagree on {}, so their times cannot be compared",
            name.trim()
        )
        .into());
    }
    Ok(flood.min(per_point))
}

fn compare(options: &Options, data: &Path, peer: &Path) -> Result<()> {
    let (places, rounds) = (options.places(), options.rounds());
    println!(
        "Microseconds a query on one thread, over {places} places. The peer floods once, or finds a path a point.\n"
    );
    println!("level         pick   foeman   flood  speedup  per point  speedup  agreement");
    let (mut speedups, mut efficiencies, mut allocations) = ([vec![], vec![]], vec![], 0);
    let (mut paths, mut others) = (Vec::new(), [(Kind::Cover, vec![]), (Kind::Ring, vec![])]);
    for name in &options.levels {
        let case = options.case(data, name, places)?;
        let duels = timing::on_one_core(|| {
            let mut peer = Peer::start(peer, &case)?;
            let mut duel = |pick_best| duel::run(&case, &mut peer, pick_best, rounds);
            Ok([("all", duel(false)?), ("best", duel(true)?)])
        })?;
        for ((pick, duel), speedups) in duels.into_iter().zip(&mut speedups) {
            speedups.push(print_duel(name, pick, &duel, LEAST_AGREEMENT)?);
            allocations += duel.allocations;
        }
        for (kind, speedups) in &mut others {
            speedups.extend(other_speedup(&case, *kind, peer, rounds)?);
        }
        let times = scaling::long_paths(&case, rounds)?;
        paths.push(format!("{name} {:.0} / {:.0}", times[0], times[1]));
        efficiencies.push(scaling::thread_efficiency(&case, rounds)?);
    }
    let [all, best] = speedups.each_ref().map(|speedups| geometric_mean(speedups));
    let efficiency = geometric_mean(&efficiencies);
    let [whole, cutting] =
        scaling::whole_and_cutting(options.case(data, "aurora", 10 * places)?, rounds)?;
    println!(
        "\nGeometric mean against the quicker peer: {all:.2} picking all, {best:.2} picking the best."
    );
    println!(
        "Thread efficiency: {efficiency:.2}, from {efficiencies:.2?}. Allocations once warm: {allocations}."
    );
    println!(
        "aurora: {:.1} µs on all {} polygons, and {:.1} µs for the same queries on a cutting of {}.",
        whole.1, whole.0, cutting.1, cutting.0
    );
    println!(
        "One path across the level, exact / quick, in µs: {}.",
        paths.join(", ")
    );
    let [speedup, speedup_best] = speedups.map(|speedups| {
        options
            .levels
            .iter()
            .cloned()
            .zip(speedups.into_iter().map(rounded))
            .collect::<Map<_, _>>()
    });
    let others = others.iter().filter(|(_, speedups)| !speedups.is_empty());
    let others =
        others.map(|(kind, speedups)| (kind.name().to_owned(), rounded(geometric_mean(speedups))));
    let summary = json!({
        "speedup": speedup,
        "speedup_best": speedup_best,
        "speedup_others": others.collect::<Map<_, _>>(),
        "thread_efficiency": rounded(efficiency),
        "allocations": allocations,
        "aurora_whole_over_cutting": rounded(whole.1 / cutting.1),
    });
    println!("{summary}");
    Ok(())
}
