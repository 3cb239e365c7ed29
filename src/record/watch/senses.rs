//! What an agent knows, and its threat table.

use super::{Take, replace_list};
use crate::record::entries::rounded;
use crate::record::format::{Fact, Known, Micros, Point, Threat, micros, point};
use crate::{ActorId, Name};
use foeman_perception::{AwarenessLevel, PerceptionState};

#[derive(Default)]
pub(super) struct SensesWatch {
    known: Vec<Gist>,
    senses: Vec<Name>,
    threat: Threat,
}

/// A [`Known`] that can be compared without allocating.
#[derive(PartialEq)]
struct Gist {
    source: ActorId,
    awareness: u8,
    level: AwarenessLevel,
    memory: Option<(Micros, Point)>,
    sense_count: usize,
}

impl SensesWatch {
    pub fn record(&mut self, take: &mut Take<'_>, perception: &PerceptionState) {
        let (cast, known) = (take.cast, perception.all_known());
        let gists = known.iter().map(|known| Gist {
            source: known.source(),
            awareness: (known.awareness() * 100.0) as u8,
            level: known.level(),
            memory: (!known.is_sensed_now()).then(|| {
                (
                    micros(known.last_sensed()).wrapping_add(take.clock_offset),
                    point(known.last_position()),
                )
            }),
            sense_count: senses_of(known).count(),
        });
        if replace_list(&mut self.known, gists)
            | replace_list(&mut self.senses, known.iter().flat_map(senses_of))
            | take.is_fresh
        {
            let rows = self.known.iter().zip(known).filter_map(|(gist, known)| {
                let (source, level) = (cast.who(gist.source)?, Name::new(gist.level.as_str()));
                Some(Known {
                    source,
                    awareness: gist.awareness,
                    level,
                    senses: senses_of(known).collect(),
                    memory: gist.memory,
                })
            });
            take.say(Fact::Knows(rows.collect()));
        }

        let leaders = [perception.threat_target(), perception.taunter()].map(|id| cast.who(id?));
        let rows = perception
            .threat_table()
            .iter()
            .filter_map(|row| Some((cast.who(row.source)?, rounded(row.amount, 10.0))));
        if replace_list(&mut self.threat.rows, rows)
            || take.is_fresh
            || leaders != [self.threat.target, self.threat.taunter]
        {
            [self.threat.target, self.threat.taunter] = leaders;
            take.say(Fact::Threat(self.threat.clone()));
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
