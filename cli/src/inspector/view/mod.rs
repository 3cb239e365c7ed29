//! `foeman view`: turns a recording into one HTML page.

mod actor;
mod earlier;
mod history;
mod json;

use super::recording::{Recording, TIME_SLACK, parse_time};
use crate::failure::Failure;
use clap::Args;
use foeman::base::load::write_atomically;
use foeman::record::format::Micros;
use foeman::record::why::clock;
use history::History;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish};
use std::io::{self, Write};
use std::path::PathBuf;

/// A browser's tab holds about this much unpacked data with ease.
const MAX_DATA_BYTES: usize = 400 << 20;

/// Each actor costs the page two elements and a lane, whatever it does.
const MAX_ACTORS: usize = 50_000;

#[derive(Args)]
pub struct ViewArgs {
    /// A recording, as from `foeman run --record`
    recording: PathBuf,
    /// The page to write [default: the recording's name, with .html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave out what comes before this time, in seconds or as M:SS
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    from: Option<Micros>,
    /// Leave out what comes after this time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    to: Option<Micros>,
}

impl ViewArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut recording = Recording::open(&self.recording)?;
        let out = self
            .out
            .unwrap_or_else(|| self.recording.with_extension("html"));
        crate::outputs::check([&out], [&self.recording])?;
        let from = self.from.unwrap_or(0).saturating_sub(TIME_SLACK);
        let to = self.to.unwrap_or(Micros::MAX).saturating_add(TIME_SLACK);
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let mut history = History::default();
        while let Some(frame) = recording.next_frame().filter(|frame| frame.time <= to) {
            let time = frame.time;
            if frame.is_key {
                spinner.set_message(format!("reading: {}", clock(time)));
            }
            history.add(frame, from)?;
            if history.bytes() > MAX_DATA_BYTES || history.actor_count() > MAX_ACTORS {
                let full = clock(time);
                return Err(Failure::new(format!(
                    "one page is full at {full}: choose a part with --from and --to"
                )));
            }
        }
        let warning = spinner.suspend(|| recording.warn());
        let Some([start, end]) = history.span().map(|span| span.map(clock)) else {
            return Err(recording.lacks("between --from and --to"));
        };
        spinner.set_message("writing the page");
        let actors = history.actor_count();
        let html = history.into_page(&recording, warning)?.into_html();
        write_atomically(&out, html.as_bytes())?;
        drop(spinner);
        let size = HumanBytes(html.len() as u64);
        Ok(writeln!(
            io::stdout(),
            "Wrote {}: {actors} actors from {start} to {end}, {size}.",
            out.display()
        )?)
    }
}
