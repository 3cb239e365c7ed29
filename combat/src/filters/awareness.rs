use crate::{NoticeFilter, Situation};
use foeman_core::Stimulus;
use schemars::JsonSchema;
use serde::Deserialize;

/// Notices only what comes from an actor that the agent is aware of, or from nobody.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Awareness {}

impl NoticeFilter for Awareness {
    fn notices(&self, situation: &Situation<'_>, stimulus: &Stimulus) -> bool {
        stimulus
            .source
            .is_none_or(|source| situation.is_aware_of(source))
    }
}
