//! The tables of `--explain`.

use super::show;
use crate::table;
use foeman::eqs::{Fate, ItemReport, OptionReport, Reading, TestReport};
use foeman::record::format::Limit;
use std::io::{self, Write};

pub fn write(
    out: &mut impl Write,
    option: &OptionReport,
    limits: &[Option<Limit>],
) -> io::Result<()> {
    let is_off = |item: &&ItemReport| item.fate == Fate::OffNavmesh;
    if option.option > 0 {
        write!(out, "Fallback {}: ", option.option)?;
    }
    let off_navmesh = option.items.iter().filter(is_off).count();
    writeln!(
        out,
        "{} items, of which {off_navmesh} are off the navmesh.\n",
        option.generated
    )?;
    if !option.tests.is_empty() {
        let header = ["test", "saw", "dropped", "µs", "score range"]
            .map(String::from)
            .to_vec();
        table::write(
            out,
            [header]
                .into_iter()
                .chain(option.tests.iter().map(test_row)),
        )?;
        writeln!(
            out,
            "\nEach test shows its value, then what it gave to the score."
        )?;
    }
    let mut items: Vec<&ItemReport> = option.items.iter().collect();
    items.sort_by_key(|item| {
        let group = match item.fate {
            Fate::Picked(place) => (0, place),
            Fate::Survived => (1, 0),
            Fate::Dropped(test) => (2, test),
            _ => (3, 0),
        };
        (group, std::cmp::Reverse(item.score.map(f32::to_bits)))
    });
    let header = ["result", "position", "score"]
        .map(String::from)
        .into_iter();
    let header = header.chain(option.tests.iter().map(label)).collect();
    table::write(
        out,
        [header].into_iter().chain(
            items
                .into_iter()
                .map(|item| item_row(item, &option.tests, limits)),
        ),
    )?;
    writeln!(out)
}

fn label(test: &TestReport) -> String {
    format!("{}:{}", test.name, test.line)
}

fn test_row(test: &TestReport) -> Vec<String> {
    vec![
        label(test),
        test.seen.to_string(),
        test.dropped.to_string(),
        format!("{:.1}", test.nanos as f64 / 1e3),
        test.range
            .map_or_else(String::new, |[low, high]| format!("{low:.2} to {high:.2}")),
    ]
}

fn item_row(item: &ItemReport, tests: &[TestReport], limits: &[Option<Limit>]) -> Vec<String> {
    let culprit = match item.fate {
        Fate::Dropped(test) => Some(test as usize),
        _ => None,
    };
    let result = match (item.fate, culprit.and_then(|index| tests.get(index))) {
        (_, Some(test)) => format!("dropped by {}", label(test)),
        (Fate::Picked(place), _) => format!("picked {}", place + 1),
        (Fate::Survived, _) => "not picked".into(),
        _ => "off the navmesh".into(),
    };
    let score = item
        .score
        .map_or_else(String::new, |score| format!("{score:.3}"));
    let readings = item.readings.iter().zip(tests).enumerate();
    let cells = readings.map(|(index, (reading, test))| {
        let text = cell(reading, test, culprit == Some(index));
        let limit = limits
            .get(index)
            .copied()
            .flatten()
            .filter(|_| culprit == Some(index));
        match limit.zip(reading.value) {
            Some((limit, value)) => format!("{text} ({})", limit.broken_by(value, test.is_yes_no)),
            None => text,
        }
    });
    [result, show(item.position), score]
        .into_iter()
        .chain(cells)
        .collect()
}

fn cell(reading: &Reading, test: &TestReport, dropped_it: bool) -> String {
    let value = match reading.value {
        Some(1.0) if test.is_yes_no => "yes".into(),
        Some(0.0) if test.is_yes_no => "no".into(),
        Some(value) => format!("{value:.2}"),
        None if dropped_it => "none".into(),
        None => String::new(),
    };
    match reading.score {
        Some(score) => format!("{value} -> {score:.3}"),
        None => value,
    }
}
