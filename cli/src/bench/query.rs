//! Benchmarks a query from seeded places.

use super::BenchArgs;
use super::report::{Part, Report};
use super::statistics::{micros, percentile, rate, timed};
use crate::failure::Failure;
use crate::query::{Bindings, Setup};
use clap::{Args, value_parser};
use foeman::base::load::Source;
use foeman::base::math::turned;
use foeman::base::{Rng, Vec3, Workers};
use foeman::eqs::{ContextId, Member, OptionReport, QueryScratch, Request};
use foeman::space::{NavFilter, Navigation, Scratch};
use indicatif::{ProgressBar, ProgressFinish};
use std::time::Duration;

/// How far from `self` an unbound context is placed, in metres.
const CONTEXT_REACH: f32 = 20.0;
/// Requests given to the threads at once, as one tick of a large world would.
const TICK_LEN: usize = 500;
const PROFILE_ROUNDS: u32 = 3;
const USUAL_PLACES: u32 = 4000;
const USUAL_ROUNDS: u32 = 7;

#[derive(Args)]
#[command(next_help_heading = "Query")]
pub struct QueryBenchArgs {
    #[command(flatten)]
    bindings: Bindings,
    /// How many seeded places to run the query from [default: 4000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    places: Option<u32>,
    /// How many seeded members each unbound context gets [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=1000))]
    members: Option<u32>,
}

impl QueryBenchArgs {
    pub fn is_given(&self) -> bool {
        self.places.or(self.members).is_some() || !self.bindings.is_empty()
    }
}

pub fn measure(args: &BenchArgs, source: &Source, workers: &Workers) -> Result<Report, Failure> {
    let (places, members) = (
        args.query.places.unwrap_or(USUAL_PLACES),
        args.query.members.unwrap_or(1),
    );
    let (seed, rounds) = (args.seed.unwrap_or(0), args.rounds.unwrap_or(USUAL_ROUNDS));
    let setup = Setup::load(source, &args.query.bindings, &args.level)?;
    let seeded = |place: u32| seeded_request(&setup, Rng::new(seed).keyed(place.into()), members);
    let requests: Vec<Request> = (0..places).map(seeded).collect();
    let progress =
        ProgressBar::new(u64::from(places * (rounds + 1))).with_finish(ProgressFinish::AndClear);
    let (parts, answered) = profile(&setup, &requests, &progress)?;

    let (query, environment) = (&setup.query, setup.environment());
    let (mut scratch, mut answers) = (QueryScratch::default(), Vec::new());
    // The least over the rounds, for each run and each tick, leaves out other programs' noise.
    let mut runs = vec![Duration::MAX; requests.len()];
    let mut ticks = vec![[Duration::MAX; 2]; requests.len().div_ceil(TICK_LEN)];
    for _ in 0..rounds {
        for ((tick, runs), least) in requests
            .chunks(TICK_LEN)
            .zip(runs.chunks_mut(TICK_LEN))
            .zip(&mut ticks)
        {
            for (request, least) in tick.iter().zip(runs) {
                *least = timed(|| query.run(request, &environment, &mut scratch).is_ok())
                    .0
                    .min(*least);
            }
            for (workers, least) in [&Workers::inline(), workers].into_iter().zip(least) {
                *least = timed(|| {
                    query.run_many(tick, &environment, workers, &mut scratch, &mut answers)
                })
                .0
                .min(*least);
            }
            progress.inc(tick.len() as u64);
        }
    }
    let [on_one, on_all] =
        [0, 1].map(|side| rate(requests.len(), ticks.iter().map(|least| least[side]).sum()));
    Ok(Report {
        version: Report::VERSION,
        kind: "query".into(),
        name: query.name().to_string(),
        unit: "queries".into(),
        runs: requests.len(),
        seed,
        threads: workers.threads(),
        rate_one_thread: on_one,
        rate_all_threads: on_all,
        median_us: micros(percentile(&mut runs, 50)),
        p99_us: micros(percentile(&mut runs, 99)),
        answered: Some(answered),
        parts,
    })
}

