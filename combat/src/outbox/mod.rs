//! What agents ask of the shared world while they think, and the serial step that grants it.

mod settle;

pub use settle::Roster;

use crate::fighter::Tally;
use crate::tokens::{Cooling, Lease};
use crate::{CombatEvent, TokenCost};
use foeman_core::{Actor, ActorId, Tag, TagSet};
use foeman_space::Scratch;
use smallvec::SmallVec;
use std::sync::Mutex;

#[derive(Debug)]
pub(crate) struct TagChange {
    agent: ActorId,
    tag: Tag,
    added: bool,
}

#[derive(Debug)]
struct Release {
    holder: ActorId,
    /// `None` is everything that it holds.
    lease: Option<Lease>,
    cooling: Cooling,
}

#[derive(Debug)]
struct Request {
    agent: ActorId,
    /// Its place in the settling: the agent's draw, and then the order of asking.
    turn: (u64, usize),
    kind: RequestKind,
}

#[derive(Debug)]
enum RequestKind {
    /// Start the action that the agent has chosen.
    Action,
    Hold {
        key: u64,
        target: Option<ActorId>,
        costs: SmallVec<[TokenCost; 1]>,
    },
}

/// Collects events, tag changes and token requests from agents that think, and lends them working
/// memory. Keep one for each thread or batch, and reuse it.
///
/// Between two settlings, all calls for one agent must go to one outbox, with no other agent's in
/// between. A settled and drained outbox holds nothing that a saved game needs.
#[derive(Debug, Default)]
pub struct Outbox {
    pub(crate) events: Vec<CombatEvent>,
    tags: Vec<TagChange>,
    releases: Vec<Release>,
    requests: Vec<Request>,
    pub(crate) scratch: Mutex<Scratch>,
    pub(crate) tally: Tally,
}

impl Outbox {
    /// Moves all that `later` has collected to the end of this one.
    pub fn append(&mut self, later: &mut Outbox) {
        self.events.append(&mut later.events);
        self.tags.append(&mut later.tags);
        self.releases.append(&mut later.releases);
        self.requests.append(&mut later.requests);
    }

    /// Takes the events, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = CombatEvent> + '_ {
        self.events.drain(..)
    }

    /// Adds a tag to an agent. It sees that at once, and others do after the settling.
    pub fn add_tag(&mut self, agent: ActorId, tag: &Tag) {
        let (tag, added) = (tag.clone(), true);
        self.tags.push(TagChange { agent, tag, added });
    }

    /// Takes one count of a tag from an agent. It sees that at once, and others do after the settling.
    pub fn remove_tag(&mut self, agent: ActorId, tag: &Tag) {
        let (tag, added) = (tag.clone(), false);
        self.tags.push(TagChange { agent, tag, added });
    }

    /// Makes the changes that the agent that is thinking has asked for in a copy of its tags.
    #[doc(hidden)]
    pub fn apply_tags(&self, agent: ActorId, tags: &mut foeman_core::TagSet) {
        for change in self.tag_changes(agent) {
            if change.added {
                tags.add(&change.tag);
            } else {
                tags.remove(&change.tag);
            }
        }
    }

    /// Whether the agent that is thinking has a tag, counting its own changes.
    pub fn has_tag(&self, agent: ActorId, actor: &Actor, asked: &Tag) -> bool {
        has_tag(actor.tags(), self.tag_changes(agent), asked)
    }

    /// Asks to hold tokens until [`Outbox::release_hold`], as a tree does around a branch. `key` is
    /// the caller's name for the hold, and the answer goes to [`Roster::hold_answered`]. With no
    /// target it is granted and holds nothing.
    pub fn request_hold(
        &mut self,
        holder: ActorId,
        key: u64,
        target: Option<ActorId>,
        costs: &[TokenCost],
    ) {
        let costs = costs.iter().cloned().collect();
        self.request(holder, RequestKind::Hold { key, target, costs });
    }

    /// Gives a hold back, or withdraws the request for it. An unknown key does nothing.
    pub fn release_hold(&mut self, holder: ActorId, key: u64) {
        self.withdraw(
            holder,
            |kind| matches!(kind, RequestKind::Hold { key: asked, .. } if *asked == key),
        );
        self.release(holder, Some(Lease::Hold(key)), Cooling::Usual);
    }

    pub(crate) fn request_action(&mut self, agent: ActorId) {
        self.request(agent, RequestKind::Action);
    }

    pub(crate) fn release_action(&mut self, holder: ActorId, cooling: Cooling) {
        self.release(holder, Some(Lease::Action), cooling);
    }

    pub(crate) fn release_everything(&mut self, holder: ActorId) {
        self.withdraw(holder, |_| true);
        self.release(holder, None, Cooling::Usual);
    }

    pub(crate) fn tag_changes(&self, agent: ActorId) -> &[TagChange] {
        let others = self.tags.iter().rposition(|change| change.agent != agent);
        &self.tags[others.map_or(0, |last| last + 1)..]
    }

    fn request(&mut self, agent: ActorId, kind: RequestKind) {
        let turn = (0, 0);
        self.requests.push(Request { agent, turn, kind });
    }

    fn withdraw(&mut self, agent: ActorId, meant: impl Fn(&RequestKind) -> bool) {
        let others = self
            .requests
            .iter()
            .rposition(|request| request.agent != agent);
        let own = others.map_or(0, |last| last + 1)..;
        self.requests
            .extract_if(own, |request| meant(&request.kind))
            .for_each(drop);
    }

    fn release(&mut self, holder: ActorId, lease: Option<Lease>, cooling: Cooling) {
        self.releases.push(Release {
            holder,
            lease,
            cooling,
        });
    }
}

/// Whether `tags` will have `asked` once `changes` are made.
#[inline]
pub(crate) fn has_tag(tags: &TagSet, changes: &[TagChange], asked: &Tag) -> bool {
    if changes.is_empty() {
        return tags.has(asked);
    }
    let count = |tag: &Tag| {
        let own = changes.iter().filter(|change| change.tag == *tag);
        own.fold(tags.count(tag), |count, change| match change.added {
            true => count.saturating_add(1),
            false => count.saturating_sub(1),
        })
    };
    let mut known = tags.iter().chain(changes.iter().map(|change| &change.tag));
    known.any(|tag| tag.matches(asked) && count(tag) > 0)
}
