//! The windows of a running action: follow-ups, and giving tokens back early.

use super::Fighter;
use super::actions::Chosen;
use crate::sets::Window;
use crate::tokens::Cooling;
use foeman_core::Name;
use smallvec::SmallVec;

impl<'a> Fighter<'a> {
    fn windows(&self) -> &'a [Window] {
        let set = self.state.action_set(self.field.library);
        let running = set.zip(self.state.actions.running.as_ref());
        let found = running
            .and_then(|(set, run)| set.actions.iter().find(|action| action.entry.id == run.id));
        found.map_or(&[], |action| &action.windows)
    }

    pub(super) fn open_window(&mut self, name: Name) {
        let Some(window) = self.windows().iter().find(|window| window.name == name) else {
            return;
        };
        if window.release_tokens {
            self.outbox.release_action(self.id, Cooling::Usual);
        }
        if let Some(run) = &mut self.state.actions.running
            && !window.follow_ups.is_empty()
            && !run.open_windows.contains(&name)
        {
            run.open_windows.push(name);
        }
    }

    pub(super) fn close_window(&mut self, name: &Name) {
        if let Some(run) = &mut self.state.actions.running {
            run.open_windows.retain(|open| open != name);
        }
    }

    /// A swap that waits for the action would wait for a whole combo, so it allows no follow-up.
    pub(super) fn try_follow_ups(&mut self) {
        let track = &self.state.actions;
        let open = track
            .running
            .as_ref()
            .filter(|run| !run.open_windows.is_empty());
        let Some(run) = open.filter(|_| !track.chain.waiting && self.state.chosen.is_none()) else {
            return;
        };
        let windows = self
            .windows()
            .iter()
            .filter(|window| run.open_windows.contains(&window.name));
        let mut places: SmallVec<[usize; 8]> = windows
            .flat_map(|window| &window.follow_ups)
            .copied()
            .collect();
        places.sort_unstable();
        places.dedup();
        let (handle, target) = (run.handle, run.target);
        let set = self.state.action_set(self.field.library);
        if let Some(place) = set.and_then(|set| self.weigh_actions(set, places.into_iter(), target))
        {
            let context = self
                .state
                .actions
                .running
                .as_ref()
                .and_then(|run| run.context.clone());
            self.state.chosen = Some(Chosen {
                handle,
                place,
                target,
                context,
                is_follow_up: true,
            });
            self.outbox.request_action(self.id);
        }
    }
}
