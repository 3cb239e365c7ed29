//! Folds frames into what is true of one agent at the last of them.

use crate::Name;
use crate::record::format::*;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How many of the latest stimuli, and of the latest other events, are kept.
const STIMULI: usize = 5;
const EVENTS: usize = 10;

#[derive(Default)]
pub struct Moment {
    pub time: Option<Micros>,
    pub present: BTreeSet<Who>,
    pub trees: BTreeMap<u32, TreePicture>,
    pub pools: BTreeMap<Who, Vec<Pool>>,
    pub who: Option<Who>,
    pub identity: Option<Identity>,
    pub removed: Option<Micros>,
    pub pose: Move,
    pub status: Status,
    pub stance: Stance,
    pub path: Vec<Point>,
    pub claim: Option<Claim>,
    pub tactics: Tactics,
    pub branch: Option<Branch>,
    /// How each node of the tree last ended, and whether its first child had just failed.
    pub endings: BTreeMap<u32, (Micros, NodeEnding, bool)>,
    /// A recording of version 1 has none.
    pub causes: Option<BTreeMap<u32, Cause>>,
    pub keys: BTreeMap<Name, KeyState>,
    pub knows: Vec<Known>,
    pub threat: Threat,
    pub cooldowns: Vec<Cooldown>,
    pub tree_cooldowns: Vec<Cooldown>,
    pub decision: Option<Decision>,
    pub abort: Option<(Micros, String)>,
    pub query: Option<(Micros, Box<QueryPicture>)>,
    pub stimuli: VecDeque<(Micros, Entry)>,
    pub events: VecDeque<(Micros, Entry)>,
}

#[derive(Default)]
pub struct KeyState {
    pub text: String,
    /// When it last changed, and from what.
    pub change: Option<(Micros, String)>,
}

impl Moment {
    /// The running nodes, and the tree that they are in.
    pub fn tree(&self) -> Option<(&Branch, &TreePicture)> {
        let branch = self.branch.as_ref()?;
        Some((branch, self.trees.get(&branch.tree)?))
    }

    pub fn add(&mut self, frame: Frame, is_wanted: impl Fn(Who) -> bool) {
        let time = frame.time;
        self.time = Some(time);
        self.trees
            .extend(frame.trees.into_iter().map(|tree| (tree.id, tree)));
        for (who, fact) in frame.facts {
            match &fact {
                Fact::Identity(_) if self.present.insert(who) && is_wanted(who) => {
                    self.who = Some(who)
                }
                Fact::Gone(()) => drop((self.present.remove(&who), self.pools.remove(&who))),
                Fact::Pools(pools) => drop(self.pools.insert(who, pools.clone())),
                _ => {}
            }
            if self.who == Some(who) {
                self.add_fact(time, fact);
            }
        }
        let own = frame
            .moves
            .into_iter()
            .find(|pose| Some(pose.who) == self.who);
        self.pose = own.unwrap_or(self.pose);
        for entry in frame.entries {
            if entry.who.is_some() && entry.who == self.who {
                self.add_entry(time, entry);
            }
        }
    }

    fn add_fact(&mut self, time: Micros, fact: Fact) {
        match fact {
            Fact::Identity(identity) => self.identity = Some(identity),
            Fact::Gone(()) => self.removed = Some(time),
            Fact::Status(status) => self.status = status,
            Fact::Stance(stance) => self.stance = stance,
            Fact::Path(path) => self.path = path,
            Fact::Claim(claim) => self.claim = claim,
            Fact::Tactics(tactics) => self.tactics = tactics,
            Fact::Pools(_) | Fact::QueryLimits(_) => {}
            Fact::Branch(branch) => {
                if self
                    .branch
                    .as_ref()
                    .is_some_and(|old| old.tree != branch.tree)
                {
                    self.endings.clear();
                }
                self.branch = Some(branch);
            }
            Fact::Endings(endings) => {
                let mut failed = None;
                for (node, ending) in endings {
                    let is_handed_up = failed.is_some() && failed == node.checked_add(1);
                    self.endings.insert(node, (time, ending, is_handed_up));
                    failed =
                        matches!(ending, NodeEnding::Failed | NodeEnding::Refused).then_some(node);
                }
            }
            Fact::Causes(changes) => {
                let causes = self.causes.get_or_insert_default();
                for (node, cause) in changes {
                    match cause {
                        Some(cause) => causes.insert(node, cause),
                        None => causes.remove(&node),
                    };
                }
            }
            Fact::TreeCooldowns(cooldowns) => self.tree_cooldowns = cooldowns,
            Fact::Key(Key { name, text, .. }) => match self.keys.get_mut(&name) {
                Some(key) if key.text == text => {}
                Some(key) => key.change = Some((time, std::mem::replace(&mut key.text, text))),
                None => drop(self.keys.insert(name, KeyState { text, change: None })),
            },
            Fact::Knows(knows) => self.knows = knows,
            Fact::Threat(threat) => self.threat = threat,
            Fact::Cooldowns(cooldowns) => self.cooldowns = cooldowns,
            Fact::Decision(decision) => self.decision = Some(decision),
        }
    }

    fn add_entry(&mut self, time: Micros, mut entry: Entry) {
        if let Some(Detail::Query(picture)) = entry.detail.take() {
            self.query = Some((time, picture));
        }
        if entry.name == Entry::ABORTED {
            self.abort = Some((time, entry.text.clone()));
        }
        let (list, limit) = match entry.name == Entry::EXPLAINED {
            true => (&mut self.stimuli, STIMULI),
            false => (&mut self.events, EVENTS),
        };
        list.push_back((time, entry));
        list.drain(..list.len().saturating_sub(limit));
    }
}
