//! A run's sentences, with repeats folded into their first telling.

use foeman_arena::Record;
use std::collections::BTreeMap;
use std::io::{self, Write};

const MAX_LINES: usize = 60;
/// A sentence that comes again within this many seconds is a repeat.
const MEMORY: f64 = 10.0;
/// A sentence that comes less often than this is told each time.
const WORTH_FOLDING: usize = 3;

/// A sentence and its repeats.
struct Series {
    last: f64,
    count: usize,
}

struct Telling {
    time: f64,
    sentence: String,
    series: usize,
    is_first: bool,
}

/// Writes the start of the story. A change of state is never folded, as the order of those is the story.
pub fn write_folded(out: &mut impl Write, records: &[Record]) -> io::Result<()> {
    let (mut all, mut tellings) = (Vec::<Series>::new(), Vec::new());
    let (mut latest, mut untold) = (BTreeMap::<String, usize>::new(), 0);
    for record in records {
        let Some(sentence) = record.sentence() else {
            continue;
        };
        // What health is left differs from blow to blow.
        let gist = sentence.split(", leaving ").next().unwrap_or_default();
        let (time, may_fold) = (record.time(), !record.event().ends_with("_changed"));
        let series = match latest.get(gist) {
            Some(&series) if may_fold && time - all[series].last <= MEMORY => series,
            _ if all.len() < MAX_LINES => {
                latest.insert(gist.to_owned(), all.len());
                all.push(Series {
                    last: time,
                    count: 0,
                });
                all.len() - 1
            }
            _ => {
                untold += 1;
                continue;
            }
        };
        let count = all[series].count + 1;
        all[series] = Series { last: time, count };
        if count < WORTH_FOLDING {
            tellings.push(Telling {
                time,
                sentence,
                series,
                is_first: count == 1,
            });
        }
    }
    tellings.retain(|it| it.is_first || all[it.series].count < WORTH_FOLDING);
    for (place, telling) in tellings.iter().enumerate() {
        let Series { last, count } = all[telling.series];
        let (time, sentence) = (telling.time, &telling.sentence);
        match (place < MAX_LINES, count < WORTH_FOLDING) {
            (true, true) => writeln!(out, "{time:6.1} s  {sentence}")?,
            (true, false) => writeln!(
                out,
                "{time:6.1} s  {sentence} ({count} times, until {last:.1} s)"
            )?,
            (false, true) => untold += 1,
            (false, false) => untold += count,
        }
    }
    if untold > 0 {
        writeln!(out, "          … and {untold} more; --all tells them")?;
    }
    Ok(())
}
