//! What an agent knows, and its threat table.

use super::{ActorFrame, replace_list};
use crate::record::entries::rounded;
use crate::record::format::{Fact, Known, Micros, Point, Threat, micros, point};
use crate::{ActorId, Name};
use foeman_perception::{AwarenessLevel, PerceptionState};

#[derive(Default)]
pub(super) struct SensesTracker {
    known: Vec<KnownSummary>,
    senses: Vec<Name>,
    threat: Threat,
}

/// A [`Known`] that can be compared without allocating.
#[derive(PartialEq)]
struct KnownSummary {
    source: ActorId,
    awareness: u8,
    level: AwarenessLevel,
    memory: Option<(Micros, Point)>,
    sense_count: usize,
}

impl SensesTracker {
    pub fn record(&mut self, out: &mut ActorFrame<'_>, perception: &PerceptionState) {
        let (roster, known) = (out.roster, perception.all_known());
        let summaries = known.iter().map(|known| KnownSummary {
            source: known.source(),
            awareness: (known.awareness() * 100.0) as u8,
            level: known.level(),
            memory: (!known.is_sensed_now()).then(|| {
                (
                    micros(known.last_sensed()).wrapping_add(out.clock_offset),
                    point(known.last_position()),
                )
            }),
            sense_count: senses_of(known).count(),
        });
        if replace_list(&mut self.known, summaries)
            | replace_list(&mut self.senses, known.iter().flat_map(senses_of))
            | out.is_fresh
        {
            let rows = self.known.iter().zip(known).filter_map(|(summary, known)| {
                let (source, level) = (
                    roster.who(summary.source)?,
                    Name::new(summary.level.as_str()),
                );
                Some(Known {
                    source,
                    awareness: summary.awareness,
                    level,
                    senses: senses_of(known).collect(),
                    memory: summary.memory,
                })
            });
            out.add(Fact::Knows(rows.collect()));
        }

        let leaders = [perception.threat_target(), perception.taunter()].map(|id| roster.who(id?));
        let rows = perception
            .threat_table()
            .iter()
            .filter_map(|row| Some((roster.who(row.source)?, rounded(row.amount, 10.0))));
        if replace_list(&mut self.threat.rows, rows)
            || out.is_fresh
            || leaders != [self.threat.target, self.threat.taunter]
        {
            [self.threat.target, self.threat.taunter] = leaders;
            out.add(Fact::Threat(self.threat.clone()));
        }
    }
}

/// The senses that hold a source now, or else those that remember it.
fn senses_of(known: &foeman_perception::Known) -> impl Iterator<Item = Name> {
    let is_sensed = known.is_sensed_now();
    known
        .traces()
        .iter()
        .filter(move |trace| trace.is_ongoing() == is_sensed)
        .map(|trace| trace.sense.clone())
}
