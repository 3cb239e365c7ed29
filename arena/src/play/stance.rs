//! The tags that a body holds for its abilities, and how tall it stands.

use super::Arena;
use foeman::Tag;

/// The height of the dead, in metres.
const FALLEN: f32 = 0.4;

impl Arena {
    pub(super) fn update_stance(&mut self, who: usize) {
        let body = &self.bodies[who];
        if body.spec.def.is_thing || self.world.actor(body.id).is_err() {
            return;
        }
        let (id, def) = (body.id, &body.spec.body);
        let wanted = body
            .running
            .iter()
            .flat_map(|play| def.abilities[play.index].1.holds_tags.iter());
        if !wanted.clone().eq(&body.held_tags) {
            let wanted: Vec<Tag> = wanted.cloned().collect();
            wanted
                .iter()
                .for_each(|tag| self.report(|world| world.add_tag(id, tag)));
            for tag in std::mem::replace(&mut self.bodies[who].held_tags, wanted) {
                self.report(|world| world.remove_tag(id, tag));
            }
        }
        let body = &mut self.bodies[who];
        let height = match self.world.actor(id) {
            _ if !body.active => FALLEN,
            Ok(actor) if actor.tags().has(&self.names.crouching) => body.spec.body.crouch_height(),
            _ => body.standing_height,
        };
        if std::mem::replace(&mut body.height, height) != height {
            let radius = body.spec.body.radius.get();
            self.report_size(id, radius, height);
        }
    }

    /// For one that has been reset or revived.
    pub(super) fn restore_body(&mut self, who: usize) {
        self.bodies[who].active = !self.bodies[who].spec.def.is_thing;
        self.change_vital(who, &self.names.health.clone(), f32::MAX);
        self.update_stance(who);
    }
}
