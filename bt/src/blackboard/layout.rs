//! The keys of a tree, with those of its subtrees.

use super::{Type, Value};
use foeman_core::Name;

/// A key's slot on the blackboard of one tree. Another tree, or version, numbers its keys anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(crate) u16);

impl Key {
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The keys from this slot on share the last bit of a mask.
pub(crate) const LAST_BIT: u16 = 63;

#[inline]
pub(crate) fn key_bit(key: Key) -> u64 {
    1 << key.0.min(LAST_BIT)
}

/// A key's declaration.
#[derive(Clone, Debug)]
pub struct KeyInfo {
    pub(crate) name: Name,
    pub(crate) key_type: Type,
    pub(crate) default: Value,
    pub(crate) shared: bool,
    /// A `hold_key` names it.
    pub(crate) is_lock: bool,
    /// 0 for the tree's own keys, else a hash of the subtree's place and of any constant bound.
    pub(crate) owner: u64,
}

impl KeyInfo {
    /// Its name.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its type.
    pub fn key_type(&self) -> &Type {
        &self.key_type
    }

    /// What it starts as.
    pub fn default(&self) -> &Value {
        &self.default
    }

    /// Whether it lives on the board of the agent's group.
    pub fn is_shared(&self) -> bool {
        self.shared
    }
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// The tree's own keys, then the private keys of its subtrees.
    pub keys: Vec<KeyInfo>,
    pub own: usize,
}

impl Layout {
    pub fn iter(&self) -> impl Iterator<Item = (Key, &KeyInfo)> {
        (0..).map(Key).zip(&self.keys)
    }

    /// The key here that carries on a key of another layout.
    pub fn successor(&self, old: &KeyInfo) -> Option<Key> {
        let same = |key: &KeyInfo| {
            key.name == old.name && key.owner == old.owner && key.key_type.continues(&old.key_type)
        };
        self.iter().find(|(_, key)| same(key)).map(|(key, _)| key)
    }

    pub fn translate_bits(&self, old: &Self, bits: u64) -> u64 {
        let watched = old.iter().filter(|&(key, _)| bits & key_bit(key) != 0);
        watched
            .filter_map(|(_, key)| self.successor(key))
            .fold(0, |bits, key| bits | key_bit(key))
    }
}
