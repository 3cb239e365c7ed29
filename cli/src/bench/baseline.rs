use super::Report;
use crate::failure::Failure;
use clap::Args;
use foeman::base::load::{Source, write_atomically};
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Baseline")]
pub struct BaselineArgs {
    /// Save the figures, unless they fail against --baseline
    #[arg(long, value_name = "FILE")]
    pub save_baseline: Option<PathBuf>,
    /// Fail if a rate is slower than in this saved run by more than the margin
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How much more time a run may take than in the baseline
    #[arg(long, value_name = "PERCENT", default_value_t = 10.0, value_parser = percent, requires = "baseline")]
    margin: f64,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("expected a percentage, 0 or more")
}

impl BaselineArgs {
    /// Comes before the benchmark, so that a bad file wastes no time.
    pub fn read(&self) -> Result<Option<Report>, Failure> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let Some(path) = &self.baseline else {
            return Ok(None);
        };
        let source = Source::read(path)?;
        let refuse = |cause: String| {
            Failure::new(format!(
                "{} is not a usable baseline: {cause}",
                source.name()
            ))
        };
        let Header { version } =
            serde_json::from_str(source.text()).map_err(|cause| refuse(cause.to_string()))?;
        if version != Report::VERSION {
            return Err(refuse(format!(
                "this release reads version {}, not {version}",
                Report::VERSION
            )));
        }
        let report: Report =
            serde_json::from_str(source.text()).map_err(|cause| refuse(cause.to_string()))?;
        if report.rate_one_thread <= 0.0 || report.rate_all_threads <= 0.0 {
            return Err(refuse("its rates must be above 0".into()));
        }
        Ok(Some(report))
    }

    pub fn judge_and_save(&self, baseline: Option<Report>, report: &Report) -> Result<(), Failure> {
        if let Some(baseline) = baseline {
            self.judge(&baseline, report)?;
        }
        if let Some(path) = &self.save_baseline {
            write_atomically(
                path,
                (serde_json::to_string_pretty(report)? + "\n").as_bytes(),
            )?;
        }
        Ok(())
    }

    fn judge(&self, old: &Report, new: &Report) -> Result<(), Failure> {
        let work = |Report {
                        kind,
                        name,
                        runs,
                        unit,
                        seed,
                        ..
                    }: &Report| {
            format!("{runs} {unit} of the {kind} `{name}` with seed {seed}")
        };
        if work(old) != work(new) {
            return Err(Failure::new(format!(
                "the baseline is of {}, but this run is of {}",
                work(old),
                work(new)
            )));
        }
        let mut rates = vec![(
            "1 thread".to_owned(),
            old.rate_one_thread / new.rate_one_thread,
        )];
        if old.threads == new.threads && new.threads > 1 {
            rates.push((
                format!("{} threads", new.threads),
                old.rate_all_threads / new.rate_all_threads,
            ));
        }
        for (threads, ratio) in rates {
            let (change, margin) = (100.0 * (ratio - 1.0), self.margin);
            if change > margin {
                return Err(Failure::new(format!(
                    "on {threads} this is {change:.1} % slower than the baseline, and the margin is {margin} %"
                )));
            }
            eprintln!(
                "on {threads} the time is {change:+.1} % against the baseline, within the margin of {margin} %"
            );
        }
        Ok(())
    }
}
