//! Noticing what does not live: a body, an open door.

use super::Update;
use crate::senses::Channel;
use crate::{Scan, Sensed};
use foeman_core::{Actor, ActorId, Name, Rng, Tag, Team};
use smallvec::{SmallVec, smallvec};

/// How many things one scan looks at. They take turns, so that a heap of the dead costs no more.
const LOOKS_A_SCAN: usize = 2;

/// Whether something that does not live has a tag, as sight takes it.
#[doc(hidden)]
pub fn shows_tag(thing: &Actor, tag: &Tag) -> bool {
    let is_body = || thing.team() != Team::NONE && tag.as_str() == "thing.body";
    !thing.is_alive() && (thing.tags().has(tag) || is_body())
}

impl Update<'_> {
    pub(super) fn look_for_things(&mut self, channel: &Channel, scan: Scan) {
        let (world, me, id) = (self.me.world, self.me.actor, self.me.id);
        let mut in_view = SmallVec::<[(ActorId, &Actor, &Tag, f32); 8]>::new();
        world
            .actors
            .within(me.position(), scan.range, |thing_id, thing| {
                let is_news = |tag: &&Tag| {
                    shows_tag(thing, tag)
                        && !world.has_noticed.is_some_and(|has| has(id, thing_id, tag))
                };
                if let Some(tag) = self.senses.notices.iter().find(is_news)
                    && let Some(strength) = channel.sense.detect(&mut self.me, thing, false)
                {
                    in_view.push((thing_id, thing, tag, strength));
                }
            });
        in_view.sort_unstable_by_key(|it| it.0);
        Rng::new(self.now.elapsed().as_nanos()).shuffle(&mut in_view);
        for (thing_id, thing, tag, strength) in in_view.into_iter().take(LOOKS_A_SCAN) {
            if self.has_line_of_sight(channel, thing_id, thing, 0, u32::MAX) {
                let sensed = Sensed {
                    sense: Name::new("noticed"),
                    source: Some(thing_id),
                    attitude: me.attitude(thing),
                    position: thing.position(),
                    strength,
                    magnitude: 0.0,
                    tags: smallvec![tag.clone()],
                    level: None,
                    is_new: true,
                };
                self.output.things.push((id, sensed));
            }
        }
    }
}
