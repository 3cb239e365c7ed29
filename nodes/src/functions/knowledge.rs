use super::Functions;
use crate::prelude::*;
use foeman_perception::AwarenessLevel;

pub(super) fn register(functions: &mut Functions<'_>) {
    functions.add(
        "sees",
        ["actor"],
        "Whether an actor is in the agent's sight.",
        |cx, (id,): (Option<ActorId>,)| id.is_some_and(|id| cx.host.perception().sees(id)),
    );
    functions.add(
        "awareness",
        ["actor"],
        "The agent's awareness of an actor, from 0 to 1.",
        |cx, (id,): (ActorId,)| cx.host.perception().awareness(id),
    );
    functions.add(
        "is_aware_of",
        ["actor"],
        "Whether the agent is fully aware of an actor.",
        |cx, (id,): (Option<ActorId>,)| {
            id.is_some_and(|id| cx.host.perception().level(id) == AwarenessLevel::Aware)
        },
    );
    functions.add(
        "most_relevant",
        [],
        "The known source that ranks highest.",
        |cx, (): ()| Some(cx.host.perception().most_relevant()?.source()),
    );
    functions.add(
        "time_since_sensed",
        ["actor"],
        "Seconds since any sense had an actor. Unset if it is unknown.",
        |cx, (id,): (ActorId,)| {
            Some(
                cx.host
                    .perception()
                    .known(id)?
                    .time_since_sensed(cx.now())
                    .as_f32(),
            )
        },
    );
    functions.add(
        "last_known",
        ["actor"],
        "Where an actor was last sensed. Unset if it is unknown.",
        |cx, (id,): (ActorId,)| Some(cx.host.perception().known(id)?.last_position()),
    );
    functions.add(
        "predicted",
        ["actor"],
        "Where an actor would be had it kept going. Unset if it is unknown.",
        |cx, (id,): (ActorId,)| {
            Some(
                cx.host
                    .perception()
                    .known(id)?
                    .predicted_position(cx.now(), cx.host.senses()?),
            )
        },
    );
    functions.add(
        "threat",
        ["actor"],
        "An actor's share of the agent's threat table, from 0 to 1.",
        |cx, (id,): (ActorId,)| cx.host.perception().threat_score(id),
    );
    functions.add(
        "threat_target",
        [],
        "Who tops the agent's threat table.",
        |cx, (): ()| cx.host.perception().threat_target(),
    );
    functions.add("taunter", [], "Whose taunt is in force.", |cx, (): ()| {
        cx.host.perception().taunter()
    });
}
