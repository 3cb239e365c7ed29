//! Lending the world to its services, and carrying out what they ask for.

use crate::world::Stream;
use crate::world::mind::{self, Departure, ServiceContext, Services};
use crate::{EventKind, Message, World};
use foeman_core::{ActorId, Name, Noise, Tag, TagSet};
use foeman_perception::Sensed;
use foeman_space::Change;
use std::mem;

impl World {
    pub(in crate::world) fn with_services<T>(
        &mut self,
        call: impl FnOnce(&mut Services, &mut ServiceContext<'_>) -> T,
    ) -> T {
        let (shared, minds) = (&mut self.shared, &self.minds);
        let mut output = mem::take(&mut self.scratch.services);
        let stream = self.state.seed.keyed(Stream::Services as u64);
        let mut context = ServiceContext {
            now: shared.now,
            actors: &shared.actors,
            library: shared.assets.library(),
            targeting: &shared.targeting,
            tokens: &shared.tokens,
            navigation: shared.space.navigation(),
            minds: &|id| minds.get(id),
            rng: stream.keyed(shared.now.elapsed().as_nanos()),
            scratch: &mut self.scratch.sound,
            events: &mut self.outbox.events,
            output: &mut output,
        };
        let result = call(&mut shared.services, &mut context);
        for agent in output.woken.drain(..) {
            self.minds.change(agent, mind::wake_service_users);
        }
        for (agent, input) in output.told.drain(..) {
            self.minds.queue_sense_input(agent, || input);
        }
        for (user, thing, object) in output.used.drain(..) {
            self.apply_effect(user, thing, object);
        }
        self.scratch.services = output;
        result
    }

    /// Frees what an actor holds of the services. Its nodes find that out when they next run.
    pub(in crate::world) fn release_services(&mut self, id: ActorId, why: Departure) {
        self.with_services(|services, cx| {
            services.release_actor(id, why, cx);
            cx.output.woken.push(id);
        });
    }

    pub(in crate::world) fn admit_to_services(&mut self, id: ActorId) {
        self.with_services(|services, cx| services.admit(id, cx));
    }

    pub(super) fn notice(&mut self, agent: ActorId, sensed: Sensed) -> Option<()> {
        let (thing, tag) = (sensed.source?, sensed.tags.first()?.clone());
        let finder = (agent, self.minds.get(agent)?.group());
        self.shared
            .services
            .discoveries
            .note(finder, thing, &tag)
            .then_some(())?;
        let now = self.shared.now;
        self.outbox.raise(
            now,
            agent,
            EventKind::of_discovery(thing, tag, sensed.position),
        );
        self.minds
            .change(agent, |mind| mind::notice(mind, sensed, now))
    }

    fn apply_effect(&mut self, user: ActorId, id: ActorId, object: Name) -> Option<()> {
        let (assets, now) = (self.shared.assets.clone(), self.shared.now);
        let def = assets.library().tactics().objects.get(&object)?;
        let (effect, thing) = (&def.effect, self.shared.actors.get_mut(id).ok()?);
        let (name, position) = (thing.name().clone(), thing.position());
        change_tags(thing.tags_mut(), &effect.add_tags, &effect.remove_tags);
        change_tags(
            self.shared.actors.world_tags_mut(),
            &effect.add_world_tags,
            &effect.remove_world_tags,
        );
        for tag in effect.add_tags.iter() {
            self.shared
                .services
                .discoveries
                .note((user, self.minds.get(user)?.group()), id, tag);
        }
        self.outbox
            .raise(now, user, EventKind::of_use(object.clone(), id, None));
        if let Some(loudness) = effect.noise {
            let mut noise = Noise::at(position).with_loudness(loudness.get());
            noise.tag = def.tag().cloned();
            self.spread_noise(&noise);
        }
        if let Some(event) = &effect.send {
            self.send_from(user, &Message::new(event).with_value(id));
        }
        if let Err(error) = self.change_level(Change::SetClosed(name, !effect.opens?)) {
            self.outbox.raise(
                now,
                user,
                EventKind::of_use(object, id, Some(error.to_string())),
            );
        }
        Some(())
    }
}

/// Using an object twice leaves a tag as using it once does.
fn change_tags(tags: &mut TagSet, added: &[Tag], removed: &[Tag]) {
    for tag in removed {
        while tags.remove(tag) {}
    }
    for tag in added {
        if tags.count(tag) == 0 {
            tags.add(tag);
        }
    }
}
