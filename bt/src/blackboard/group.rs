//! The board that a group of agents shares.

use super::{Blackboard, Value};
use foeman_core::{ActorId, Name};
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The values of the keys that a group's trees declare with `shared: true`.
///
/// Each member reads its own copy, so members can tick in parallel. After a tick, call
/// [`collect`](Self::collect) on the members in a fixed order, and if any call returned `true`,
/// [`publish`](Self::publish) to them all. A write is thus seen on the next tick, by the writer too,
/// and the last member in the order wins. Changes such as `n += 1` are made to the group's value, so they add up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupBoard {
    values: BTreeMap<Name, Value>,
}

stored_struct!(GroupBoard as GroupBoard { values });

impl GroupBoard {
    /// The value of a key, or `None` if nobody has written it.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// Writes a key, and returns whether that changed it. A member whose key of that name cannot
    /// hold the value reads it as unset.
    pub fn set(&mut self, name: &Name, value: impl Into<Value>) -> bool {
        let value = value.into();
        let changed = self.values.get(name) != Some(&value);
        self.values.insert(name.clone(), value);
        changed
    }

    /// Applies the writes that a member has made, and returns whether any changed a value.
    pub fn collect(&mut self, member: &mut Blackboard) -> bool {
        let writes = member
            .changes
            .rare
            .as_mut()
            .and_then(|rare| rare.for_group.as_mut());
        let mut changed = false;
        for write in writes.into_iter().flat_map(|writes| writes.drain(..)) {
            let info = &member.layout.keys[usize::from(write.slot)];
            let old = self.values.get(&info.name).unwrap_or(&info.default);
            let new = write.edit.apply(old, write.operand);
            changed |= self.set(&info.name, info.key_type.admit(new).unwrap_or_default());
        }
        changed
    }

    /// Gives a board the group's values, and makes it a member if it was not. Call it again after
    /// the member's tree is swapped or reloaded.
    pub fn publish(&self, member: &mut Blackboard) {
        member.changes.rare().for_group.get_or_insert_default();
        for slot in 0..member.layout.keys.len() {
            let info = &member.layout.keys[slot];
            if info.shared {
                let value = self.values.get(&info.name).unwrap_or(&info.default).clone();
                let value = info.key_type.admit(value).unwrap_or_default();
                member.store(super::Key(slot as u16), value);
            }
        }
    }

    /// The actors that its keys hold.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.values.values().flat_map(Value::actors).copied()
    }

    /// Unsets the keys that hold a removed actor, and returns whether any did.
    pub fn forget_actor(&mut self, actor: ActorId) -> bool {
        let forget = |value: &mut Value| value.without(actor).map(|left| *value = left);
        self.values.values_mut().filter_map(forget).count() > 0
    }
}

impl Blackboard {
    /// Whether it has writes for [`GroupBoard::collect`].
    #[inline]
    pub fn has_group_writes(&self) -> bool {
        let writes = self
            .changes
            .rare
            .as_ref()
            .and_then(|rare| rare.for_group.as_ref());
        writes.is_some_and(|writes| !writes.is_empty())
    }

    /// Makes its shared keys its own again, as they are for an agent that never joined a group.
    pub fn leave_group(&mut self) {
        if let Some(rare) = &mut self.changes.rare {
            rare.for_group = None;
        }
    }

    pub(super) fn is_in_group(&self) -> bool {
        self.changes
            .rare
            .as_ref()
            .is_some_and(|rare| rare.for_group.is_some())
    }
}
