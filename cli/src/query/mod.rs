//! `foeman query`: runs one query and prints what it picked.

mod bindings;
mod explain;
mod setup;

pub use bindings::{Bindings, context_flags};
pub use setup::Setup;

use crate::failure::Failure;
use crate::inspector;
use crate::level_args::LevelArgs;
use clap::Args;
use foeman::base::Vec3;
use foeman::base::load::{Source, write_atomically};
use foeman::eqs::{Answer, Item, OptionReport, QueryScratch};
use foeman::record::format::{ContextPicture, Limit, Plan, QueryPicture};
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct QueryArgs {
    /// The query's YAML or JSON file
    file: PathBuf,
    #[command(flatten)]
    bindings: Bindings,
    /// The seed of every draw
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also show every item, and why it won or lost
    #[arg(long)]
    explain: bool,
    /// Also draw the query on the level, seen from above
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    level: LevelArgs,
}

#[derive(Serialize)]
struct Printed<'a> {
    picked: Vec<Picked>,
    /// The option that gave the answer, or else the last.
    #[serde(flatten)]
    explanation: Option<&'a OptionReport>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    earlier_options: &'a [OptionReport],
}

#[derive(Serialize)]
struct Picked {
    position: Vec3,
    score: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Vec3>,
}

impl QueryArgs {
    pub fn run(self) -> Result<(), Failure> {
        crate::outputs::check(&self.svg, self.level.files().chain([&self.file]))?;
        let setup = Setup::load(&Source::read(&self.file)?, &self.bindings, &self.level)?;
        let mut request = setup.request(self.seed);
        request.set_explained(self.explain || self.svg.is_some());
        request.set_timed(self.explain);
        setup.capture(&mut request);
        let mut scratch = QueryScratch::default();
        let answer = setup
            .query
            .run(&request, &setup.environment(), &mut scratch);
        let answer = answer.map_err(|error| setup.to_failure(&error))?;
        if let Some(file) = &self.svg {
            let contexts = ContextPicture::all_of(&setup.query, &request);
            let picture =
                QueryPicture::new(setup.query.name().clone(), contexts, answer.explanation());
            let plan = setup.level.as_ref().map(Plan::of).unwrap_or_default();
            write_atomically(file, inspector::svg(&picture, &plan).as_bytes())?;
        }
        let options = if self.explain { options(answer) } else { &[] };

        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(
                out,
                "{}",
                serde_json::to_string(&Printed::new(answer, options))?
            )?;
        } else {
            let limits = Limit::all_of(&setup.query, &request, answer.explanation());
            for (option, limits) in options.iter().zip(&limits) {
                explain::write(&mut out, option, limits)?;
            }
            write_picked(&mut out, answer.picked())?;
        }
        Ok(out.flush()?)
    }
}

fn options(answer: &Answer) -> &[OptionReport] {
    answer
        .explanation()
        .map_or(&[], |explanation| &explanation.options)
}

impl<'a> Printed<'a> {
    fn new(answer: &Answer, options: &'a [OptionReport]) -> Self {
        let picked = |&Item {
                          position,
                          score,
                          facing,
                          ..
                      }| Picked {
            position,
            score,
            facing,
        };
        let (explanation, earlier) = options.split_last().unzip();
        Self {
            picked: answer.picked().iter().map(picked).collect(),
            explanation,
            earlier_options: earlier.unwrap_or_default(),
        }
    }
}

fn write_picked(out: &mut impl Write, picked: &[Item]) -> io::Result<()> {
    let Some(first) = picked.first() else {
        return writeln!(out, "Nothing survived.");
    };
    match first.option {
        0 => writeln!(out, "Picked {}:", picked.len())?,
        fallback => writeln!(out, "Picked {}, from fallback {fallback}:", picked.len())?,
    }
    for (item, rank) in picked.iter().zip(1..) {
        writeln!(
            out,
            "{rank:>5}  {:<28}  score {:.3}",
            show(item.position),
            item.score
        )?;
    }
    Ok(())
}

fn show(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x:.2}, {y:.2}, {z:.2}")
}
