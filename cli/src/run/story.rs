//! A run's sentences, with repeats folded into their first telling.

use foeman_arena::Record;
use std::collections::BTreeMap;
use std::fmt;

/// A sentence that comes again within this many seconds is a repeat.
const MEMORY: f64 = 10.0;

pub struct Line {
    sentence: String,
    first: f64,
    last: f64,
    count: usize,
}

/// A change of state is never folded, as the order of those is the story.
pub fn lines(records: &[Record], folds: bool) -> Vec<Line> {
    let (mut lines, mut latest) = (Vec::<Line>::new(), BTreeMap::<String, usize>::new());
    for (record, sentence) in records
        .iter()
        .filter_map(|record| Some((record, record.sentence()?)))
    {
        let (time, may_fold) = (
            record.time(),
            folds && !record.event().ends_with("_changed"),
        );
        // What health is left differs from blow to blow.
        let gist = sentence
            .split(", leaving ")
            .next()
            .unwrap_or_default()
            .to_owned();
        match latest.get(&gist).map(|&place| &mut lines[place]) {
            Some(line) if may_fold && time - line.last <= MEMORY => {
                (line.last, line.count) = (time, line.count + 1)
            }
            _ => {
                latest.insert(gist, lines.len());
                lines.push(Line {
                    sentence,
                    first: time,
                    last: time,
                    count: 1,
                });
            }
        }
    }
    lines
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6.1} s  {}", self.first, self.sentence)?;
        match self.count {
            1 => Ok(()),
            count => write!(f, " ({count} times, until {:.1} s)", self.last),
        }
    }
}
