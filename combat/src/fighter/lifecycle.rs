//! Spawning, dying, being reset and surviving a reload.

use super::Fighter;
use crate::{Denial, SetKind, SwapMode};
use foeman_core::{EndReason, GameTime, Name, Rank};

impl Fighter<'_> {
    /// Reads the host's answers and ends the cooldowns that are over. The first call also resolves
    /// both sets, so make it at spawn. Every other call that changes something begins with it.
    ///
    /// Call it, and then settle, as soon as the host has answered, and others can take the freed
    /// tokens in the same tick.
    pub fn catch_up(&mut self) {
        if !self.state.active && self.is_alive() {
            (self.state.active, self.state.shut_down) = (true, false);
            self.state.view_changed = true;
            for kind in SetKind::BOTH {
                self.swap(kind, SwapMode::Immediate);
                self.start_initial_cooldowns(kind);
            }
            self.restart_timer();
        }
        for (kind, rank) in [
            (SetKind::Actions, Rank::Action),
            (SetKind::Reactions, Rank::Reaction),
        ] {
            self.end_cooldowns(kind, self.field.now);
            while let Some(notice) = self.body.take_notice(rank) {
                self.read_notice(kind, notice);
            }
        }
    }

    /// For death and removal: interrupts what runs, takes its tags off, forgets waiting stimuli and
    /// gives back every token, holds and direct claims too. Any call while it lives wakes it again.
    pub fn shut_down(&mut self) {
        self.stop_everything(EndReason::Interrupted);
        (self.state.active, self.state.shut_down) = (false, true);
    }

    /// Returns it to how it spawned: nothing runs or is held, and there is no role, override, provided
    /// set, cooldown or recovery. Initial waits start again. Its own default sets stay.
    pub fn reset(&mut self) {
        self.stop_everything(EndReason::Cancelled);
        for kind in SetKind::BOTH {
            self.end_cooldowns(kind, GameTime::NEVER);
            let track = self.state.track_mut(kind);
            (track.chain.overriding, track.chain.provided) = (None, None);
            track.cooldowns = Default::default();
        }
        let state = &mut *self.state;
        (state.role, state.recovered_at) = (None, GameTime::ZERO);
        state.rules_answered.clear();
        state.explanations.clear();
        state.decision = Default::default();
        (state.active, state.shut_down) = (false, true);
        self.catch_up();
    }

    /// Call it when the library or the loadout has been replaced. Entries are known by their ids:
    /// cooldowns survive, and what runs carries on unless it or its set is no longer there.
    pub fn rebind(&mut self) {
        self.drop_choice(Denial::SetChanged);
        self.state.decision = Default::default();
        self.catch_up();
        for kind in SetKind::BOTH {
            let track = self.state.track(kind);
            let mut entries = self
                .field
                .library
                .entries(kind, track.chain.in_force.as_ref());
            let survives = |id: &Name| entries.any(|entry| entry.id == *id);
            if !self.state.running(kind).is_none_or(survives) {
                self.stop_run(kind, EndReason::Interrupted, false);
            }
            if !self.state.is_swap_waiting(kind) {
                self.swap(kind, SwapMode::Immediate);
            }
            self.start_initial_cooldowns(kind);
        }
        self.restart_timer();
    }

    fn stop_everything(&mut self, reason: EndReason) {
        self.catch_up();
        for kind in SetKind::BOTH {
            self.stop(kind, reason, false);
        }
        self.state.stimuli.clear();
        self.outbox.release_everything(self.id);
    }
}
