//! `foeman why`: what one agent was doing at one moment of a recording, and why.

use super::recording::{Recording, TIME_SLACK, parse_time};
use crate::failure::Failure;
use clap::Args;
use foeman::base::load::nearest;
use foeman::record::format::Micros;
use foeman::record::why::{Moment, clock, printable, report, why_not};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct WhyArgs {
    /// A recording, as from `foeman run --record`
    recording: PathBuf,
    /// The agent's name; the second of a name is NAME#2
    #[arg(long, value_name = "NAME")]
    agent: String,
    /// The moment, in seconds or as M:SS [default: the end]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    at: Option<Micros>,
    /// Show the whole tree, not only the running branch
    #[arg(long)]
    tree: bool,
    /// Say only why this branch is not running: its name, its line, or FILE:LINE
    #[arg(long, value_name = "NAME_OR_LINE", conflicts_with = "tree")]
    not: Option<String>,
}

impl WhyArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut recording = Recording::open(&self.recording)?;
        let limit = self.at.unwrap_or(Micros::MAX).saturating_add(TIME_SLACK);
        let mut moment = Moment::default();
        let mut is_covered = self.at.is_none();
        while let Some(frame) = recording.next_frame() {
            is_covered |= self
                .at
                .is_some_and(|at| at <= frame.time.saturating_add(TIME_SLACK));
            // The tick before the first may be asked for as 0.
            let is_first = moment.time.is_none() && frame.time.saturating_sub(limit) < 100_000;
            if frame.time > limit && !is_first {
                break;
            }
            moment.add(frame, |who| recording.actor_names.name(who) == self.agent);
        }
        recording.warn();
        let Some(time) = moment.time.filter(|_| is_covered) else {
            return Err(recording.lacks(&format!("at {}", clock(self.at.unwrap_or(0)))));
        };
        if moment.who.is_none() {
            let names: Vec<&str> = moment
                .present
                .iter()
                .map(|&who| recording.actor_names.name(who))
                .collect();
            let advice = match nearest(&self.agent, &names) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if names.is_empty() => "there is nobody".into(),
                None if names.len() > 12 => format!(
                    "there are `{}` and {} more",
                    names[..12].join("`, `"),
                    names.len() - 12
                ),
                None => format!("there are `{}`", names.join("`, `")),
            };
            let message = format!("there is no `{}` at {}: {advice}", self.agent, clock(time));
            return Err(Failure::new(printable(&message)));
        }
        let text = match &self.not {
            Some(branch) => why_not(&moment, branch).map_err(Failure::new)?,
            None => report(&moment, &recording.actor_names, self.tree),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
