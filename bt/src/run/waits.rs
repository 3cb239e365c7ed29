//! What an agent's runs wait for and hold.

use crate::RunId;
use crate::tree::NodeIndex;
use foeman_core::GameTime;
use serde::{Deserialize, Serialize};

pub(crate) const NEVER: GameTime = GameTime::NEVER;

pub(crate) const EVERY_TICK: u8 = 1;
pub(crate) const HOLDS: u8 = 2;
pub(crate) const LISTENS: u8 = 4;
/// The event in hand is for this run.
pub(crate) const HEARD: u8 = 8;
/// A second entry of its node, for a timer that is the executor's: a service's interval, or the
/// limit of a slow abort. It is removed when it rings.
pub(crate) const ALARM: u8 = 16;

/// What one run waits for and holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Wait {
    pub at: GameTime,
    /// One bit for each watched key; see [`crate::blackboard::key_bit`].
    pub keys: u64,
    pub run: RunId,
    pub node: NodeIndex,
    pub flags: u8,
}

impl Wait {
    /// No node has this index, and nothing wakes it.
    const VACANT: Self = Self::new(NodeIndex::MAX, RunId::from_bits(0));

    #[inline]
    pub const fn new(node: NodeIndex, run: RunId) -> Self {
        Self {
            at: NEVER,
            keys: 0,
            run,
            node,
            flags: 0,
        }
    }

    #[inline]
    fn is_vacant(&self) -> bool {
        self.node == Self::VACANT.node
    }

    /// Whether it is the entry of that node's run, as opposed to its alarm.
    #[inline]
    fn is_of(&self, node: NodeIndex) -> bool {
        self.node == node && self.flags & ALARM == 0
    }

    #[inline]
    pub fn rings(&self, now: GameTime) -> bool {
        self.at <= now && self.at != NEVER
    }

    #[inline]
    pub fn is_due(&self, now: GameTime) -> bool {
        self.rings(now) || self.flags & EVERY_TICK != 0
    }

    #[inline]
    fn next_due(&self) -> GameTime {
        if self.flags & EVERY_TICK != 0 {
            GameTime::ZERO
        } else {
            self.at
        }
    }
}

/// A list in the order of adding. Its last entry is nearly always the running leaf's, and is kept
/// where no search is needed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Wait>", into = "Vec<Wait>")]
pub(crate) struct Waits {
    /// It may be vacant while there are earlier ones.
    newest: Wait,
    earlier: Vec<Wait>,
}

impl Waits {
    pub fn new() -> Self {
        Self {
            newest: Wait::VACANT,
            earlier: Vec::new(),
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Wait> {
        self.earlier
            .iter()
            .chain(Some(&self.newest).filter(|wait| !wait.is_vacant()))
    }

    #[inline]
    pub fn prefetch(&self) {
        foeman_core::memory::prefetch(&self.earlier[..]);
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Wait> {
        self.earlier
            .iter_mut()
            .chain(Some(&mut self.newest).filter(|wait| !wait.is_vacant()))
    }

    #[inline(always)]
    pub fn push(&mut self, wait: Wait) -> &mut Wait {
        if !self.newest.is_vacant() {
            self.make_room();
        }
        self.newest = wait;
        &mut self.newest
    }

    #[inline(never)]
    fn make_room(&mut self) {
        self.earlier.push(self.newest);
    }

    #[inline]
    pub fn get(&self, node: NodeIndex) -> Option<&Wait> {
        Some(&self.newest)
            .filter(|wait| wait.is_of(node))
            .or_else(|| self.earlier.iter().find(|wait| wait.is_of(node)))
    }

    /// The entry of a node's run, if it is the last in the list.
    #[inline(always)]
    pub fn newest_of(&mut self, node: NodeIndex) -> Option<&mut Wait> {
        Some(&mut self.newest).filter(|wait| wait.is_of(node))
    }

    #[inline(always)]
    pub fn stop_ticking_earlier(&mut self, node: NodeIndex) {
        if let Some(wait) = self.earlier.iter_mut().find(|wait| wait.is_of(node)) {
            wait.flags &= !EVERY_TICK;
        }
    }

    /// The entry of a node's run, which is added if there is none.
    #[inline(never)]
    pub fn get_or_push(&mut self, node: NodeIndex, run: impl FnOnce() -> RunId) -> &mut Wait {
        match self.earlier.iter().position(|wait| wait.is_of(node)) {
            Some(place) => &mut self.earlier[place],
            None if self.newest.is_of(node) => &mut self.newest,
            None => self.push(Wait::new(node, run())),
        }
    }

    /// Removes a node's entries. Returns its run if that held something.
    #[inline(always)]
    pub fn remove(&mut self, node: NodeIndex) -> Option<RunId> {
        let mut holder = None;
        if self.newest.node == node {
            holder = (self.newest.flags & HOLDS != 0).then_some(self.newest.run);
            self.newest = Wait::VACANT;
        }
        if !self.earlier.is_empty() {
            self.remove_earlier(node).or(holder)
        } else {
            holder
        }
    }

    #[inline(never)]
    fn remove_earlier(&mut self, node: NodeIndex) -> Option<RunId> {
        let holder = self
            .earlier
            .iter()
            .find(|wait| wait.node == node && wait.flags & HOLDS != 0);
        let holder = holder.map(|wait| wait.run);
        self.earlier.retain(|wait| wait.node != node);
        holder
    }

    /// Lets `keep` change each entry, and removes those for which it returns `false`. It may be
    /// shown an entry that waits for nothing.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Wait) -> bool) {
        if !self.earlier.is_empty() {
            self.earlier.retain_mut(&mut keep);
        }
        if !keep(&mut self.newest) {
            self.newest = Wait::VACANT;
        }
    }

    /// Whether any watches one of these keys.
    #[inline]
    pub fn watch(&self, keys: u64) -> bool {
        self.newest.keys & keys != 0 || self.earlier.iter().any(|wait| wait.keys & keys != 0)
    }

    /// The entry that is due, if exactly one is.
    #[inline(always)]
    pub fn lone_due(&mut self, now: GameTime) -> Option<&mut Wait> {
        let newest = Some(&mut self.newest).filter(|wait| wait.is_due(now));
        if self.earlier.is_empty() {
            return newest;
        }
        let mut due = self
            .earlier
            .iter_mut()
            .filter(|wait| wait.is_due(now))
            .chain(newest);
        due.next().filter(|_| due.next().is_none())
    }

    #[inline]
    pub fn next_due(&self) -> GameTime {
        let newest = self.newest.next_due();
        self.earlier
            .iter()
            .map(Wait::next_due)
            .fold(newest, GameTime::min)
    }
}

impl From<Vec<Wait>> for Waits {
    fn from(all: Vec<Wait>) -> Self {
        let mut waits = Self::new();
        for wait in all.into_iter().filter(|wait| !wait.is_vacant()) {
            waits.push(wait);
        }
        waits
    }
}

impl From<Waits> for Vec<Wait> {
    fn from(waits: Waits) -> Self {
        waits.iter().copied().collect()
    }
}
