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
    /// The seed of the places and of every draw
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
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
        if holds("scene") {
            return scene::measure(self, &workers);
        }
        if holds("query") {
            return query::measure(self, &source, &workers);
        }
        Err(Failure::new(format!(
            "{} holds no query or scene to benchmark",
            source.name()
        )))
    }
}
