use crate::World;
use crate::world::mind;
use std::mem;

impl World {
    /// Frees what the host's answers have ended, so that others can take it in this tick.
    pub(super) fn intake(&mut self) {
        self.rebuild_level();
        let world = self.shared.view(&());
        let mut answered = mem::take(&mut self.state.answered);
        answered.sort_unstable();
        answered.dedup();
        for id in answered.drain(..) {
            self.minds
                .change(id, |mind| mind::catch_up(mind, &world, &mut self.outbox));
        }
        self.state.answered = answered;
        self.state.removed.sort_unstable();
        self.state.groups.forget_actors(&self.state.removed);
        self.settle();
        self.choose_tiers();
    }
}
