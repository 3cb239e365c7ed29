use super::Functions;
use crate::prelude::*;
use std::sync::Arc;

fn job<'a>(cx: &Cx<'_, 'a>) -> Option<&'a Tag> {
    cx.host.squad()?.job_of(cx.host.id())
}

pub(super) fn register(functions: &mut Functions<'_>) {
    functions.add(
        "squad_members",
        [],
        "The living members of the agent's squad. Unset without one.",
        |cx, (): ()| Some(Arc::new(cx.host.squad()?.members().collect::<Vec<_>>())),
    );
    functions.add(
        "losses",
        [],
        "How many of the agent's squad have died. Unset without one.",
        |cx, (): ()| Some(cx.host.squad()?.losses() as i64),
    );
    functions.add(
        "morale",
        [],
        "The morale of the agent's squad, from 0 to 1. Unset without one.",
        |cx, (): ()| Some(cx.host.squad()?.morale()),
    );
    functions.add(
        "leader",
        [],
        "Who leads the agent's squad.",
        |cx, (): ()| cx.host.squad()?.leader(),
    );
    functions.add(
        "is_leader",
        [],
        "Whether the agent leads its squad.",
        |cx, (): ()| {
            cx.host
                .squad()
                .is_some_and(|squad| squad.leader() == Some(cx.host.id()))
        },
    );
    functions.add(
        "job",
        [],
        "The tag of the agent's job in its squad.",
        |cx, (): ()| job(cx).cloned(),
    );
    functions.add(
        "has_job",
        ["tag"],
        "Whether the agent has a job, or one below it.",
        |cx, (tag,): (Tag,)| job(cx).is_some_and(|job| job.matches(&tag)),
    );
    functions.add(
        "is_speaking",
        [],
        "Whether the agent is saying a line.",
        |cx, (): ()| cx.host.services().barks.line_of(cx.host.id()).is_some(),
    );
}
