//! A run's sentences, with repeats folded into their first telling.

use foeman_arena::Record;
use std::collections::BTreeMap;
use std::fmt;

/// A sentence that comes again within this many seconds is a repeat.
const MEMORY: f64 = 10.0;
/// A sentence that comes less often than this is told each time.
const WORTH_FOLDING: usize = 3;

pub struct Line {
    sentence: String,
    first: f64,
    last: f64,
    count: usize,
}

/// A change of state is never folded, as the order of those is the story.
pub fn lines(records: &[Record], folds: bool) -> Vec<Line> {
    // Every telling is a line, and knows the first line of its series, which keeps the count.
    let (mut lines, mut firsts) = (Vec::<Line>::new(), Vec::new());
    let mut latest = BTreeMap::<String, usize>::new();
    for record in records {
        let Some(sentence) = record.sentence() else {
            continue;
        };
        let (time, place) = (record.time(), lines.len());
        // What health is left differs from blow to blow.
        let gist = sentence.split(", leaving ").next().unwrap_or_default();
        let first = latest.entry(gist.to_owned()).or_insert(place);
        let may_fold = folds && !record.event().ends_with("_changed");
        match lines.get_mut(*first) {
            Some(line) if may_fold && time - line.last <= MEMORY => {
                (line.last, line.count) = (time, line.count + 1)
            }
            _ => *first = place,
        }
        firsts.push(*first);
        lines.push(Line {
            sentence,
            first: time,
            last: time,
            count: 1,
        });
    }
    let is_told =
        |(place, &first): (usize, &usize)| place == first || lines[first].count < WORTH_FOLDING;
    let told: Vec<bool> = firsts.iter().enumerate().map(is_told).collect();
    let kept = lines.into_iter().zip(told);
    kept.filter_map(|(line, is_told)| is_told.then_some(line))
        .collect()
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6.1} s  {}", self.first, self.sentence)?;
        match self.count {
            ..WORTH_FOLDING => Ok(()),
            count => write!(f, " ({count} times, until {:.1} s)", self.last),
        }
    }
}
