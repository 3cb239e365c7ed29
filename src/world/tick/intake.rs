use crate::World;
use std::mem;

impl World {
    /// Frees what the host's answers have ended, so that others can take it in this tick.
    pub(super) fn intake(&mut self) {
        let world = self.stage.frozen(&());
        let mut answered = mem::take(&mut self.books.answered);
        answered.sort_unstable();
        answered.dedup();
        for id in answered.drain(..) {
            self.minds
                .change(id, |mind| mind.catch_up(&world, &mut self.desk));
        }
        self.books.answered = answered;
        self.books.departed.sort_unstable();
        self.books.groups.forget_actors(&self.books.departed);
        self.settle();

        // Checks that were queued under a budget still get their rays once it is lifted.
        let rays = self
            .books
            .budgets
            .sight_rays
            .map_or(u32::MAX, |rays| rays.get());
        self.books
            .ray_budget
            .grant(rays, self.stage.now, |id, grant| {
                self.minds.change(id, |mind| mind.own.receive(grant));
            });
    }
}
