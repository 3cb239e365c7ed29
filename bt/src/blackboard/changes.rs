//! What a blackboard notes about its writes.

use super::edit::GroupWrite;
use super::layout::LAST_BIT;
use super::{Key, Value};
use serde::{Deserialize, Serialize};

/// Who has yet to learn of a change.
#[derive(Clone, Copy)]
pub(super) enum Reader {
    Tree,
    Host,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Changes {
    /// For each reader, a bit for each changed key. The last bit stands for `Rare::high_keys`.
    masks: [u64; 2],
    pub rare: Option<Box<Rare>>,
}

/// What most boards never need.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rare {
    high_keys: [Vec<u16>; 2],
    /// Every change of the tree's own keys, if the host has asked.
    pub log: Option<Vec<(u16, Value)>>,
    /// What each key held before its last change, while the agent is traced.
    #[serde(skip)]
    pub previous: Option<Vec<Value>>,
    /// Writes to shared keys, while the agent is in a group.
    pub for_group: Option<Vec<GroupWrite>>,
}

impl Changes {
    /// A copy that is the same whether or not the agent has been traced.
    pub fn saved(&self) -> Self {
        let is_used = |rare: &Rare| {
            rare.log.is_some()
                || rare.for_group.is_some()
                || rare.high_keys.iter().any(|keys| !keys.is_empty())
        };
        Self {
            masks: self.masks,
            rare: self.rare.clone().filter(|rare| is_used(rare)),
        }
    }

    pub fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    #[inline]
    pub fn any(&self, reader: Reader) -> bool {
        self.masks[reader as usize] != 0
    }

    #[inline]
    pub fn mark(&mut self, reader: Reader, key: Key) {
        self.masks[reader as usize] |= super::key_bit(key);
        if key.0 >= LAST_BIT {
            self.list(reader, key);
        }
    }

    #[inline(never)]
    fn list(&mut self, reader: Reader, key: Key) {
        let high = &mut self.rare().high_keys[reader as usize];
        if !high.contains(&key.0) {
            high.push(key.0);
        }
    }

    #[inline]
    pub fn take(&mut self, reader: Reader) -> Option<Key> {
        let mask = &mut self.masks[reader as usize];
        let lowest = mask.trailing_zeros() as u16;
        if lowest < LAST_BIT {
            *mask &= *mask - 1;
            return Some(Key(lowest));
        }
        let high = self
            .rare
            .as_mut()
            .and_then(|rare| rare.high_keys[reader as usize].pop());
        if high.is_none() {
            *mask = 0;
        }
        high.map(Key)
    }

    /// The keys that a reader has yet to learn of, in an order that marks them again as they are.
    pub fn listed(&self, reader: Reader) -> Vec<u16> {
        let low = (0..LAST_BIT).filter(|key| self.masks[reader as usize] >> key & 1 == 1);
        let high = self
            .rare
            .iter()
            .flat_map(|rare| &rare.high_keys[reader as usize]);
        low.chain(high.copied()).collect()
    }

    /// Follows the keys to their new slots, and drops those that have none.
    pub fn renumber(&mut self, successor: impl Fn(Key) -> Option<Key>) {
        for reader in [Reader::Tree, Reader::Host] {
            let changed: Vec<_> = std::iter::from_fn(|| self.take(reader)).collect();
            changed
                .into_iter()
                .filter_map(&successor)
                .for_each(|key| self.mark(reader, key));
        }
        let Some(rare) = &mut self.rare else { return };
        let follow = |slot: &mut u16| successor(Key(*slot)).map(|key| *slot = key.0).is_some();
        if let Some(log) = &mut rare.log {
            log.retain_mut(|(slot, _)| follow(slot));
        }
        if let Some(writes) = &mut rare.for_group {
            writes.retain_mut(|write| follow(&mut write.slot));
        }
    }
}
