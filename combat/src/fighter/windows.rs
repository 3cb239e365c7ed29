//! The windows of a running action: follow-ups, feints, and giving tokens back early.

use super::Fighter;
use super::actions::Chosen;
use crate::sets::{Action, Window};
use crate::tokens::Cooling;
use crate::{CombatEvent, SetKind};
use foeman_core::{EndReason, GameTime, Name};
use smallvec::SmallVec;

impl<'a> Fighter<'a> {
    fn running_action(&self) -> Option<&'a Action> {
        let set = self.state.action_set(self.field.library)?;
        let run = self.state.actions.running.as_ref()?;
        set.actions.iter().find(|action| action.entry.id == run.id)
    }

    fn windows(&self) -> &'a [Window] {
        self.running_action().map_or(&[], |action| &action.windows)
    }

    pub(super) fn open_window(&mut self, name: Name) {
        let Some(window) = self.windows().iter().find(|window| window.name == name) else {
            return;
        };
        if window.release_tokens {
            self.outbox.release_action(self.id, Cooling::Usual);
        }
        let Some(run) = &mut self.state.actions.running else {
            return;
        };
        let is_open = run.open_windows.contains(&name)
            || run
                .delayed_windows
                .iter()
                .any(|(delayed, _)| *delayed == name);
        if is_open || window.follow_ups.is_empty() {
            return;
        }
        // Nothing is drawn for a window that leaves nothing to chance.
        if window.chance < 1.0 && !self.rng.chance(window.chance) {
            return;
        }
        let mut delay = window.delay;
        if !window.deviation.is_zero() {
            delay = delay + window.deviation.scaled(self.rng.unit());
        }
        match delay.is_zero() {
            true => run.open_windows.push(name),
            false => run
                .delayed_windows
                .push((name, self.field.now.deadline(delay))),
        }
    }

    pub(super) fn close_window(&mut self, name: &Name) {
        if let Some(run) = &mut self.state.actions.running {
            run.open_windows.retain(|open| open != name);
            run.delayed_windows.retain(|(open, _)| open != name);
        }
    }

    pub(super) fn try_follow_ups(&mut self) {
        let now = self.field.now;
        let due = self.state.actions.running.as_mut();
        let Some(run) = due.filter(|run| run.next_due() <= now) else {
            return;
        };
        let opened = run.delayed_windows.extract_if(.., |(_, time)| *time <= now);
        run.open_windows.extend(opened.map(|(name, _)| name));
        if run.feints_at.is_some_and(|time| time <= now) {
            return self.break_off();
        }
        let open = self
            .state
            .actions
            .running
            .iter()
            .flat_map(|run| &run.open_windows);
        let is_open = |window: &&Window| open.clone().any(|name| *name == window.name);
        let windows = self.windows().iter().filter(is_open);
        let mut places: SmallVec<[usize; 8]> = windows
            .flat_map(|window| &window.follow_ups)
            .copied()
            .collect();
        places.sort_unstable();
        places.dedup();
        self.follow_up(&places);
    }

    /// If what it has chosen does not start at the settling, the next think ends the feint.
    fn break_off(&mut self) {
        let Some(run) = self.state.actions.running.as_mut() else {
            return;
        };
        let is_first_try = run.feints_at.replace(GameTime::ZERO) != Some(GameTime::ZERO);
        if is_first_try {
            let (agent, action, target) = (self.id, run.id.clone(), run.target);
            self.raise(CombatEvent::Feinted {
                agent,
                action,
                target,
            });
            let feint = self
                .running_action()
                .and_then(|action| action.feint.as_ref());
            self.follow_up(feint.map_or(&[], |feint| &feint.into));
        }
        if self.state.chosen.is_none() {
            self.stop_run(SetKind::Actions, EndReason::Cancelled, true);
        }
    }

    /// A swap that waits for the action would wait for a whole combo, so it allows no follow-up.
    fn follow_up(&mut self, places: &[usize]) {
        let track = &self.state.actions;
        let is_free = !track.chain.waiting && self.state.chosen.is_none() && !places.is_empty();
        let Some(run) = track.running.as_ref().filter(|_| is_free) else {
            return;
        };
        let (handle, target) = (run.handle, run.target);
        let set = self.state.action_set(self.field.library);
        if let Some(place) =
            set.and_then(|set| self.weigh_actions(set, places.iter().copied(), target))
        {
            let running = self.state.actions.running.as_ref();
            self.state.chosen = Some(Chosen {
                handle,
                place,
                target,
                context: running.and_then(|run| run.context.clone()),
                is_follow_up: true,
            });
            self.outbox.request_action(self.id);
        }
    }
}
