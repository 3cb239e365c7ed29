//! `foeman bench`: times a user's own file. Each kind of file has a module that makes a [`Report`].

mod baseline;
mod query;
mod report;
mod scene;
mod statistics;

use crate::failure::Failure;
use crate::level_args::LevelArgs;
use baseline::BaselineArgs;
use clap::Args;
use foeman::base::Workers;
use foeman::base::load::{Diagnostics, Documents, Source};
use report::Report;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct BenchArgs {
    /// The file to benchmark
    file: PathBuf,
    /// How many threads to compare with one; 0 means one for each core
    #[arg(long, value_name = "N", default_value_t = 0)]
    threads: usize,
    /// The seed of the places and of every draw [default: a scene's own, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How often to repeat the work; the fastest round counts [default: 7 for a query, 3 for a scene]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: Option<u32>,
    /// How much of a scene to play, in place of its own length
    #[arg(long, value_name = "S", value_parser = crate::scene_args::seconds)]
    seconds: Option<foeman::Seconds>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    baseline: BaselineArgs,
    #[command(flatten)]
    query: query::QueryBenchArgs,
    #[command(flatten)]
    level: LevelArgs,
}

impl BenchArgs {
    pub fn run(self) -> Result<(), Failure> {
        crate::outputs::check(
            &self.baseline.save_baseline,
            self.level.files().chain([&self.file]),
        )?;
        let baseline = self.baseline.read()?;
        let report = self.measure()?;
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&report)?)?;
        } else {
            report.write(&mut out)?;
        }
        self.baseline.judge_and_save(baseline, &report)
    }

    fn measure(&self) -> Result<Report, Failure> {
        let source = Source::read(&self.file)?;
        let (mut documents, mut diagnostics) = (Documents::default(), Diagnostics::default());
        documents.add_source(&source, &mut diagnostics);
        let documents = diagnostics.into_result(Some(documents))?;
        let holds = |kind| documents.of_kind(kind).next().is_some();
        let workers = Workers::with_threads(self.threads);
        let refuse = |cause| Err(Failure::new(format!("{} holds {cause}", source.name())));
        if holds("scene") {
            if self.query.is_given() {
                return refuse("a scene, and --at, --set, --places and --members are for a query");
            }
            return scene::measure(self, &workers);
        }
        if holds("query") {
            if self.seconds.is_some() {
                return refuse("a query, and --seconds is for a scene");
            }
            return query::measure(self, &source, &workers);
        }
        refuse("no query or scene to benchmark")
    }
}
