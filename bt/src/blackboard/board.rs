//! One agent's keys.

use super::changes::{Changes, Reader};
use super::edit::{Edit, GroupWrite};
use super::{Key, KeyInfo, Layout, Type, Value};
use crate::KeyChange;
use foeman_core::load::{Diagnostic, Diagnostics, Entries, Node, nearest};
use foeman_core::{ActorId, Name};
use foeman_store::{Fault, Stored, form};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// One agent's values for the keys that its tree declares.
///
/// Names reach the tree's own keys. The private keys of its subtrees are hidden.
#[derive(Clone)]
pub struct Blackboard {
    pub(super) changes: Changes,
    pub(super) layout: Arc<Layout>,
    values: Box<[Value]>,
}

/// Why a write was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BlackboardError {
    /// The tree declares no such key.
    #[error("the tree has no key `{name}`{}", nearest.as_ref().map(|near| format!("; did you mean `{near}`?")).unwrap_or_default())]
    #[non_exhaustive]
    UnknownKey {
        /// What was asked for.
        name: String,
        /// The key that was probably meant.
        nearest: Option<Name>,
    },
    /// The value has another type, is no value of the key's enum, or is not finite.
    #[error("`{key}` has the type {key_type}, and cannot hold `{value}`")]
    #[non_exhaustive]
    WrongType {
        /// The key.
        key: Name,
        /// Its type.
        key_type: Type,
        /// What was refused.
        value: Value,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedBoard {
    values: Box<[Value]>,
    changes: Changes,
}

impl Blackboard {
    #[inline]
    pub(crate) fn prefetch_values(&self) {
        foeman_core::memory::prefetch(&*self.values);
    }

    pub(crate) fn new(layout: &Arc<Layout>) -> Self {
        let values = layout.keys.iter().map(|key| key.default.clone()).collect();
        Self {
            changes: Changes::default(),
            layout: layout.clone(),
            values,
        }
    }

    /// The tree's own keys, as declared.
    pub fn keys(&self) -> impl Iterator<Item = (Key, &KeyInfo)> {
        self.layout.iter().take(self.layout.own)
    }

    /// The slot of a key, for use without a search by name.
    pub fn key(&self, name: &str) -> Option<Key> {
        self.keys()
            .find(|(_, key)| key.name.as_str() == name)
            .map(|(key, _)| key)
    }

    /// The value of a key, or `None` if there is no such key.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.key(name).map(|key| self.read(key))
    }

    /// Writes a key. Writing the value that it has changes nothing, and wakes nobody.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), BlackboardError> {
        let key = self.key(name).ok_or_else(|| BlackboardError::UnknownKey {
            name: name.into(),
            nearest: nearest(name, self.names()).cloned(),
        })?;
        self.write(key, value.into())
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.keys().map(|(_, key)| &key.name)
    }

    /// The value in a slot.
    #[inline]
    pub fn read(&self, key: Key) -> &Value {
        self.values.get(key.index()).unwrap_or(&Value::Unset)
    }

    /// Writes a slot.
    #[inline]
    pub fn write(&mut self, key: Key, value: Value) -> Result<(), BlackboardError> {
        let Some(info) = self.layout.keys.get(key.index()) else {
            return Err(BlackboardError::UnknownKey {
                name: format!("#{}", key.0),
                nearest: None,
            });
        };
        // States are written far more often than anything else, and their new value is hard to predict.
        if let (Type::Enum(choices), Value::Name(name), None) =
            (&info.key_type, &value, &self.changes.rare)
            && choices.values().iter().fold(false, |found, choice| {
                found | std::ptr::eq(choice.as_str(), name.as_str())
            })
        {
            self.store(key, value);
            return Ok(());
        }
        let value = info
            .key_type
            .admit(value)
            .map_err(|value| BlackboardError::WrongType {
                key: info.name.clone(),
                key_type: info.key_type.clone(),
                value,
            })?;
        match self
            .changes
            .rare
            .as_mut()
            .and_then(|rare| rare.for_group.as_mut())
        {
            Some(for_group) if info.shared => for_group.push(GroupWrite {
                slot: key.0,
                edit: Edit::Set,
                operand: value,
            }),
            _ => self.store(key, value),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn write_or_unset(&mut self, key: Key, value: Value) {
        if self.write(key, value).is_err() {
            let _ = self.write(key, Value::Unset);
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: Key, value: Value) {
        let held = &mut self.values[key.index()];
        if *held == value {
            return;
        }
        let before = std::mem::replace(held, value);
        let is_own = key.index() < self.layout.own;
        if let Some(rare) = &mut self.changes.rare {
            if let Some(log) = rare.log.as_mut().filter(|_| is_own) {
                log.push((key.0, held.clone()));
            }
            if let Some(previous) = &mut rare.previous {
                previous[key.index()] = before;
            }
        }
        self.changes.mark(Reader::Tree, key);
        if is_own {
            self.changes.mark(Reader::Host, key);
        }
    }

    /// Reads a map of keys to constants from a file, without writing them. An actor is written as
    /// a name, which `actor_named` resolves.
    #[doc(hidden)]
    pub fn read_values(
        &self,
        values: &Node,
        actor_named: &dyn Fn(&str) -> Option<ActorId>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<(Key, Value)>> {
        let entries = values.read::<Entries<Node>>(diagnostics)?;
        let read = entries.iter().map(|(name, value)| {
            let Some(key) = self.key(name.as_str()) else {
                diagnostics.push(Diagnostic::unknown(
                    name.span(),
                    "key",
                    name.as_str(),
                    self.names(),
                ));
                return None;
            };
            let key_type = &self.layout.keys[key.index()].key_type;
            Some((key, key_type.read(value, actor_named, diagnostics)?))
        });
        read.collect::<Vec<_>>().into_iter().collect()
    }

    /// Whether [`drain_changes`](Self::drain_changes) has anything to report.
    #[inline]
    pub fn has_changes(&self) -> bool {
        self.changes.any(Reader::Host)
    }

    /// Reports each of the tree's own keys that has changed since the last call, with its value.
    pub fn drain_changes(&mut self, mut report: impl FnMut(&Name, &Value)) {
        let logged = self
            .changes
            .rare
            .as_mut()
            .and_then(|rare| rare.log.as_mut());
        let logged = logged.map(|log| {
            for (slot, value) in log.drain(..) {
                report(&self.layout.keys[usize::from(slot)].name, &value);
            }
        });
        while let Some(key) = self.changes.take(Reader::Host) {
            if logged.is_none() {
                report(
                    &self.layout.keys[key.index()].name,
                    &self.values[key.index()],
                );
            }
        }
    }

    /// Whether [`drain_changes`](Self::drain_changes) reports every change from now on, in order,
    /// instead of each changed key once. The log grows until it is drained.
    pub fn log_every_change(&mut self, on: bool) {
        if on {
            self.changes.rare().log.get_or_insert_default();
        } else if let Some(rare) = &mut self.changes.rare {
            rare.log = None;
        }
    }

    /// The actors that its keys hold, private ones too. One may come more than once.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        self.values.iter().flat_map(Value::actors).copied()
    }

    /// Unsets the keys that hold a removed actor, and takes it out of lists.
    pub fn forget_actor(&mut self, actor: ActorId) {
        for key in (0..self.values.len() as u16).map(Key) {
            if let Some(value) = self.read(key).without(actor) {
                self.store(key, value);
            }
        }
        let queued = self
            .changes
            .rare
            .as_mut()
            .and_then(|rare| rare.for_group.as_mut());
        for GroupWrite { operand: value, .. } in queued.into_iter().flatten() {
            if let Some(left) = value.without(actor) {
                *value = left;
            }
        }
    }

    #[inline]
    pub(crate) fn has_unnoticed(&self) -> bool {
        self.changes.any(Reader::Tree)
    }

    #[inline]
    pub(crate) fn take_unnoticed(&mut self) -> Option<Key> {
        self.changes.take(Reader::Tree)
    }

    pub(crate) fn keep_previous_values(&mut self, on: bool) {
        if on || self.changes.rare.is_some() {
            self.changes.rare().previous = on.then(|| self.values.to_vec());
        }
    }

    pub(crate) fn previous_values(&self) -> Option<&[Value]> {
        self.changes.rare.as_ref()?.previous.as_deref()
    }

    pub(crate) fn set_previous_values(&mut self, previous: Vec<Value>) {
        if previous.len() == self.values.len() {
            self.changes.rare().previous = Some(previous);
        }
    }

    pub(crate) fn last_change(&self, key: Key) -> Option<KeyChange> {
        let from = self
            .changes
            .rare
            .as_ref()?
            .previous
            .as_ref()?
            .get(key.index())?
            .clone();
        let name = self.layout.keys[key.index()].name.clone();
        Some(KeyChange {
            key: name,
            from,
            to: self.read(key).clone(),
        })
    }

    /// Returns to the defaults. A group's keys are the group's, and stay.
    pub(crate) fn reset(&mut self) {
        let (layout, in_group) = (self.layout.clone(), self.is_in_group());
        for (key, info) in layout.iter().filter(|(_, info)| !(info.shared && in_group)) {
            self.store(key, info.default.clone());
        }
    }

    pub(crate) fn adopt(&mut self, layout: &Arc<Layout>) {
        let old = std::mem::replace(self, Self::new(layout));
        let successor = |key: Key| layout.successor(old.layout.keys.get(key.index())?);
        self.changes = old.changes.clone();
        self.changes.renumber(successor);
        let mut dropped = Vec::new();
        for (key, value) in (0..).map(Key).zip(&old.values) {
            let Some(key) = successor(key) else { continue };
            self.values[key.index()] = value.clone();
            if layout.keys[key.index()]
                .key_type
                .admit(value.clone())
                .is_err()
            {
                dropped.push(key);
            }
        }
        self.keep_previous_values(
            old.changes
                .rare
                .as_ref()
                .is_some_and(|rare| rare.previous.is_some()),
        );
        // A value that its enum no longer has.
        for key in dropped {
            self.store(key, layout.keys[key.index()].default.clone());
        }
    }

    pub(crate) fn save(&self) -> SavedBoard {
        SavedBoard {
            values: self.values.clone(),
            changes: self.changes.saved(),
        }
    }

    pub(crate) fn to_form(&self) -> form::Blackboard {
        let (rare, own) = (self.changes.rare.as_ref(), self.keys());
        let writes = rare.and_then(|rare| rare.for_group.as_ref());
        form::Blackboard {
            keys: own
                .map(|(key, info)| (info.name.to_form(), self.read(key).to_form()))
                .collect(),
            private_keys: self.values[self.layout.own..]
                .iter()
                .map(Value::to_form)
                .collect(),
            unnoticed: self.changes.listed(Reader::Tree),
            unreported: self.changes.listed(Reader::Host),
            change_log: rare.and_then(|rare| rare.log.to_form()),
            group_writes: writes.map(|all| {
                all.iter()
                    .map(|it| (it.slot, it.operand.to_form()))
                    .collect()
            }),
            group_edits: writes
                .into_iter()
                .flatten()
                .map(|it| it.edit.to_form())
                .collect(),
        }
    }

    pub(crate) fn from_form(layout: &Arc<Layout>, form: form::Blackboard) -> Result<Self, Fault> {
        let values = form
            .keys
            .into_iter()
            .map(|(_, value)| value)
            .chain(form.private_keys);
        let values: Box<[Value]> = values.map(Value::from_form).collect::<Result<_, _>>()?;
        let writes = form.change_log.iter().chain(&form.group_writes).flatten();
        let mut keys = writes
            .map(|(key, _)| key)
            .chain(&form.unnoticed)
            .chain(&form.unreported);
        if values.len() != layout.keys.len() || keys.any(|key| usize::from(*key) >= values.len()) {
            return Err(Fault::damaged("a blackboard does not fit its tree"));
        }
        let mut changes = Changes::default();
        for (reader, keys) in [
            (Reader::Tree, form.unnoticed),
            (Reader::Host, form.unreported),
        ] {
            keys.into_iter()
                .for_each(|key| changes.mark(reader, Key(key)));
        }
        if form.change_log.is_some() || form.group_writes.is_some() {
            changes.rare().log = Stored::from_form(form.change_log)?;
            let mut edits = Vec::from_form(form.group_edits)?.into_iter();
            let write = |(slot, operand)| GroupWrite {
                slot,
                edit: edits.next().unwrap_or(Edit::Set),
                operand,
            };
            let writes: Option<Vec<(u16, Value)>> = Stored::from_form(form.group_writes)?;
            changes.rare().for_group = writes.map(|all| all.into_iter().map(write).collect());
        }
        Ok(Self {
            changes,
            layout: layout.clone(),
            values,
        })
    }

    pub(crate) fn restore(&mut self, saved: &SavedBoard) -> bool {
        let count = self.values.len();
        let fits = saved.values.len() == count;
        if fits {
            self.values = saved.values.clone();
            self.changes = saved.changes.clone();
            self.changes
                .renumber(|key| (key.index() < count).then_some(key));
            self.keep_previous_values(false);
        }
        fits
    }
}

impl fmt::Debug for Blackboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.keys().map(|(key, info)| (&info.name, self.read(key))))
            .finish()
    }
}
