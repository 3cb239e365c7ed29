use crate::{Selection, Selector};
use foeman_core::ActorId;
use schemars::JsonSchema;
use serde::Deserialize;

/// Any candidate, drawn from the world's seed.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Random {}

impl Selector for Random {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        selection.random()
    }
}
