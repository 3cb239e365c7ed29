//! Which set is in force, and changing it.

use super::Fighter;
use crate::sets::SetRef;
use crate::{CombatEvent, Denial, RoleSets, SetKind, SwapMode};
use foeman_core::{EndReason, Name, Tag};
use std::mem;

fn name_of(set: &Option<SetRef>) -> Option<&Name> {
    set.as_ref().map(|set| &set.name)
}

impl Fighter<'_> {
    /// The set that would be in force for `role`. Nothing changes.
    pub fn set_for_role(&self, kind: SetKind, role: Option<&Tag>) -> Option<Name> {
        self.resolve(kind, role).map(|set| set.name)
    }

    /// Tells it of a new role, and changes both sets as its archetype's `role_swap` says.
    pub fn set_role(&mut self, role: Option<&Tag>) {
        self.catch_up();
        if self.state.role.as_ref() == role {
            return;
        }
        let before = SetKind::BOTH.map(|kind| self.due_set(kind));
        self.state.role = role.cloned();
        self.state.view_changed = true;
        for (kind, before) in SetKind::BOTH.into_iter().zip(before) {
            self.swap_if_moved(kind, before, self.loadout.sets[kind as usize].1);
        }
    }

    /// Sets or clears the set that outranks all others, as for a boss's phase.
    pub fn override_set(
        &mut self,
        kind: SetKind,
        set: Option<&str>,
        mode: SwapMode,
    ) -> Result<(), Denial> {
        let set = self.known(kind, set)?;
        self.catch_up();
        self.state.track_mut(kind).chain.overriding = set;
        self.swap(kind, mode);
        Ok(())
    }

    /// Sets or clears the sets that outrank the archetype's, as a weapon gives them.
    pub fn provide_sets(
        &mut self,
        kind: SetKind,
        sets: Option<RoleSets>,
        mode: SwapMode,
    ) -> Result<(), Denial> {
        for name in sets.iter().flat_map(RoleSets::names) {
            self.known(kind, Some(name.as_str()))?;
        }
        self.catch_up();
        let before = self.due_set(kind);
        self.state.track_mut(kind).chain.provided = sets.map(Box::new);
        self.swap_if_moved(kind, before, mode);
        Ok(())
    }

    /// Sets or clears the set for when nothing else gives one. It outlasts a reset.
    pub fn set_default_set(
        &mut self,
        kind: SetKind,
        set: Option<&str>,
        mode: SwapMode,
    ) -> Result<(), Denial> {
        let set = self.known(kind, set)?;
        self.catch_up();
        let before = self.due_set(kind);
        self.state.track_mut(kind).chain.own_default = set;
        self.swap_if_moved(kind, before, mode);
        Ok(())
    }

    fn known(&self, kind: SetKind, name: Option<&str>) -> Result<Option<Name>, Denial> {
        let find = |name| match self.field.library.find(kind, name) {
            Some(set) => Ok(set.name),
            None => Err(Denial::UnknownSet(kind, Name::new(name))),
        };
        name.map(find).transpose()
    }

    fn resolve(&self, kind: SetKind, role: Option<&Tag>) -> Option<SetRef> {
        let archetype = &self.loadout.sets[kind as usize].0;
        let chain = &self.state.track(kind).chain;
        chain.resolve(kind, role, archetype, self.field.library)
    }

    fn due_set(&self, kind: SetKind) -> Option<SetRef> {
        self.resolve(kind, self.state.role.as_ref())
    }

    /// A change that a higher link hides must not hurry a swap that is waiting.
    fn swap_if_moved(&mut self, kind: SetKind, before: Option<SetRef>, mode: SwapMode) {
        if name_of(&before) != name_of(&self.due_set(kind)) {
            self.swap(kind, mode);
        }
    }

    /// Brings the set in force into line with the chain.
    pub(super) fn swap(&mut self, kind: SetKind, mode: SwapMode) {
        let due = self.due_set(kind);
        let track = self.state.track_mut(kind);
        track.chain.waiting = false;
        if name_of(&track.chain.in_force) == name_of(&due) {
            track.chain.in_force = due;
            return;
        }
        let waits = mode == SwapMode::AfterCurrent && track.running.is_some();
        if kind == SetKind::Actions {
            self.drop_choice(Denial::SetChanged);
        }
        if waits {
            self.state.track_mut(kind).chain.waiting = true;
            return;
        }
        self.stop_run(kind, EndReason::Interrupted, false);
        let new = name_of(&due).cloned();
        let old = mem::replace(&mut self.state.track_mut(kind).chain.in_force, due);
        self.raise(CombatEvent::SetChanged {
            agent: self.id,
            kind,
            old: old.map(|set| set.name),
            new,
        });
        self.state.view_changed = true;
        self.start_initial_cooldowns(kind);
        if kind == SetKind::Actions {
            self.restart_timer();
        }
    }
}
