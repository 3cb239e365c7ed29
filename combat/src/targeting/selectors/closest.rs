use crate::{Selection, Selector};
use foeman_core::ActorId;
use schemars::JsonSchema;
use serde::Deserialize;

/// The nearest candidate, in a straight line.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Closest {}

impl Selector for Closest {
    fn select(&self, selection: &mut Selection<'_>) -> Option<ActorId> {
        selection.closest()
    }
}
