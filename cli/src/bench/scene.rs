//! Timing the ticks of a scene. The arena's own work is left out.

use super::BenchArgs;
use super::report::{Part, Report};
use super::statistics::{micros, percentile, rate};
use crate::failure::Failure;
use crate::scene_args::load_scene;
use foeman::{Phase, Workers};
use foeman_arena::{Arena, ArenaBuilder};
use indicatif::{ProgressBar, ProgressFinish};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

const USUAL_ROUNDS: u32 = 3;

/// How long each phase of one tick took.
type Tick = Vec<(Phase, Duration)>;

pub fn measure(args: &BenchArgs, workers: &Workers) -> Result<Report, Failure> {
    let scene = load_scene(&args.file)?;
    let seed = args.seed.unwrap_or(scene.seed());
    let run = Arena::builder(&scene)
        .level(args.level.load_or(scene.level().cloned())?)
        .seconds(args.seconds.unwrap_or(scene.seconds()))
        .seed(seed);
    let rounds = args.rounds.unwrap_or(USUAL_ROUNDS);
    let progress = ProgressBar::new(rounds.into()).with_finish(ProgressFinish::AndClear);
    let (mut alone, mut shared) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        progress.tick();
        alone = faster(alone, time_ticks(run.clone())?);
        if workers.threads() > 1 {
            shared = faster(shared, time_ticks(run.clone().workers(workers.clone()))?);
        }
        progress.inc(1);
    }
    if alone.is_empty() {
        return Err(Failure::new(
            "the scene lasts no time, so there is nothing to measure",
        ));
    }
    let shared = if shared.is_empty() { &alone } else { &shared };
    let runs = alone.len();
    let mut lengths: Vec<Duration> = alone.iter().map(length).collect();
    Ok(Report {
        version: Report::VERSION,
        kind: "scene".into(),
        name: scene.name().to_string(),
        unit: "ticks".into(),
        runs,
        seed,
        threads: workers.threads(),
        rate_one_thread: rate(runs, lengths.iter().sum()),
        rate_all_threads: rate(runs, shared.iter().map(length).sum()),
        median_us: micros(percentile(&mut lengths, 50)),
        p99_us: micros(percentile(&mut lengths, 99)),
        answered: None,
        parts: parts(&alone),
    })
}

fn length(tick: &Tick) -> Duration {
    tick.iter().map(|(_, spent)| *spent).sum()
}

/// Every round plays the same ticks, so the fastest of each leaves out other programs' noise.
fn faster(earlier: Vec<Tick>, mut round: Vec<Tick>) -> Vec<Tick> {
    for (tick, earlier) in round.iter_mut().zip(earlier) {
        if length(&earlier) < length(tick) {
            *tick = earlier;
        }
    }
    round
}

fn parts(ticks: &[Tick]) -> Vec<Part> {
    let part = |(phase, _): &(Phase, Duration)| {
        let laps = ticks.iter().flatten().filter(|(other, _)| other == phase);
        Part {
            name: phase.as_str().into(),
            mean_us: micros(laps.map(|(_, spent)| *spent).sum()) / ticks.len() as f64,
            items: None,
        }
    };
    ticks.iter().take(1).flatten().map(part).collect()
}

fn time_ticks(run: ArenaBuilder) -> Result<Vec<Tick>, Failure> {
    let mut arena = run.start()?;
    let (sender, marks) = channel();
    arena.world_mut().set_phase_hook(move |next| {
        let _ = sender.send((next, Instant::now()));
    });
    let mut ticks = Vec::new();
    while !arena.is_over() {
        arena.step()?;
        let marks: Vec<_> = marks.try_iter().collect();
        let laps = marks.iter().zip(marks.iter().skip(1));
        ticks.push(
            laps.filter_map(|((phase, began), (_, ended))| Some(((*phase)?, *ended - *began)))
                .collect(),
        );
    }
    Ok(ticks)
}
