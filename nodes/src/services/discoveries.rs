//! The things that each group has noticed, so that it notices each once.

use super::{Departure, Marks, RunLease, Seen, ServiceContext, WorldService};
use foeman_core::{ActorId, Name, Tag};
use foeman_perception::shows_tag;
use foeman_store::stored_struct;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::convert::Infallible;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Discoveries {
    by_thing: BTreeMap<ActorId, Vec<Discovery>>,
}

stored_struct!(Discoveries as Discoveries { by_thing });

/// Without a group, only the finder knows of it.
#[derive(Clone, Serialize, Deserialize)]
struct Discovery {
    tag: Tag,
    group: Option<Name>,
    finder: ActorId,
}

stored_struct!(Discovery as Discovery { tag, group, finder });

impl Discoveries {
    pub fn is_known(
        &self,
        (agent, group): (ActorId, Option<&Name>),
        thing: ActorId,
        tag: &Tag,
    ) -> bool {
        self.by_thing
            .get(&thing)
            .into_iter()
            .flatten()
            .any(|found| {
                found.tag.matches(tag)
                    && found.group.as_ref() == group
                    && (group.is_some() || found.finder == agent)
            })
    }

    /// Says whether it is news.
    pub fn note(
        &mut self,
        (finder, group): (ActorId, Option<&Name>),
        thing: ActorId,
        tag: &Tag,
    ) -> bool {
        let is_news = !self.is_known((finder, group), thing, tag);
        if is_news {
            let (tag, group) = (tag.clone(), group.cloned());
            self.by_thing
                .entry(thing)
                .or_default()
                .push(Discovery { tag, group, finder });
        }
        is_news
    }
}

impl WorldService for Discoveries {
    type Order = Infallible;
    type Lease = RunLease;

    fn carry_out(&mut self, _: ActorId, order: Infallible, _: &mut ServiceContext<'_>) {
        match order {}
    }

    /// A door that has been shut is news when it is next open.
    fn advance(&mut self, cx: &mut ServiceContext<'_>) {
        self.by_thing.retain(|id, found| {
            let thing = cx.actors.get(*id);
            found.retain(|it| thing.is_some_and(|thing| shows_tag(thing, &it.tag)));
            !found.is_empty()
        });
    }

    fn release_actor(&mut self, actor: ActorId, why: Departure, _: &mut ServiceContext<'_>) {
        if matches!(why, Departure::Reset | Departure::Removed) {
            for found in self.by_thing.values_mut() {
                found.retain(|it| it.group.is_some() || it.finder != actor);
            }
        }
    }

    fn record(&self, actor: &Seen<'_>, marks: &mut Marks) {
        let found = self.by_thing.get(&actor.id).into_iter().flatten();
        marks.notes.extend(found.map(|it| {
            (
                "noticed",
                format!("as {} by {}", it.tag, actor.name_of(it.finder)),
            )
        }));
    }
}
