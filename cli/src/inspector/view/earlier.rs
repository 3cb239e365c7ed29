//! What the page needs of the ticks before the first that it shows: all that still holds then,
//! with the tick at which it happened.

use foeman::base::Name;
use foeman::record::format::{Cause, Entry, Fact, Frame, Move, Who};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::mem::{self, Discriminant};

/// A key's row says what it held before.
const VALUES_KEPT: usize = 2;

/// The most events of one name that a panel shows.
const ENTRIES_KEPT: usize = 4;

#[derive(Default)]
pub struct Earlier {
    actors: BTreeMap<Who, Past>,
    /// By whom they are about, and their name.
    entries: BTreeMap<(Option<Who>, Name), VecDeque<PastEntry>>,
    entry_count: usize,
}

/// With its tick, and its place among all.
type PastEntry = (u32, usize, Entry);

type FactKind = (Discriminant<Fact>, Option<Name>);

#[derive(Default)]
pub struct Past {
    pub pose: Option<Move>,
    facts: HashMap<FactKind, VecDeque<(u32, Fact)>>,
    causes: Option<BTreeMap<u32, Option<Cause>>>,
}

/// The actors that were removed. How their nodes ended is told after that.
pub fn gone_in(facts: &[(Who, Fact)]) -> Vec<Who> {
    let gone = facts.iter().filter(|(_, fact)| *fact == Fact::Gone(()));
    gone.map(|&(who, _)| who).collect()
}

fn keep_latest<T>(list: &mut VecDeque<T>, item: T, count: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(count));
}

impl Earlier {
    pub fn add(&mut self, tick: u32, frame: Frame) {
        for pose in frame.moves {
            self.actors.entry(pose.who).or_default().pose = Some(pose);
        }
        for entry in frame.entries {
            let list = self.entries.entry((entry.who, entry.name.clone()));
            keep_latest(
                list.or_default(),
                (tick, self.entry_count, entry),
                ENTRIES_KEPT,
            );
            self.entry_count += 1;
        }
        let gone = gone_in(&frame.facts);
        for (who, fact) in frame.facts {
            self.actors.entry(who).or_default().add(tick, fact);
        }
        for who in gone {
            self.actors.remove(&who);
            self.entries.retain(|(about, _), _| *about != Some(who));
        }
    }

    /// Each actor's past, and the events in their order.
    pub fn into_parts(self) -> (BTreeMap<Who, Past>, impl Iterator<Item = (u32, Entry)>) {
        let mut entries: Vec<_> = self.entries.into_values().flatten().collect();
        entries.sort_by_key(|&(_, place, _)| place);
        (
            self.actors,
            entries.into_iter().map(|(tick, _, entry)| (tick, entry)),
        )
    }
}

impl Past {
    fn add(&mut self, tick: u32, fact: Fact) {
        let key = match fact {
            Fact::Endings(_) => return,
            Fact::Causes(changes) => return self.causes.get_or_insert_default().extend(changes),
            Fact::Key(ref key) => Some(key.name.clone()),
            _ => None,
        };
        let values = self
            .facts
            .entry((mem::discriminant(&fact), key))
            .or_default();
        if values.back().is_none_or(|(_, last)| *last != fact) {
            keep_latest(values, (tick, fact), VALUES_KEPT);
        }
    }

    /// Those of one kind are in the order of their ticks. A cause has a time of its own.
    pub fn into_facts(self) -> impl Iterator<Item = (u32, Fact)> {
        let causes = self
            .causes
            .map(|all| (0, Fact::Causes(all.into_iter().collect())));
        self.facts.into_values().flatten().chain(causes)
    }
}
