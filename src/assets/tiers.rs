//! The `tiers` section of an archetype.

use foeman_core::Seconds;
use foeman_core::load::{Diagnostics, Positive, Spanned};
use foeman_nodes::engine::Tier;
use foeman_space::AvoidanceQuality;
use schemars::JsonSchema;
use serde::Deserialize;

/// A level of detail. Agents of an earlier tier come first in every budget.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct TierDef {
    /// It holds up to this many metres from the nearest player. Left out, it holds at any distance, and only the game can choose a later tier.
    within: Option<Positive>,
    /// The least time in seconds between two runs of the tree, if that is more than the archetype's.
    think_interval: Seconds,
    /// The least time in seconds between two looks by sight, or by another sense that scans.
    sight_interval: Seconds,
    /// How well it avoids other bodies, where the world steers it.
    avoidance: AvoidanceQuality,
}

pub(super) fn compile(defs: &[Spanned<TierDef>], diagnostics: &mut Diagnostics) -> Vec<Tier> {
    if let Some(extra) = defs.get(Tier::MOST) {
        let message = format!("an archetype has at most {} tiers", Tier::MOST);
        diagnostics.error(extra.span(), message);
    }
    let within = |def: &TierDef| def.within.map_or(f32::INFINITY, Positive::get);
    for pair in defs.windows(2) {
        if pair[1].within.is_some() && within(&pair[1]) <= within(&pair[0]) {
            diagnostics.error(
                pair[1].span(),
                "tiers go from the nearest out, so this `within` must be more than that of the tier before it",
            );
        }
    }
    if let Some(last) = defs.last().filter(|last| last.within.is_some()) {
        diagnostics.error(
            last.span(),
            "the last tier holds at any distance: leave out its `within`, or add a tier for those beyond it",
        );
    }
    let tier = |def: &Spanned<TierDef>| Tier {
        within: within(def),
        think_interval: def.think_interval,
        sight_interval: def.sight_interval,
        avoidance: def.avoidance,
    };
    defs.iter().take(Tier::MOST).map(tier).collect()
}