/// A request with a seeded place for each context that the flags leave unbound.
fn seeded_request(setup: &Setup, mut draws: Rng, members: u32) -> Request {
    let bound = setup.request(draws.next_u64());
    let mut request = bound.clone();
    if bound.members(ContextId::SELF).is_none() {
        let ground = setup
            .level
            .as_ref()
            .and_then(|level| level.random_place(draws.next_u64(), &NavFilter::DEFAULT));
        let position = ground.map_or_else(
            || in_reach(Vec3::ZERO, &mut draws),
            |ground| ground.position,
        );
        request.set_querier(facing_anywhere(position, &mut draws));
    }
    setup.capture(&mut request);
    let centre = request
        .members(ContextId::SELF)
        .and_then(<[_]>::first)
        .map_or(Vec3::ZERO, |querier| querier.position);
    for slot in setup.query.contexts() {
        if bound.members(slot.id()).is_none()
            && request.members(slot.id()).is_none_or(<[_]>::is_empty)
        {
            request.set_context(
                slot.id(),
                (0..members).map(|_| near(setup, centre, &mut draws)),
            );
        }
    }
    setup.capture(&mut request);
    request
}

fn near(setup: &Setup, centre: Vec3, draws: &mut Rng) -> Member {
    let Some(level) = &setup.level else {
        return facing_anywhere(in_reach(centre, draws), draws);
    };
    let mut grounds = Vec::new();
    level.random_points(
        centre,
        CONTEXT_REACH,
        8,
        draws.next_u64(),
        &NavFilter::DEFAULT,
        &mut Scratch::new(),
        &mut grounds,
    );
    let mut positions = grounds.iter().map(|ground| ground.position);
    let position = positions.find(|position| position.distance(centre) <= CONTEXT_REACH);
    facing_anywhere(position.unwrap_or(centre), draws)
}

fn in_reach(centre: Vec3, draws: &mut Rng) -> Vec3 {
    centre + any_direction(draws) * (CONTEXT_REACH * draws.unit().sqrt())
}

fn any_direction(draws: &mut Rng) -> Vec3 {
    turned(Vec3::X, draws.range(0.0, 360.0))
}

fn facing_anywhere(position: Vec3, draws: &mut Rng) -> Member {
    Member::at(position).with_facing(any_direction(draws))
}

/// The mean cost of each stage and test, and the share of runs that picked something.
fn profile(
    setup: &Setup,
    requests: &[Request],
    progress: &ProgressBar,
) -> Result<(Vec<Part>, f64), Failure> {
    let (mut parts, mut answered, mut scratch) = (Vec::<Part>::new(), 0, QueryScratch::default());
    let count = requests.len() as f64;
    // Each part of each run counts at its least time, since another process may have had the core.
    let mut least = vec![Vec::<u64>::new(); requests.len()];
    for round in 0..PROFILE_ROUNDS {
        for (mut request, least) in requests.iter().cloned().zip(&mut least) {
            request.set_timed(true);
            let answer = setup
                .query
                .run(&request, &setup.environment(), &mut scratch);
            let answer = answer.map_err(|error| setup.to_failure(&error))?;
            let options = answer.explanation().into_iter().flat_map(|it| &it.options);
            // Options are tried in order, so a part has the same index in every run that reaches it.
            for (index, (name, nanos, items)) in options.flat_map(stages).enumerate() {
                if index == parts.len() {
                    parts.push(Part {
                        name,
                        mean_us: 0.0,
                        items: None,
                    });
                }
                match least.get_mut(index) {
                    Some(least) => *least = nanos.min(*least),
                    None => {
                        least.push(nanos);
                        let so_far = parts[index].items.unwrap_or(0.0);
                        parts[index].items = items.map(|items| so_far + f64::from(items) / count);
                    }
                }
            }
            if round == 0 {
                answered += u32::from(!answer.picked().is_empty());
                progress.inc(1);
            }
        }
    }
    for (index, &nanos) in least.iter().flat_map(|run| run.iter().enumerate()) {
        parts[index].mean_us += nanos as f64 / 1e3 / count;
    }
    Ok((parts, f64::from(answered) / count))
}

/// The name, nanoseconds and item count of each part of an option.
fn stages(option: &OptionReport) -> impl Iterator<Item = (String, u64, Option<u32>)> {
    let stage = |name: &str, nanos, items| match option.option {
        0 => (name.to_owned(), nanos, items),
        fallback => (format!("fallback {fallback}: {name}"), nanos, items),
    };
    let tests = option.tests.iter().map(move |test| {
        stage(
            &format!("{}:{}", test.name, test.line),
            test.nanos,
            Some(test.seen),
        )
    });
    [
        stage("generate", option.generate_nanos, Some(option.generated)),
        stage("project", option.project_nanos, None),
    ]
    .into_iter()
    .chain(tests)
    .chain([stage("score and pick", option.pick_nanos, None)])
}
