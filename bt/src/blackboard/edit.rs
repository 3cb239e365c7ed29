//! Changes to a key that depend on what it holds, so that those of several agents add up.

use super::{Blackboard, Key, Value};
use crate::expr::Arithmetic;
use foeman_store::stored_enum;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Edit {
    Set,
    Compute(Arithmetic),
    /// Sets the key if it is unset.
    Take,
    /// Unsets the key if it holds the operand.
    GiveBack,
}

stored_enum!(Edit as Edit { Set, Compute(arithmetic), Take, GiveBack });

/// One change to a shared key, on its way to the group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct GroupWrite {
    pub slot: u16,
    pub edit: Edit,
    pub operand: Value,
}

impl Edit {
    pub fn apply(self, old: &Value, operand: Value) -> Value {
        match self {
            Self::Set => operand,
            Self::Compute(arithmetic) => arithmetic.apply(old, &operand),
            Self::Take if !old.is_set() => operand,
            Self::GiveBack if *old == operand => Value::Unset,
            Self::Take | Self::GiveBack => old.clone(),
        }
    }
}

impl Blackboard {
    #[inline]
    pub(crate) fn is_written_by_group(&self, key: Key) -> bool {
        self.is_in_group() && self.layout.keys[key.index()].shared
    }

    /// Unsets the keys that an agent has taken with `hold_key`, whose branches then fail.
    #[doc(hidden)]
    pub fn give_back_keys(&mut self, holder: foeman_core::ActorId) {
        let layout = self.layout.clone();
        for (key, _) in layout.iter().filter(|(_, info)| info.is_lock) {
            self.edit(key, Edit::GiveBack, holder.into());
        }
    }

    pub(crate) fn edit(&mut self, key: Key, edit: Edit, operand: Value) {
        if self.is_written_by_group(key) {
            let writes = self.changes.rare().for_group.get_or_insert_default();
            writes.push(GroupWrite {
                slot: key.0,
                edit,
                operand,
            });
        } else {
            self.write_or_unset(key, edit.apply(self.read(key), operand));
        }
    }
}
