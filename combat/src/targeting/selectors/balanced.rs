use crate::{Selection, Selector};
use foeman_core::ActorId;
use schemars::JsonSchema;
use serde::Deserialize;

/// The candidate with the fewest combatants, not counting the agent itself.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Balanced {
    /// The agent leaves its target only for one with at least this many fewer combatants.
    stickiness: u32,
}

impl Default for Balanced {
    fn default() -> Self {
        Self { stickiness: 1 }
    }
}

impl Selector for Balanced {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        selection.balanced(self.stickiness as usize)
    }
}
