use super::format::Who;
use crate::{ActorId, Name};
use foeman_core::Actors;
use std::collections::BTreeMap;

/// The number and name of each actor, kept until the end of the frame in which it goes.
#[derive(Default)]
pub(super) struct Roster {
    members: BTreeMap<ActorId, (Who, Name)>,
    count: Who,
}

impl Roster {
    pub fn admit(&mut self, id: ActorId, name: &Name) -> Who {
        let member = self.members.entry(id).or_insert_with(|| {
            self.count = self.count.wrapping_add(1);
            (self.count, name.clone())
        });
        member.0
    }

    /// Admits an actor that may have come since the last frame.
    pub fn meet(&mut self, id: ActorId, actors: &Actors) {
        if let Some(actor) = actors.get(id) {
            self.admit(id, actor.name());
        }
    }

    /// Forgets those that have gone. All of `actors` must have been admitted.
    pub fn keep_only(&mut self, actors: &Actors) {
        if self.members.len() != actors.len() {
            self.members.retain(|id, _| actors.get(*id).is_some());
        }
    }

    pub fn who(&self, id: ActorId) -> Option<Who> {
        self.members.get(&id).map(|(who, _)| *who)
    }

    pub fn name(&self, id: ActorId) -> &str {
        self.members
            .get(&id)
            .map_or("somebody", |(_, name)| name.as_str())
    }
}
