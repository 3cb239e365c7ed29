use super::Functions;
use crate::prelude::*;
use foeman_core::{Ability, Actor, Attitude};

fn actor<'a>(cx: &Cx<'_, 'a>, id: ActorId) -> Option<&'a Actor> {
    cx.host.actors().get(id)
}

pub(super) fn register(functions: &mut Functions<'_>) {
    functions.add(
        "is_alive",
        ["actor"],
        "Whether an actor is set, in the world and alive.",
        |cx, (id,): (Option<ActorId>,)| {
            id.and_then(|id| actor(cx, id)).is_some_and(Actor::is_alive)
        },
    );
    functions.add(
        "is_hostile",
        ["actor"],
        "Whether an actor is on another team than the agent.",
        |cx, (id,): (ActorId,)| {
            actor(cx, id).is_some_and(|other| cx.host.me().attitude(other) == Attitude::Hostile)
        },
    );
    functions.add(
        "is_friendly",
        ["actor"],
        "Whether an actor is on the agent's team.",
        |cx, (id,): (ActorId,)| {
            actor(cx, id).is_some_and(|other| cx.host.me().attitude(other) == Attitude::Friendly)
        },
    );
    functions.add(
        "has_tag",
        ["actor", "tag"],
        "Whether an actor has a tag, or one below it.",
        |cx, (id, tag): (ActorId, Tag)| {
            if id == cx.host.id() {
                cx.host.has_tag(&tag)
            } else {
                actor(cx, id).is_some_and(|other| other.tags().has(&tag))
            }
        },
    );
    functions.add(
        "world_has_tag",
        ["tag"],
        "Whether the world has a tag, or one below it.",
        |cx, (tag,): (Tag,)| cx.host.actors().world_tags().has(&tag),
    );
    functions.add(
        "vital",
        ["actor", "name"],
        "The current amount of an actor's vital.",
        |cx, (id, name): (ActorId, Name)| Some(actor(cx, id)?.vital(&name)?.current),
    );
    functions.add(
        "vital_share",
        ["actor", "name"],
        "An actor's vital as a share of its maximum, from 0 to 1.",
        |cx, (id, name): (ActorId, Name)| Some(actor(cx, id)?.vital(&name)?.share()),
    );
    functions.add(
        "attribute",
        ["actor", "name"],
        "An actor's attribute.",
        |cx, (id, name): (ActorId, Name)| actor(cx, id)?.attribute(&name),
    );
    functions.add(
        "speed",
        ["actor"],
        "How fast an actor moves, in metres a second.",
        |cx, (id,): (ActorId,)| Some(actor(cx, id)?.velocity().length()),
    );
    functions.add(
        "has_ability",
        ["name"],
        "Whether the agent's body has an ability, as far as the host has said.",
        |cx, (name,): (Name,)| cx.host.body().has_ability(&Ability::Named(name)),
    );
    functions.add(
        "is_staggered",
        [],
        "Whether the host has staggered the agent's body.",
        |cx, (): ()| cx.host.body().is_staggered(),
    );
}
