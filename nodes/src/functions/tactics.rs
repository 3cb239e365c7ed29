use super::Functions;
use crate::places::Errand;
use crate::prelude::*;
use foeman_space::Cover;

fn cover<'a>(cx: &Cx<'_, 'a>) -> Option<&'a Cover> {
    Some(&cx.host.services().covers.of(cx.host.id())?.cover)
}

pub(super) fn register(functions: &mut Functions<'_>) {
    functions.add(
        "slot_point",
        [],
        "Where the agent's slot is. Unset without one.",
        |cx, (): ()| Some(cx.host.services().slots.of(cx.host.id())?.point),
    );
    functions.add(
        "hide_point",
        [],
        "Where the agent's cover hides it. Unset without cover.",
        |cx, (): ()| Some(cover(cx)?.hide_point()),
    );
    functions.add(
        "peek_point",
        [],
        "The nearest point from which the agent can look out of its cover.",
        |cx, (): ()| cover(cx)?.peek_points().first().copied(),
    );
    functions.add(
        "cover_is_low",
        [],
        "Whether the agent has cover, and must crouch behind it.",
        |cx, (): ()| cover(cx).is_some_and(Cover::is_low),
    );
    functions.add(
        "can_use",
        ["object", "within"],
        "Whether a smart object of this kind within so many metres has a seat that the agent may take.",
        |cx, (object, within): (Name, f32)| Errand { object, thing: None, within }.free_seats(cx).is_ok(),
    );
    functions.add(
        "influence",
        ["layer", "place"],
        "The value of an influence map at a place. Unset if the settings list no such layer.",
        |cx, (layer, place): (Name, Place)| {
            cx.host.library().tactics().layers.get(layer.as_str())?;
            Some(
                cx.host
                    .services()
                    .influence
                    .value(&layer, cx.position(place)?, cx.now()),
            )
        },
    );
}
