use crate::table;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

/// What a benchmark found. It is the output of `--json`, and the content of a baseline file.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    /// The kind of file, such as `query`.
    pub kind: String,
    pub name: String,
    /// What one run is, in the plural: `queries` or `ticks`.
    pub unit: String,
    /// How many runs one round has.
    pub runs: usize,
    pub seed: u64,
    pub threads: usize,
    /// Runs a second.
    pub rate_one_thread: f64,
    pub rate_all_threads: f64,
    /// Of one run on one thread.
    pub median_us: f64,
    pub p99_us: f64,
    /// The share of runs that gave an answer, where that means something.
    pub answered: Option<f64>,
    pub parts: Vec<Part>,
}

/// One test or phase, as the mean over the runs.
#[derive(Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub mean_us: f64,
    /// How many items it saw.
    pub items: Option<f64>,
}

impl Report {
    pub const VERSION: u32 = 1;

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self {
            kind,
            name,
            unit,
            runs,
            threads,
            ..
        } = self;
        write!(out, "{kind} {name}: {runs} {unit}")?;
        if let Some(share) = self.answered {
            write!(out, ", of which {:.1} % picked something", 100.0 * share)?;
        }
        writeln!(out, "\n")?;
        let figure = |label: &str, value: String| vec![label.to_owned(), value];
        let mut figures = vec![figure(
            &format!("{unit} a second on 1 thread"),
            format!("{:.0}", self.rate_one_thread),
        )];
        if *threads > 1 {
            figures.push(figure(
                &format!("{unit} a second on {threads} threads"),
                format!("{:.0}", self.rate_all_threads),
            ));
        }
        figures.push(figure("median, µs", format!("{:.2}", self.median_us)));
        figures.push(figure("99th percentile, µs", format!("{:.2}", self.p99_us)));
        table::write(out, figures)?;
        writeln!(out)?;

        let total = self
            .parts
            .iter()
            .map(|part| part.mean_us)
            .sum::<f64>()
            .max(1e-9);
        let row = |part: &Part| {
            vec![
                part.name.clone(),
                format!("{:.2}", part.mean_us),
                format!("{:.0} %", 100.0 * part.mean_us / total),
                part.items
                    .map_or_else(String::new, |items| format!("{items:.1}")),
            ]
        };
        let counts_items = self.parts.iter().any(|part| part.items.is_some());
        let header = [
            "part",
            "mean µs",
            "share",
            if counts_items { "items" } else { "" },
        ];
        table::write(
            out,
            [header.map(String::from).to_vec()]
                .into_iter()
                .chain(self.parts.iter().map(row)),
        )
    }
}
