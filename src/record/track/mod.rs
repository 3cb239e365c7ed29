//! What was last recorded of each actor, so that a frame holds only what has changed.

mod body;
mod causes;
mod combat;
mod senses;
mod tree;

use super::format::{Fact, Frame, Micros, QueryLimits, QueryPicture, Who};
use super::roster::Roster;
use super::trees::Trees;
use crate::record::Subject;
use crate::{Actor, ActorId, Mind, Name};

/// One actor, as it is being written into one frame.
pub(super) struct ActorFrame<'a> {
    pub world: &'a Subject<'a>,
    pub id: ActorId,
    pub who: Who,
    pub actor: &'a Actor,
    pub mind: Option<&'a Mind>,
    /// Whether all is to be said, changed or not.
    pub is_fresh: bool,
    pub state_key: &'a Name,
    /// What turns game time into the recording's.
    pub clock_offset: Micros,
    pub roster: &'a Roster,
    pub trees: &'a mut Trees,
    pub frame: &'a mut Frame,
}

impl ActorFrame<'_> {
    fn add(&mut self, fact: Fact) {
        self.frame.facts.push((self.who, fact));
    }

    /// Says `now` if it is not `last`.
    fn compare<T: Clone + PartialEq>(&mut self, last: &mut T, now: T, fact: fn(T) -> Fact) {
        if self.is_fresh || *last != now {
            *last = now.clone();
            self.add(fact(now));
        }
    }
}

/// Makes `last` hold `now`, and says whether that changed it. It allocates only to grow.
fn replace_list<T: PartialEq>(last: &mut Vec<T>, now: impl IntoIterator<Item = T>) -> bool {
    let (mut length, mut has_changed) = (0, false);
    for item in now {
        if last.get(length) != Some(&item) {
            last.truncate(length);
            last.push(item);
            has_changed = true;
        }
        length += 1;
    }
    has_changed |= last.len() != length;
    last.truncate(length);
    has_changed
}

pub(super) struct Tracker {
    pub id: ActorId,
    pub who: Who,
    pub is_new: bool,
    body: body::BodyTracker,
    tree: tree::TreeTracker,
    causes: causes::CauseTracker,
    senses: senses::SensesTracker,
    combat: combat::CombatTracker,
}

impl Tracker {
    pub fn new(id: ActorId, who: Who) -> Self {
        Self {
            id,
            who,
            is_new: true,
            body: Default::default(),
            tree: Default::default(),
            causes: Default::default(),
            senses: Default::default(),
            combat: Default::default(),
        }
    }

    pub fn add_query(&mut self, picture: &QueryPicture, limits: QueryLimits) {
        self.causes.add_query(picture, limits);
    }

    pub fn record(&mut self, out: &mut ActorFrame<'_>, previous_mover: &mut Who) {
        self.body.record(out, previous_mover);
        if let Some(mind) = out.mind.filter(|mind| mind.state.is_recorded) {
            let has_changed = self.tree.record(out, mind);
            self.causes.record(out, mind.tree(), has_changed);
            self.senses.record(out, mind.perception());
            self.combat.record(out, mind);
        }
        self.is_new = false;
    }
}
