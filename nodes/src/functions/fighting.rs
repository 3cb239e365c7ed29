use super::Functions;
use crate::prelude::*;
use foeman_combat::SetKind;

pub(super) fn register(functions: &mut Functions<'_>) {
    functions.add(
        "opponent",
        [],
        "The agent's assigned target, or without targeting whom it last focused.",
        |cx, (): ()| cx.host.opponent(),
    );
    functions.add("role", [], "The tag of the agent's role.", |cx, (): ()| {
        Some(cx.host.role()?.tag().clone())
    });
    functions.add(
        "has_role",
        ["tag"],
        "Whether the agent has a role, or one below it.",
        |cx, (tag,): (Tag,)| cx.host.role().is_some_and(|role| role.tag().matches(&tag)),
    );
    functions.add(
        "combatants",
        ["target"],
        "How many agents are assigned to a target.",
        |cx, (id,): (ActorId,)| cx.host.targeting().combatants(id).len() as i64,
    );
    functions.add(
        "free_tokens",
        ["target", "tag"],
        "How many slots of a target's pool are free. Unset if it has no limit.",
        |cx, (id, tag): (ActorId, Tag)| cx.host.tokens().free(id, &tag).map(i64::from),
    );
    functions.add(
        "holds_token",
        ["tag"],
        "Whether the agent holds a token with this tag on anybody.",
        |cx, (tag,): (Tag,)| {
            cx.host
                .tokens()
                .held_by(cx.host.id())
                .any(|(_, held, _)| held.matches(&tag))
        },
    );
    for (name, kind, description) in [
        (
            "is_acting",
            SetKind::Actions,
            "Whether one of the agent's actions is running.",
        ),
        (
            "is_reacting",
            SetKind::Reactions,
            "Whether one of the agent's reactions is running.",
        ),
    ] {
        functions.add(name, [], description, move |cx, (): ()| {
            cx.host
                .fighter()
                .is_some_and(|state| state.running(kind).is_some())
        });
    }
    functions.add(
        "action_cooldown",
        ["action"],
        "Seconds until an action has cooled down.",
        |cx, (id,): (Name,)| {
            let left = |state: &foeman_combat::FighterState| {
                state.cooldown_remaining(SetKind::Actions, id.as_str(), cx.now())
            };
            cx.host.fighter().map_or(Seconds::ZERO, left).as_f32()
        },
    );
}
