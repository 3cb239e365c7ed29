use crate::{Selection, Selector};
use foeman_core::ActorId;
use schemars::JsonSchema;
use serde::Deserialize;

/// The candidate that was registered earliest.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct First {}

impl Selector for First {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        selection.first()
    }
}
