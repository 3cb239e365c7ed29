//! Timing the ticks of a scene. The arena's own work is left out.

use super::BenchArgs;
use super::report::{Part, Report};
use super::statistics::{micros, percentile, rate};
use crate::failure::Failure;
use crate::scene_args::load_scene;
use foeman::{Phase, Workers};
use foeman_arena::{Arena, ArenaBuilder};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub fn measure(args: &BenchArgs, workers: &Workers) -> Result<Report, Failure> {
    let scene = load_scene(&args.file)?;
    let run = Arena::builder(&scene)
        .level(args.level.load_or(scene.level().cloned())?)
        .seed(args.seed);
    // The first run warms the caches.
    time_ticks(run.clone())?;
    let alone = time_ticks(run.clone())?;
    let shared = if workers.threads() > 1 {
        time_ticks(run.workers(workers.clone()))?
    } else {
        alone.clone()
    };
    if alone.ticks.is_empty() {
        return Err(Failure::new(
            "the scene lasts no time, so there is nothing to measure",
        ));
    }
    let runs = alone.ticks.len();
    let mut ticks = alone.ticks.clone();
    Ok(Report {
        version: Report::VERSION,
        kind: "scene".into(),
        name: scene.name().to_string(),
        unit: "ticks".into(),
        runs,
        seed: args.seed,
        threads: workers.threads(),
        rate_one_thread: rate(runs, alone.ticks.iter().sum()),
        rate_all_threads: rate(runs, shared.ticks.iter().sum()),
        median_us: micros(percentile(&mut ticks, 50)),
        p99_us: micros(percentile(&mut ticks, 99)),
        answered: None,
        parts: alone
            .phases
            .iter()
            .map(|(phase, total)| Part {
                name: phase.as_str().into(),
                mean_us: micros(*total) / runs as f64,
                items: None,
            })
            .collect(),
    })
}

#[derive(Clone, Default)]
struct Timing {
    ticks: Vec<Duration>,
    phases: Vec<(Phase, Duration)>,
    running: Option<(Phase, Instant)>,
}

impl Timing {
    fn begin(&mut self, next: Option<Phase>) {
        match self.running.map(|(phase, began)| (phase, began.elapsed())) {
            None => self.ticks.push(Duration::ZERO),
            Some((phase, spent)) => {
                match self.phases.iter_mut().find(|(known, _)| *known == phase) {
                    Some((_, total)) => *total += spent,
                    None => self.phases.push((phase, spent)),
                }
                self.ticks
                    .last_mut()
                    .into_iter()
                    .for_each(|tick| *tick += spent);
            }
        }
        self.running = next.map(|phase| (phase, Instant::now()));
    }
}

fn time_ticks(run: ArenaBuilder) -> Result<Timing, Failure> {
    let mut arena = run.start()?;
    let timing = Arc::new(Mutex::new(Timing::default()));
    let hooked = timing.clone();
    arena.world_mut().set_phase_hook(move |next| {
        hooked
            .lock()
            .into_iter()
            .for_each(|mut timing| timing.begin(next))
    });
    arena.play_to_end()?;
    Ok(timing
        .lock()
        .map(|timing| timing.clone())
        .unwrap_or_default())
}
